//! Chooses the last moves of a round by looking ahead.
//!
//! With few turns left, the most informative question is not always the best. What counts is the
//! chance that the thing ends up among the guesses, so this module searches for that directly.

use std::array;

use super::{
    forecast::Outlook,
    posterior::Posterior,
    turn::{Budget, MAX_GUESSES},
};
use crate::twenty::knowledge::{QuestionId, ThingId};

/// How many questions a plan looks ahead.
pub(super) const HORIZON: usize = 2;
/// How many of the likeliest things the search considers. They are called the finalists.
const FINALISTS: usize = 24;
/// A move replaces the best so far only if it is better by this factor, so that rounding errors
/// never decide between equal moves.
const MARGIN: f32 = 1.0005;

/// A probability for each finalist.
type PerFinalist = [f32; FINALISTS];

/// A small version of the round to search in: the finalists, and the shortlisted questions.
pub(super) struct Endgame {
    posterior: PerFinalist,
    /// Each question, with every finalist's chance of yes, of no and of "don't know".
    questions: Vec<(QuestionId, [PerFinalist; 3])>,
}

impl Endgame {
    pub fn new(
        posterior: &Posterior,
        asks: &[QuestionId],
        outlook: impl Fn(ThingId, QuestionId) -> Outlook,
    ) -> Self {
        let leaders = posterior.leaders(FINALISTS);
        let finalists: [_; FINALISTS] = array::from_fn(|at| leaders.get(at).copied());
        let with_chances = |&question| {
            let chances = finalists
                .map(|it| it.map_or([0.0; 3], |(thing, _)| outlook(thing, question).chances()));
            (question, array::from_fn(|answer| chances.map(|chances| chances[answer])))
        };
        Self {
            posterior: finalists.map(|finalist| finalist.map_or(0.0, |(_, share)| share)),
            questions: asks.iter().map(with_chances).collect(),
        }
    }

    /// The question that gives the best chance to win, or `None` if none beats guessing.
    pub fn question(&self, budget: Budget) -> Option<QuestionId> {
        self.search(&self.posterior, budget, &mut Vec::new()).1
    }

    /// Expectimax search. Returns the best chance to win, and the question to ask for it, if any.
    ///
    /// `posterior` is not normalised after an answer, so it includes that answer's probability, and
    /// the chances of the three answers simply add up. The search guesses only after its last
    /// question, because guessing earlier would win no more rounds.
    fn search(
        &self,
        posterior: &PerFinalist,
        budget: Budget,
        asked: &mut Vec<QuestionId>,
    ) -> (f32, Option<QuestionId>) {
        let mut best = (chance_by_guessing(posterior, budget.guesses), None);
        if budget.turns == 1 || asked.len() == HORIZON {
            return best;
        }
        for (question, answers) in &self.questions {
            if asked.contains(question) {
                continue;
            }
            asked.push(*question);
            let branches = answers.iter().map(|it| array::from_fn(|at| posterior[at] * it[at]));
            let chance =
                branches.map(|it| self.search(&it, budget.after_a_question(), asked).0).sum();
            asked.pop();
            if chance > best.0 * MARGIN {
                best = (chance, Some(*question));
            }
        }
        best
    }
}

/// The chance to win by guessing now: the sum of the `guesses` highest probabilities.
fn chance_by_guessing(posterior: &PerFinalist, guesses: usize) -> f32 {
    let mut highest = [0.0_f32; MAX_GUESSES];
    for mut chance in posterior.iter().copied() {
        if chance > highest[MAX_GUESSES - 1] {
            for place in &mut highest {
                let lower = place.min(chance);
                *place = place.max(chance);
                chance = lower;
            }
        }
    }
    highest[..guesses].iter().sum()
}

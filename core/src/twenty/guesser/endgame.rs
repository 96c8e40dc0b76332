//! Plans the last turns, where information matters less than getting the thing among the guesses.

use std::array;

use super::{
    belief::Belief,
    forecast::Outlook,
    turn::{Budget, MAX_GUESSES},
};
use crate::twenty::knowledge::{QuestionId, ThingId};

/// How many questions a plan looks ahead.
pub(super) const HORIZON: usize = 2;
/// How many of the leading things a plan follows.
const FINALISTS: usize = 24;
/// A later choice must be better by this factor, so that rounding decides nothing.
const MARGIN: f32 = 1.0005;

/// A probability for each finalist.
type PerFinalist = [f32; FINALISTS];

/// The round, cut down to the leading things and a few questions.
pub(super) struct Endgame {
    belief: PerFinalist,
    /// Each question, with the chances of each answer.
    questions: Vec<(QuestionId, [PerFinalist; 3])>,
}

impl Endgame {
    pub fn new(
        belief: &Belief,
        asks: &[QuestionId],
        outlook: impl Fn(ThingId, QuestionId) -> Outlook,
    ) -> Self {
        let leaders = belief.leaders(FINALISTS);
        let finalists: [_; FINALISTS] = array::from_fn(|at| leaders.get(at).copied());
        let with_chances = |&question| {
            let chances = finalists
                .map(|it| it.map_or([0.0; 3], |(thing, _)| outlook(thing, question).chances()));
            (question, array::from_fn(|answer| chances.map(|chances| chances[answer])))
        };
        Self {
            belief: finalists.map(|finalist| finalist.map_or(0.0, |(_, share)| share)),
            questions: asks.iter().map(with_chances).collect(),
        }
    }

    /// The question that gives the best chance to win, or `None` if none beats guessing.
    pub fn question(&self, budget: Budget) -> Option<QuestionId> {
        self.search(&self.belief, budget, &mut Vec::new()).1
    }

    /// Expectimax. The belief is not normalised, so the branches' chances to win simply add up.
    /// Guesses can be left to the end, as a guess made early wins no round that a late one loses.
    fn search(
        &self,
        belief: &PerFinalist,
        budget: Budget,
        asked: &mut Vec<QuestionId>,
    ) -> (f32, Option<QuestionId>) {
        let mut best = (chance_by_guessing(belief, budget.guesses), None);
        if budget.turns == 1 || asked.len() == HORIZON {
            return best;
        }
        for (question, answers) in &self.questions {
            if asked.contains(question) {
                continue;
            }
            asked.push(*question);
            let branches = answers.iter().map(|it| array::from_fn(|at| belief[at] * it[at]));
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

fn chance_by_guessing(belief: &PerFinalist, guesses: usize) -> f32 {
    let mut highest = [0.0_f32; MAX_GUESSES];
    for mut chance in belief.iter().copied() {
        if chance > highest[MAX_GUESSES - 1] {
            for place in &mut highest {
                (*place, chance) = (place.max(chance), place.min(chance));
            }
        }
    }
    highest[..guesses].iter().sum()
}

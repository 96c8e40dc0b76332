//! Plans the last turns, where information matters less than getting the thing among the guesses.

use std::array;

use super::{
    Guesser, Turn,
    belief::{Belief, Forecast},
    model::Model,
};
use crate::twenty::{knowledge::QuestionId, winner::MAX_TURNS};

/// How many of the leading things a plan follows.
const FINALISTS: usize = 24;
/// How many questions a plan looks ahead.
const HORIZON: usize = 2;
/// A later choice must be better by this factor, so that rounding decides nothing.
const MARGIN: f32 = 1.0005;

/// What is left of a round. There are never more guesses than turns.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    turns: usize,
    pub guesses: usize,
}

impl Budget {
    pub fn after(turns: &[Turn]) -> Self {
        let latest = turns.iter().rev().take_while(|&&turn| turn != Turn::WentOn);
        let guessed = latest.filter(|turn| matches!(turn, Turn::Rejected(_))).count();
        let extensions = turns.iter().filter(|&&turn| turn == Turn::WentOn).count();
        let limit = MAX_TURNS + Guesser::EXTRA_TURNS * extensions;
        let guesses = Guesser::MAX_GUESSES.saturating_sub(guessed);
        Self::new(limit.saturating_sub(turns.len() - extensions), guesses)
    }

    fn new(turns: usize, guesses: usize) -> Self {
        Self { turns, guesses: guesses.min(turns) }
    }

    /// The turns that can go to questions without costing a guess.
    pub fn spare_turns(self) -> usize {
        self.turns - self.guesses
    }

    /// Whether a plan can see as far as the guesses.
    pub fn is_nearly_spent(self) -> bool {
        self.spare_turns() <= HORIZON
    }
}

/// A probability for each finalist.
type PerFinalist = [f32; FINALISTS];

/// The round, cut down to the leading things and a few questions.
pub(super) struct Endgame {
    belief: PerFinalist,
    /// Each question, with its chances of a yes.
    questions: Vec<(QuestionId, PerFinalist)>,
}

impl Endgame {
    pub fn new(model: &Model, belief: &Belief, forecast: &Forecast, asks: &[QuestionId]) -> Self {
        let finalists: [_; FINALISTS] = array::from_fn(|at| belief.ranking.get(at).copied());
        let with_chances = |&question| {
            let yes = |(thing, _)| forecast.of(model.estimate(thing, question)).yes;
            (question, finalists.map(|finalist| finalist.map_or(0.0, yes)))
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
        let rest = Budget::new(budget.turns - 1, budget.guesses);
        for (question, chances) in &self.questions {
            if asked.contains(question) {
                continue;
            }
            let yes: PerFinalist = array::from_fn(|at| belief[at] * chances[at]);
            let no = array::from_fn(|at| belief[at] - yes[at]);
            asked.push(*question);
            let chance = self.search(&yes, rest, asked).0 + self.search(&no, rest, asked).0;
            asked.pop();
            if chance > best.0 * MARGIN {
                best = (chance, Some(*question));
            }
        }
        best
    }
}

fn chance_by_guessing(belief: &PerFinalist, guesses: usize) -> f32 {
    let mut highest = [0.0_f32; Guesser::MAX_GUESSES];
    for mut chance in belief.iter().copied() {
        for place in &mut highest {
            (*place, chance) = (place.max(chance), place.min(chance));
        }
    }
    highest[..guesses].iter().sum()
}

//! Predicts how this player would answer a question about a thing, given what the round has shown
//! about their kind. Both the choice of a question and the endgame start from these predictions.

use wide::f32x4;

use super::{
    chance::{ByChance, Chance},
    estimate::{AnsweredBy, Estimate},
    player::{Likelihoods, PerPlayer, looseness},
};
use crate::twenty::answer::Answer;

/// The mixture of the kinds of player, weighted by their posterior probabilities.
pub(super) struct Forecast {
    looseness: Chance,
    /// A table for each of [`AnsweredBy::CASES`].
    outlooks: [ByChance<Outlook>; 3],
}

impl Forecast {
    pub fn new(players: PerPlayer) -> Self {
        let answers = [Answer::Yes, Answer::No, Answer::DontKnow].map(Likelihoods::of);
        let outlook = |chance, answered_by| {
            let estimate = Estimate { answered_by, ..Estimate::blank(chance) };
            Outlook::new(answers.map(|answer| (players * answer.at(estimate)).reduce_add()))
        };
        let outlooks = AnsweredBy::CASES.map(|case| ByChance::new(|chance| outlook(chance, case)));
        Self { looseness: looseness(players), outlooks }
    }

    pub fn of(&self, Estimate { literal, loose, answered_by, .. }: Estimate) -> Outlook {
        self.outlooks[answered_by as usize].at(literal.towards(loose, self.looseness))
    }
}

/// The chances of yes, no and "don't know" for one thing and question, and then their entropy.
///
/// Averaging outlooks over the things gives the chances of each answer, and the conditional entropy
/// of the answer given the thing. Those are the two parts of the information gain.
#[derive(Clone, Copy, Default)]
pub(super) struct Outlook(f32x4);

impl Outlook {
    fn new(chances @ [yes, no, unsure]: [f32; 3]) -> Self {
        Self([yes, no, unsure, entropy_bits(chances)].into())
    }

    /// Adds `other` with the weight `share`, as one term of a weighted mean.
    pub fn add(&mut self, share: f32, other: Self) {
        self.0 += share * other.0;
    }

    pub fn chances(self) -> [f32; 3] {
        let [chances @ .., _] = self.0.to_array();
        chances
    }

    /// The question's information gain: the answer's entropy less its conditional entropy. `self`
    /// must be the mean outlook over the things.
    pub fn gain_bits(self) -> f32 {
        let [chances @ .., conditional_entropy] = self.0.to_array();
        entropy_bits(chances) - conditional_entropy
    }
}

/// The entropy of an answer. A chance of 0 would give NaN, but none occurs, since every kind of
/// player sometimes slips and is sometimes unsure.
fn entropy_bits([yes, no, unsure]: [f32; 3]) -> f32 {
    let chances = f32x4::from([yes, no, unsure, 1.0]);
    -(chances * chances.log2()).reduce_add()
}

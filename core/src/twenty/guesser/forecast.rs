//! How the player is expected to answer from here on.

use wide::f32x4;

use super::{
    chance::{ByChance, Chance},
    model::{AnsweredBy, Estimate},
    player::{Likelihoods, PerPlayer, looseness},
};
use crate::twenty::answer::Answer;

/// The kinds of player, blended into one by their probabilities.
pub(super) struct Forecast {
    looseness: Chance,
    /// For each of [`AnsweredBy::CASES`].
    outlooks: [ByChance<Outlook>; 3],
}

impl Forecast {
    pub fn new(players: PerPlayer) -> Self {
        let answers = [Answer::Yes, Answer::No, Answer::DontKnow].map(Likelihoods::of);
        let outlook = |chance, answered_by| {
            let estimate = Estimate { literal: chance, loose: chance, answered_by };
            Outlook::new(answers.map(|answer| (players * answer.at(estimate)).reduce_add()))
        };
        let outlooks = AnsweredBy::CASES.map(|case| ByChance::new(|chance| outlook(chance, case)));
        Self { looseness: looseness(players), outlooks }
    }

    pub fn of(&self, Estimate { literal, loose, answered_by }: Estimate) -> Outlook {
        self.outlooks[answered_by as usize].at(literal.towards(loose, self.looseness))
    }
}

/// The chances of yes, no and "don't know", and the bits of doubt that a known thing would leave.
#[derive(Clone, Copy, Default)]
pub(super) struct Outlook(f32x4);

impl Outlook {
    fn new(chances @ [yes, no, unsure]: [f32; 3]) -> Self {
        Self([yes, no, unsure, entropy_bits(chances)].into())
    }

    /// Adds a part of a mean.
    pub fn add(&mut self, share: f32, other: Self) {
        self.0 += share * other.0;
    }

    pub fn chances(self) -> [f32; 3] {
        let [chances @ .., _] = self.0.to_array();
        chances
    }

    /// What the answer tells about the thing, if this is the mean outlook over the things.
    pub fn gain_bits(self) -> f32 {
        let [chances @ .., noise_bits] = self.0.to_array();
        entropy_bits(chances) - noise_bits
    }
}

/// No chance may be 0, and none is, since every player slips and is sometimes unsure.
fn entropy_bits([yes, no, unsure]: [f32; 3]) -> f32 {
    let chances = f32x4::from([yes, no, unsure, 1.0]);
    -(chances * chances.log2()).reduce_add()
}

//! The likelihood of an answer, for each of eight kinds of player.
//!
//! People differ in how often they slip, how readily they say yes, and how far they agree with the
//! votes. The guesser does not know which kind it faces, so it infers that along with the thing.
//! The eight kinds fill one SIMD vector, and are updated together.

use std::sync::LazyLock;

use wide::f32x8;

use super::{
    chance::{ByChance, Chance},
    estimate::{AnsweredBy, Estimate},
};
use crate::twenty::answer::Answer;

/// A number for each of [`KINDS`].
pub(super) type PerPlayer = f32x8;

/// Each kind of player, with its prior weight.
const KINDS: [(Player, f32); 8] = [
    (Player::Literal { slips: 0.02, hesitancy: 0.0 }, 0.25),
    (Player::Literal { slips: 0.1, hesitancy: 0.5 }, 0.45),
    (Player::Narrow, 0.1),
    (Player::Loose { eagerness: 0.5, hesitancy: 0.0 }, 0.08),
    (Player::Loose { eagerness: 1.0, hesitancy: 0.0 }, 0.08),
    (Player::Loose { eagerness: 2.0, hesitancy: 0.0 }, 0.08),
    (Player::Loose { eagerness: 1.0, hesitancy: 0.35 }, 0.1),
    (Player::Loose { eagerness: 2.0, hesitancy: 0.35 }, 0.1),
];
/// However vague the questions are, the kinds that agree with the voters keep this share of their
/// prior weight.
const MIN_AGREEMENT: f32 = 0.12;
/// The share of answers that even a careful player gives by mistake.
const SLIPS: f32 = 0.01;
/// The chance that a player who says "probably" would have said yes if pressed, and likewise for
/// "probably not" and no.
const HEDGED: f32 = 0.8;

/// How a player's answers depart from the votes.
#[derive(Debug, Clone, Copy)]
enum Player {
    /// Agrees with the voters.
    Literal {
        /// The share of answers that they get wrong.
        slips: f32,
        /// Their extra chance of "don't know" where the votes tie.
        hesitancy: f32,
    },
    /// Knows only the answers on one path of the tree, and says "don't know" to other questions.
    Narrow,
    /// Has views of their own.
    Loose {
        /// The factor by which their odds of a yes exceed the model's.
        eagerness: f32,
        /// Their extra chance of "don't know" when yes and no are equally likely.
        hesitancy: f32,
    },
}

impl Player {
    fn is_loose(self) -> bool {
        matches!(self, Self::Loose { .. })
    }

    /// The probability that this player gives `answer`, if the model's chance of a yes is `chance`.
    fn likelihood(self, answer: Answer, chance: f32, answered_by: AnsweredBy) -> f32 {
        let unsure = self.unsure(chance, answered_by);
        let yes = self.yes(chance);
        let agrees = |share: f32| (1.0 - unsure) * (share * yes + (1.0 - share) * (1.0 - yes));
        match answer {
            Answer::Yes => agrees(1.0),
            Answer::Probably => agrees(HEDGED),
            Answer::ProbablyNot => agrees(1.0 - HEDGED),
            Answer::No => agrees(0.0),
            Answer::DontKnow => unsure,
        }
    }

    /// The chance of "don't know".
    fn unsure(self, chance: f32, answered_by: AnsweredBy) -> f32 {
        let usual = match (self, answered_by) {
            (Self::Narrow, AnsweredBy::Nobody) => 0.98,
            (Self::Narrow, AnsweredBy::Some) => 0.5,
            (_, AnsweredBy::Nobody) => 0.1,
            _ => 0.04,
        };
        let hesitancy = match (self, answered_by) {
            (Self::Narrow, _) | (Self::Literal { .. }, AnsweredBy::Nobody) => 0.0,
            (Self::Literal { hesitancy, .. } | Self::Loose { hesitancy, .. }, _) => hesitancy,
        };
        usual + hesitancy * 4.0 * chance * (1.0 - chance)
    }

    /// The chance of a yes, given that they do not say "don't know".
    fn yes(self, chance: f32) -> f32 {
        let slips = if let Self::Literal { slips, .. } = self { slips } else { SLIPS };
        let meant = match self {
            Self::Literal { .. } | Self::Narrow => chance,
            Self::Loose { eagerness, .. } => {
                eagerness * chance / (eagerness * chance + 1.0 - chance)
            }
        };
        slips + (1.0 - 2.0 * slips) * meant
    }
}

/// The prior weight of each kind. The vaguer the questions are on average, the less likely it is
/// that the player agrees with the voters.
pub(super) fn priors(vagueness: f32) -> PerPlayer {
    let agreement = (1.0 - vagueness).max(MIN_AGREEMENT);
    KINDS.map(|(player, weight)| if player.is_loose() { weight } else { weight * agreement }).into()
}

/// The probability that the player is of a [`Player::Loose`] kind, given each kind's probability.
pub(super) fn looseness(shares: PerPlayer) -> Chance {
    let is_loose = PerPlayer::from(KINDS.map(|(player, _)| f32::from(player.is_loose())));
    Chance::new((shares * is_loose).reduce_add())
}

/// The likelihood of one answer from each kind of player, precomputed for every [`Estimate`].
///
/// Some kinds go by an estimate's `literal` chance and the others by its `loose` one. Each table
/// holds 0 for the kinds that do not use it, so adding two lookups gives all eight likelihoods.
pub(super) struct Likelihoods {
    /// A table for each of [`AnsweredBy::CASES`], for the kinds that agree with the voters.
    literal: [ByChance<PerPlayer>; 3],
    /// A table for each of [`AnsweredBy::CASES`], for the kinds with views of their own.
    loose: [ByChance<PerPlayer>; 3],
}

impl Likelihoods {
    pub fn of(answer: Answer) -> &'static Self {
        static ALL: LazyLock<Vec<(Answer, Likelihoods)>> = LazyLock::new(|| {
            use Answer::*;
            let answers = [Yes, No, DontKnow, Probably, ProbablyNot];
            answers.into_iter().map(|answer| (answer, Likelihoods::new(answer))).collect()
        });
        &ALL.iter().find(|(other, _)| *other == answer).expect("all answers are listed").1
    }

    fn new(answer: Answer) -> Self {
        let table = |is_loose, answered_by| {
            ByChance::new(|chance| {
                PerPlayer::from(KINDS.map(|(player, _)| {
                    let likelihood = player.likelihood(answer, chance.get(), answered_by);
                    if player.is_loose() == is_loose { likelihood } else { 0.0 }
                }))
            })
        };
        let tables = |is_loose| AnsweredBy::CASES.map(|case| table(is_loose, case));
        Self { literal: tables(false), loose: tables(true) }
    }

    pub fn at(&self, Estimate { literal, loose, answered_by, .. }: Estimate) -> PerPlayer {
        self.literal[answered_by as usize].at(literal) + self.loose[answered_by as usize].at(loose)
    }
}

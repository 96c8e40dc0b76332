//! The kinds of player that a round may be facing.

use std::sync::LazyLock;

use wide::f32x8;

use super::{
    chance::{ByChance, Chance},
    model::{AnsweredBy, Estimate},
};
use crate::twenty::answer::Answer;

/// A number for each of [`KINDS`].
pub(super) type PerPlayer = f32x8;

/// Each kind of player, with its weight before the first answer.
const KINDS: [(Player, f32); 8] = [
    (Player::Literal { slips: 0.02 }, 0.25),
    (Player::Literal { slips: 0.1 }, 0.45),
    (Player::Narrow, 0.1),
    (Player::Loose { eagerness: 0.5, hesitancy: 0.0 }, 0.08),
    (Player::Loose { eagerness: 1.0, hesitancy: 0.0 }, 0.08),
    (Player::Loose { eagerness: 2.0, hesitancy: 0.0 }, 0.08),
    (Player::Loose { eagerness: 1.0, hesitancy: 0.35 }, 0.1),
    (Player::Loose { eagerness: 2.0, hesitancy: 0.35 }, 0.1),
];
/// The kinds that agree with the voters keep at least this share of their weight.
const MIN_ACCORD: f32 = 0.12;
/// The share of answers that even a careful player does not mean.
const SLIPS: f32 = 0.01;
/// How often "probably" and "probably not" point the way that a firm answer would.
const HEDGED: f32 = 0.8;

/// How a player's answers depart from the votes.
#[derive(Debug, Clone, Copy)]
enum Player {
    /// Agrees with the voters, but gets this share of answers wrong.
    Literal { slips: f32 },
    /// Agrees with one of the thing's teachers, and knows no answer that they did not give.
    Narrow,
    /// Has views of their own.
    Loose {
        /// What they multiply the odds of a yes by.
        eagerness: f32,
        /// How often they say "don't know" where people split evenly.
        hesitancy: f32,
    },
}

impl Player {
    fn is_loose(self) -> bool {
        matches!(self, Self::Loose { .. })
    }

    /// The chance of an answer, given the chance of a yes on this player's reading of the votes.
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
        let Self::Loose { hesitancy, .. } = self else { return usual };
        usual + hesitancy * 4.0 * chance * (1.0 - chance)
    }

    /// The chance of a yes, if they take a side.
    fn yes(self, chance: f32) -> f32 {
        let (meant, slips) = match self {
            Self::Literal { slips } => (chance, slips),
            Self::Narrow => (chance, SLIPS),
            Self::Loose { eagerness, .. } => {
                (eagerness * chance / (eagerness * chance + 1.0 - chance), SLIPS)
            }
        };
        slips + (1.0 - 2.0 * slips) * meant
    }
}

/// The weight of each kind before the first answer. The vaguer the questions are as a rule, the
/// less likely it is that someone agrees with the voters.
pub(super) fn priors(vagueness: f32) -> PerPlayer {
    let accord = (1.0 - vagueness).max(MIN_ACCORD);
    KINDS.map(|(player, weight)| if player.is_loose() { weight } else { weight * accord }).into()
}

/// The probability that the player has views of their own, given that of each kind.
pub(super) fn looseness(shares: PerPlayer) -> Chance {
    let is_loose = PerPlayer::from(KINDS.map(|(player, _)| f32::from(player.is_loose())));
    Chance::new((shares * is_loose).reduce_add())
}

/// The chance of one answer from each kind of player, for any estimate.
pub(super) struct Likelihoods {
    /// For each of [`AnsweredBy::CASES`]. The loose kinds have 0 here.
    literal: [ByChance<PerPlayer>; 3],
    /// Likewise, with 0 for the other kinds.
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

    pub fn at(&self, Estimate { literal, loose, answered_by }: Estimate) -> PerPlayer {
        self.literal[answered_by as usize].at(literal) + self.loose[answered_by as usize].at(loose)
    }
}

//! The kinds of player that a round may be facing.

use super::{chance::Chance, model::Estimate};

/// The share of answers that even a loose player does not mean.
const LOOSE_SLIPS: f32 = 0.01;

/// How a player's answers depart from the votes.
#[derive(Debug, Clone, Copy)]
pub(super) enum Player {
    /// Agrees with the voters, but gets this share of answers wrong.
    Literal { slips: f32 },
    /// Has views of their own, and multiplies the odds of a yes by this.
    Loose { eagerness: f32 },
}

impl Player {
    /// Each kind, with its probability before the first answer.
    pub const KINDS: [(Self, f32); 5] = [
        (Self::Literal { slips: 0.02 }, 0.275),
        (Self::Literal { slips: 0.1 }, 0.275),
        (Self::Loose { eagerness: 0.5 }, 0.15),
        (Self::Loose { eagerness: 1.0 }, 0.15),
        (Self::Loose { eagerness: 2.0 }, 0.15),
    ];

    /// The reading of the votes that this player follows.
    pub fn reading(self, estimate: Estimate) -> Chance {
        match self {
            Self::Literal { .. } => estimate.literal,
            Self::Loose { .. } => estimate.loose,
        }
    }

    /// The chance that this player says yes, given the chance on their reading.
    pub fn yes(self, chance: f32) -> f32 {
        let (meant, slips) = match self {
            Self::Literal { slips } => (chance, slips),
            Self::Loose { eagerness } => {
                (eagerness * chance / (eagerness * chance + 1.0 - chance), LOOSE_SLIPS)
            }
        };
        slips + (1.0 - 2.0 * slips) * meant
    }
}

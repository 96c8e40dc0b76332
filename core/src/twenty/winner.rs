//! The rule for who wins a round: parlor does if it guesses the thing within twenty turns.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The turns in which parlor must guess right. Questions and guesses both count.
pub const MAX_TURNS: usize = 20;

/// The winner of a round.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Winner {
    /// It guessed right within [`MAX_TURNS`].
    Parlor,
    /// It did not.
    Player,
}

impl Winner {
    pub(super) fn of(guessed_right: bool, turns: u32) -> Self {
        if guessed_right && turns as usize <= MAX_TURNS { Self::Parlor } else { Self::Player }
    }

    /// The word that scripts see.
    pub fn word(self) -> &'static str {
        ["parlor", "player"][self as usize]
    }
}

impl fmt::Display for Winner {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["parlor", "the player"][*self as usize])
    }
}

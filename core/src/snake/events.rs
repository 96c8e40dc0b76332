//! What happens in a game of Snake, as it is stored.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Cell, Control, Direction, Setup};
use crate::{
    Opening,
    engine::{Event, Role, Words},
};

/// An event in a game's stream. Variants are only ever added, at the end.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SnakeEvent {
    /// The first event.
    Started {
        /// The rules and the player.
        opening: Opening,
        /// The settings.
        setup: Setup,
        /// Who steers.
        control: Control,
        /// Where the first apple fell.
        apple: Cell,
    },
    /// A tick on which the snake only moved.
    Moved(Direction),
    /// A tick on which the snake ate the apple.
    Ate {
        /// Where the head went.
        direction: Direction,
        /// Where the next apple fell, unless the board is full.
        apple: Option<Cell>,
    },
    /// The last event.
    Ended {
        /// How it went.
        summary: Summary,
        /// The move that would have hit the wall or the body.
        fatal: Option<Direction>,
    },
}

/// How a game ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// The snake hit an edge.
    Wall,
    /// The snake bit itself.
    #[serde(rename = "self")]
    Bite,
    /// The snake covers the board.
    Filled,
    /// The player stopped.
    Quit,
    /// The game has not ended: it is still being played, or was abandoned.
    Unfinished,
}

/// A game's result so far.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Summary {
    /// How it ended.
    pub outcome: Outcome,
    /// Moves survived.
    pub ticks: u64,
    /// Cells covered.
    pub length: u32,
    /// Apples eaten.
    pub score: u32,
}

impl Event for SnakeEvent {
    fn role(&self) -> Role<'_> {
        match self {
            Self::Started { opening, .. } => Role::Start(opening),
            Self::Moved(_) | Self::Ate { .. } => Role::Plain,
            Self::Ended { .. } => Role::End,
        }
    }

    fn visit_words(&mut self, visit: &mut dyn FnMut(Words)) {
        if let Self::Started { opening, .. } = self {
            Words::visit_name(&mut opening.player, visit);
        }
    }
}

impl fmt::Display for SnakeEvent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Started { opening, setup, control, .. } => {
                write!(f, "{opening}: {control}, {setup}")
            }
            Self::Moved(direction) => write!(f, "moved {direction}"),
            Self::Ate { direction, apple: Some(apple) } => {
                write!(f, "moved {direction} and ate; the next apple fell on {apple}")
            }
            Self::Ate { direction, apple: None } => {
                write!(f, "moved {direction} and ate the last apple")
            }
            Self::Ended { summary, .. } => summary.fmt(f),
        }
    }
}

impl Outcome {
    /// The word that scripts see.
    pub fn word(self) -> &'static str {
        ["wall", "self", "filled", "quit", "unfinished"][self as usize]
    }

    /// How the game ended, in words for people, such as "hit the wall". None if it goes on.
    pub fn ending(self) -> Option<String> {
        (self != Self::Unfinished).then(|| self.to_string())
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let phrases = ["hit the wall", "bit itself", "filled the board", "quit", "unfinished"];
        f.pad(phrases[*self as usize])
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let ticks = crate::counted(self.ticks, "tick");
        write!(f, "{} after {ticks}, with a score of {}", self.outcome, self.score)
    }
}

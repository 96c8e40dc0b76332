//! What happens in a game of Nim, as it is stored.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Opening,
    engine::{Event, Role, Words},
};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum NimEvent {
    Started { opening: Opening, matches: u8 },
    Took(u8),
    Ended { moves: u8 },
}

impl Event for NimEvent {
    fn role(&self) -> Role<'_> {
        match self {
            Self::Started { opening, .. } => Role::Start(opening),
            Self::Took(_) => Role::Plain,
            Self::Ended { .. } => Role::End,
        }
    }

    fn visit_words(&mut self, visit: &mut dyn FnMut(Words)) {
        if let Self::Started { opening, .. } = self {
            Words::visit_name(&mut opening.player, visit);
        }
    }
}

impl fmt::Display for NimEvent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Started { opening, matches } => write!(f, "{opening}: {matches} matches"),
            Self::Took(matches) => write!(f, "took {matches}"),
            Self::Ended { moves } => write!(f, "won with move {moves}"),
        }
    }
}

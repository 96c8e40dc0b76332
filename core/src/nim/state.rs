//! The pile, and how events change it.

use super::NimEvent;
use crate::engine::{Stamp, State, Violation, ensure};

#[derive(Debug, Clone, Default)]
pub struct Nim {
    /// The version of the rules that the game is played under. It is absent until the game starts.
    rules: Option<u16>,
    pub matches: u8,
    pub moves: u8,
}

impl Nim {
    pub fn has_started(&self) -> bool {
        self.rules.is_some()
    }

    /// Version 1 of the rules allowed four matches in a move, and version 2 allows three.
    pub fn most_to_take(&self) -> u8 {
        self.matches.min(if self.rules == Some(1) { 4 } else { 3 })
    }
}

impl State for Nim {
    type Event = NimEvent;

    fn apply(&mut self, _: Stamp, event: &NimEvent) -> Result<(), Violation> {
        match *event {
            NimEvent::Started { ref opening, matches } => {
                ensure(!self.has_started(), "the game has already started")?;
                *self = Self { rules: Some(opening.rules), matches, moves: 0 };
            }
            NimEvent::Took(matches) => {
                ensure((1..=self.most_to_take()).contains(&matches), "so many cannot be taken")?;
                self.matches -= matches;
                self.moves += 1;
            }
            NimEvent::Ended { moves } => {
                ensure(self.matches == 0 && moves == self.moves, "the game did not end so")?;
            }
        }
        Ok(())
    }
}

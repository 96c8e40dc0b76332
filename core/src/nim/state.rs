//! The pile, and how events change it.

use super::NimEvent;
use crate::engine::{Stamp, State, Violation, ensure};

#[derive(Debug, Clone, Default)]
pub struct Nim {
    /// Absent before the first event.
    rules: Option<u16>,
    pub matches: u8,
    pub moves: u8,
}

impl Nim {
    /// The first rules allowed up to four matches a move, and the second up to three.
    pub fn most_to_take(&self) -> u8 {
        self.matches.min(if self.rules == Some(1) { 4 } else { 3 })
    }
}

impl State for Nim {
    type Event = NimEvent;

    fn apply(&mut self, _: Stamp, event: &NimEvent) -> Result<(), Violation> {
        match *event {
            NimEvent::Started { ref opening, matches } => {
                ensure(self.rules.is_none(), "the game has already started")?;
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

//! One round: its events, and the dialogue that every front end holds.
//!
//! A round lives in the log. What it is waiting for, its `stage`, follows from its events and from
//! its tree as that stood at the round's last event, so any process can go on with it.

mod commands;
mod dialogue;
mod events;
mod fitter;
mod guessers;
mod rules;
mod script;
mod stage;
mod state;
mod step;
#[cfg(test)]
mod tests;
mod walk;

pub use commands::{LastTree, Leave, Reply, Resume, Start, Usual, Venue};
pub use events::{Mode, RoundEvent};
pub use script::{Prompt, farewell, opening};
pub use state::Round;
pub use step::{Candidate, RoundResult, Step};

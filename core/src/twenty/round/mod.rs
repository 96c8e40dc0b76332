//! One round: its events, and the dialogue that every front end holds.

mod commands;
mod dialogue;
mod events;
mod rules;
mod script;
mod stage;
mod state;

pub use commands::{LastTree, Leave, Reply, Start};
pub use dialogue::{Candidate, RoundResult, Step};
pub use events::{Mode, RoundEvent};
pub use script::{CLOSING, OPENING, Prompt};

pub(crate) use state::Round;

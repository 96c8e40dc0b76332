//! Nim, the smallest game that shows how to add one. It is compiled only for tests.
//!
//! Two players take turns at a pile of matches, and whoever takes the last one wins.

mod commands;
mod events;
mod game;
mod queries;
mod state;
#[cfg(test)]
mod tests;

pub use commands::{Start, Take};
pub use events::NimEvent;
pub use queries::Look;
pub use state::Nim;

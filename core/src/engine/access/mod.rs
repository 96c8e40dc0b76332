//! What a command can do with the log while the engine is running it.
//!
//! A query gets a `View` of the states at one moment. A command that writes gets a `Writer`.
//! `rows` and `game_ends` read events directly, without building a state.

pub(super) mod game_ends;
pub(super) mod rows;
pub(super) mod view;
pub(super) mod writer;

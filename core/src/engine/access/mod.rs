//! What a command can read and write while it has the engine.

pub(super) mod game_ends;
pub(super) mod rows;
pub(super) mod view;
pub(super) mod writer;

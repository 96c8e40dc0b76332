//! The replay viewer, for any kind of game.

mod reel;
mod story;
mod viewer;

pub(super) use reel::Reel;
pub(super) use story::Story;
pub(super) use viewer::Replay;

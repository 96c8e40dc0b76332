//! The screens, and the ways from one to another.

mod ask;
mod game;
mod games;
mod history;
mod home;
mod languages;
mod log;
mod players;
mod preview;
mod ranking;
mod replay;
mod scores;
mod snake;
mod tree;
mod trees;
mod twenty;

use parlor_core::{GameId, frontend::Screen};

use crate::app::Context;

/// Opens the screen that the command line asked for.
pub(crate) fn open(screen: Screen, cx: &mut Context) {
    match screen {
        Screen::Home => home::open(cx),
        Screen::Snake { setup, fixed_seed, ghost } => snake::open(cx, setup, fixed_seed, ghost),
        Screen::Watch { autoplay, speed } => snake::watch(cx, Some(autoplay), speed),
        Screen::Replay { game, speed } => games::replay(cx, game, speed),
    }
}

/// What [`Context::replay`] does.
pub(crate) fn replay(cx: &mut Context, game: GameId) {
    games::replay(cx, game, None);
}

/// The replay that a game would get if it had no module.
#[cfg(test)]
pub(crate) fn replay_plainly(cx: &mut Context, game: GameId) {
    use replay::{Replay, Story};
    cx.open("", move |engine| Ok(Replay::new(game, Story::plain(engine, game)?, None)));
}

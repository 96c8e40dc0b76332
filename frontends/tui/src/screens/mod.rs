//! The screens, and the ways from one to another.

mod games;
mod home;
mod languages;
mod log;
mod replay;
mod scores;
mod snake;
mod tree;
mod twenty;

use parlor_core::{GameId, GameKind, frontend::Screen};
use ratatui::crossterm::event::KeyCode;

use crate::app::{Context, Hint, Input};

/// Opens the screen that the command line asked for.
pub(crate) fn open(screen: Screen, cx: &mut Context) {
    match screen {
        Screen::Home => home::open(cx),
        Screen::Snake { setup, fixed_seed, ghost } => snake::open(cx, setup, fixed_seed, ghost),
        Screen::Watch { autoplay, speed } => replay::watch(cx, Some(autoplay), speed),
        Screen::Replay { game, speed } => replay::open(cx, game, speed),
    }
}

/// What can be done with a game that is selected in a list.
fn game_hints(game: Option<GameId>) -> Vec<Hint> {
    match game.map(|game| game.kind) {
        Some(GameKind::Snake) => vec![("enter", "replay"), ("g", "race its ghost")],
        Some(_) => vec![("enter", "replay")],
        None => Vec::new(),
    }
}

/// Does what [`game_hints`] offers, and says whether `input` asked for it.
fn act_on_game(game: Option<GameId>, is_chosen: bool, input: &Input, cx: &mut Context) -> bool {
    match game {
        Some(game) if is_chosen => replay::open(cx, game, None),
        Some(game) if game.kind == GameKind::Snake && input.key() == KeyCode::Char('g') => {
            snake::race(cx, game);
        }
        _ => return false,
    }
    true
}

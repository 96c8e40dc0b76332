//! Twenty Questions: choosing a tree, playing rounds on it, and replaying them.

mod dialog;
mod lobby;
mod replies;
mod round;
mod screen;
mod suggestions;
mod unfinished;
mod walk;

use parlor_core::GameKind;

use super::game::Game;

pub(super) use screen::resume;
pub(super) use unfinished::Unfinished;

pub(super) const GAME: Game = Game {
    kind: GameKind::Twenty,
    blurb: "Think of something. I guess it, or learn it.",
    play: lobby::open,
    reel: replies::reel,
    race: None,
    resume: Some(resume),
};

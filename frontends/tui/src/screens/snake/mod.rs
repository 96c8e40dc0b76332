//! Snake: playing it, replaying it, and watching the autopilot.

mod ghost;
mod live;
mod panel;
mod reel;
mod screen;
mod turns;

use parlor_core::GameKind;

use super::game::Game;

pub(super) use reel::watch;
pub(super) use screen::open;

pub(super) const GAME: Game = Game {
    kind: GameKind::Snake,
    blurb: "Eat, grow, and race your own ghost.",
    play: screen::open_classic,
    reel: |engine, game| Ok(Box::new(reel::SnakeReel::load(engine, game)?)),
    race: Some(screen::race),
    resume: None,
};

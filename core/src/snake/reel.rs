//! A recorded game as plain data, which a web page can draw without knowing Snake's rules.
//!
//! A reel lists each cell that the head visited. The snake at any tick is a slice of that list: if
//! its head is at `trail[9]` and its length is 4, it covers `trail[6..=9]`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Board, Cell, Control, Recording, Setup, Summary};
use crate::{Command, GameId, Handle, Name, Result};

/// Asks for a stretch of a game, finished or not.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReadReel {
    /// The game.
    pub game: GameId,
    /// The first tick, or the game's last if that is earlier.
    #[serde(default)]
    pub from: u64,
}

/// Up to [`Reel::MAX_TICKS`] of a game.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Reel {
    /// The game's settings.
    pub setup: Setup,
    /// Who steered.
    pub control: Control,
    /// Who played, if they said.
    pub player: Option<Name>,
    /// The result of the whole game.
    pub summary: Summary,
    /// How the game ended, in words, unless it goes on.
    pub ending: Option<String>,
    /// How many times faster than it was played the game is best shown.
    pub natural_speed: f64,
    /// The first tick.
    pub from: u64,
    /// The last tick.
    pub through: u64,
    /// The body at the first tick, from its tail, and then the head at each later tick.
    /// At any tick the snake is the last `length` cells so far.
    pub trail: Vec<Cell>,
    /// For each cell of `trail`, the node that lies on it, by its place in the list's arena.
    pub places: Vec<u16>,
    /// A scene for the first tick, and one for each tick on which an apple was eaten.
    pub scenes: Vec<Scene>,
}

/// The length, the score and the apple, which stay the same until the next apple is eaten.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Scene {
    /// Moves so far.
    pub tick: u64,
    /// Cells covered.
    pub length: u32,
    /// Apples eaten.
    pub score: u32,
    /// Where the apple is, unless the board is full.
    pub apple: Option<Cell>,
}

impl Reel {
    /// The most ticks in one reel. The autopilot's whole game on the classic board fits.
    pub const MAX_TICKS: u64 = 50_000;

    fn of(recording: &Recording, from: u64) -> Self {
        let summary = recording.summary();
        let from = from.min(summary.ticks);
        let through = summary.ticks.min(from + Self::MAX_TICKS);
        let mut board = recording.board_at(from);
        let mut trail = Vec::from_iter(board.snake().nodes().map(|node| node.cell()));
        trail.reverse();
        let mut places = Vec::from_iter(board.snake().places());
        places.reverse();
        let mut scenes = vec![Scene::of(&board)];
        for _ in from..through {
            let score = board.summary().score;
            recording.advance(&mut board);
            trail.push(board.snake().head());
            places.extend(board.snake().places().next());
            scenes.extend((board.summary().score > score).then(|| Scene::of(&board)));
        }
        Self {
            setup: recording.setup(),
            control: recording.control(),
            player: recording.opening().player.clone(),
            summary,
            ending: summary.outcome.ending(),
            natural_speed: recording.natural_speed(),
            from,
            through,
            trail,
            places,
            scenes,
        }
    }
}

impl Scene {
    fn of(board: &Board) -> Self {
        let Summary { ticks, length, score, .. } = board.summary();
        Self { tick: ticks, length, score, apple: board.apple() }
    }
}

impl Command for ReadReel {
    type Reply = Reel;

    fn run(self, engine: &Handle) -> Result<Reel> {
        Ok(Reel::of(&Recording::load(engine, self.game)?, self.from))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Clock,
        snake::{Autoplay, Size},
    };

    #[test]
    fn every_board_can_be_read_off_a_reel_that_starts_anywhere() {
        let engine = Handle::in_memory(Clock::System).unwrap();
        let autoplay = Autoplay { seed: 1, size: Size::new(6, 6).unwrap(), ..Autoplay::default() };
        let game = engine.call(autoplay).unwrap().game;
        let recording = Recording::load(&engine, game).unwrap();
        for from in [0, 17, u64::MAX] {
            let reel = engine.call(ReadReel { game, from }).unwrap();
            assert_eq!(reel.through, recording.summary().ticks);
            for tick in reel.from..=reel.through {
                let scene = reel.scenes.iter().rfind(|scene| scene.tick <= tick).unwrap();
                let so_far = &reel.trail[..reel.trail.len() - (reel.through - tick) as usize];
                let body = so_far.iter().rev().take(scene.length as usize).copied();

                let board = recording.board_at(tick);
                assert!(body.eq(board.snake().nodes().map(|node| node.cell())), "tick {tick}");
                let places = reel.places[..so_far.len()].iter().rev().take(scene.length as usize);
                assert!(places.copied().eq(board.snake().places()), "tick {tick}");
                assert_eq!(Scene { tick, ..*scene }, Scene::of(&board));
            }
        }
    }
}

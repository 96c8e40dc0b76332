//! Queries about one recorded game: all of it, or its board at one tick.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Board, Recording};
use crate::{Command, Error, GameId, Handle, Result};

/// Loads a game, finished or not.
#[derive(Debug, Clone)]
pub struct Load {
    /// The game.
    pub game: GameId,
}

impl Command for Load {
    type Reply = Recording;

    fn run(self, engine: &Handle) -> Result<Recording> {
        Recording::load(engine, self.game)
    }
}

/// Asks for a game's board at one tick.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Seek {
    /// The game.
    pub game: GameId,
    /// The tick, from 0.
    pub tick: u64,
}

impl Command for Seek {
    type Reply = Board;

    fn run(self, engine: &Handle) -> Result<Board> {
        let Self { game, tick } = self;
        let recording = Recording::load(engine, game)?;
        let last = recording.summary().ticks;
        if tick > last {
            return Err(Error::NotFound(format!("{game} has no tick {tick}; its last is {last}")));
        }
        Ok(recording.board_at(tick))
    }
}

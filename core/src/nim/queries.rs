//! Reading a game of Nim without changing it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Nim;
use crate::{Command, GameId, GameKind, Handle, Result};

/// Asks how a game stands.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Look {
    pub game: GameId,
}

/// What a front end needs in order to show a game, and to offer its moves.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Pile {
    pub matches: u8,
    pub most_to_take: u8,
}

impl Command for Look {
    type Reply = Pile;

    fn run(self, engine: &Handle) -> Result<Pile> {
        let stream = self.game.stream_of(GameKind::Nim)?;
        let nim = engine.read(move |view| view.state::<Nim>(&stream))?;
        if !nim.has_started() {
            return Err(self.game.missing());
        }
        Ok(Pile { matches: nim.matches, most_to_take: nim.most_to_take() })
    }
}

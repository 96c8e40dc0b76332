//! A past game, played alongside.

use parlor_core::{
    GameId, Handle, Result,
    snake::{Board, Load, Recording},
};

pub(super) struct Ghost {
    pub recording: Recording,
    /// Its board at the player's tick, or its last one.
    pub board: Board,
    /// Whether the player has outlasted it.
    pub is_gone: bool,
}

impl Ghost {
    pub(super) fn load(engine: &Handle, game: GameId) -> Result<Self> {
        let recording = engine.call(Load { game })?;
        Ok(Self { board: recording.board_at(0), recording, is_gone: false })
    }

    pub(super) fn keep_up_with(&mut self, player: &Board) {
        let tick = player.summary().ticks;
        self.board = self.recording.board_at(tick);
        self.is_gone = tick > self.recording.summary().ticks;
    }

    /// How many more apples the player has at this tick.
    pub(super) fn lead_of(&self, player: &Board) -> i64 {
        i64::from(player.summary().score) - i64::from(self.board.summary().score)
    }
}

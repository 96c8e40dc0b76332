//! What a guest may do and see.
//!
//! A guest is a player whom the log's owner has let in but does not trust, such as a pupil on the
//! web. Their rights follow from the games that they started, and never from their name, because
//! someone else may have played under the same name.

use std::{
    collections::BTreeSet,
    sync::{Mutex, MutexGuard, PoisonError},
};

use super::Need;
use crate::{
    GameId, GameKind, Handle, Listing, Name, Result,
    history::{GameInfo, Games},
};

/// One guest's rights. [`Call::run_for`](super::Call::run_for) runs a command with them.
pub struct Guest {
    engine: Handle,
    started: Mutex<BTreeSet<GameId>>,
}

impl Guest {
    /// A guest who has started no game yet.
    pub fn new(engine: &Handle, name: Name) -> Self {
        Self { engine: engine.as_player(Some(name)), started: Mutex::default() }
    }

    /// A handle that records the guest's name. It checks no rights.
    pub fn engine(&self) -> &Handle {
        &self.engine
    }

    /// Whether the guest has this right.
    pub fn allows(&self, need: Need) -> bool {
        match need {
            Need::Read | Need::Start | Need::Reverse => true,
            Need::ReadGame(game) => game.kind.is_public() || self.has_started(game),
            Need::Play(game) => self.has_started(game),
            Need::ReadLog | Need::ReverseAll | Need::Change | Need::Files => false,
        }
    }

    /// The games that the guest has started.
    pub fn own_games(&self) -> Vec<GameId> {
        self.started().iter().copied().collect()
    }

    /// The games that the guest may read, oldest first: the `newest` of their own, and as many of
    /// each public kind. They are counted apart so that a busy room does not crowd their own out.
    pub fn readable_games(
        &self,
        kind: Option<GameKind>,
        newest: usize,
    ) -> Result<Listing<GameInfo>> {
        let list = |kind, by| self.engine.call(Games { kind, by, newest: Some(newest) });
        let mut items = list(kind, self.engine.player().cloned())?.items;
        for public in GameKind::ALL.into_iter().filter(|it| it.is_public()) {
            if kind.is_none_or(|wanted| wanted == public) {
                items.extend(list(Some(public), None)?.items);
            }
        }
        items.retain(|info| self.allows(Need::ReadGame(info.game)));
        items.sort_by_key(|info| info.seq);
        items.dedup_by_key(|info| info.game);
        Ok(Listing { items, damage: Vec::new() })
    }

    pub(super) fn has_started(&self, game: GameId) -> bool {
        self.started().contains(&game)
    }

    pub(super) fn note_start(&self, game: GameId) {
        self.started().insert(game);
    }

    fn started(&self) -> MutexGuard<'_, BTreeSet<GameId>> {
        self.started.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

//! The prompts that this engine has shown, kept until their replies come.
//!
//! This is only a cache. A prompt can always be worked out again from the log, but that may mean
//! replaying the tree as it was and fitting a guesser to it.

use std::{collections::BTreeMap, sync::Mutex};

use parlor_store::Version;

use super::{guessers::lock, stage::Stage};
use crate::{GameId, Name};

/// The most rounds whose prompts are kept. The oldest rounds make way.
const MAX_ROUNDS: usize = 4096;

/// The prompt of one step of a round.
#[derive(Clone)]
pub(super) struct Shown {
    pub step: Version,
    pub tree: Name,
    pub stage: Stage,
}

#[derive(Default)]
pub(super) struct ShownPrompts(Mutex<BTreeMap<GameId, Shown>>);

impl ShownPrompts {
    pub(super) fn get(&self, game: GameId) -> Option<Shown> {
        lock(&self.0).get(&game).cloned()
    }

    /// Keeps a round's prompt, or forgets a round that has none because it is over.
    pub(super) fn set(&self, game: GameId, shown: Option<Shown>) {
        let mut prompts = lock(&self.0);
        prompts.remove(&game);
        if let Some(shown) = shown {
            if prompts.len() >= MAX_ROUNDS {
                prompts.pop_first();
            }
            prompts.insert(game, shown);
        }
    }
}

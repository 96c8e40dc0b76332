//! Playing Nim.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Nim, NimEvent};
use crate::{
    Error, Game, GameId, Result,
    engine::{Decide, Decided, Occasion, Target},
};

/// Starts a game, and replies with its name.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Start {
    pub matches: u8,
}

impl Decide for Start {
    type State = Nim;
    type Reply = GameId;

    fn target(&self) -> Result<Target> {
        Nim::new_game()
    }

    fn decide(self, _: &Nim, occasion: Occasion) -> Decided<Self> {
        let game = occasion.game()?;
        let opening = Nim::opening(occasion.player);
        Ok((vec![NimEvent::Started { opening, matches: self.matches }], game))
    }
}

/// Takes matches, and replies with how many are left.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Take {
    pub game: GameId,
    pub matches: u8,
}

impl Decide for Take {
    type State = Nim;
    type Reply = u8;

    fn target(&self) -> Result<Target> {
        Nim::in_progress(self.game)
    }

    fn decide(self, nim: &Nim, _: Occasion) -> Decided<Self> {
        let most = nim.most_to_take();
        if !(1..=most).contains(&self.matches) {
            return Err(Error::Refused(format!("take from 1 to {most} matches")));
        }
        let left = nim.matches - self.matches;
        let mut events = vec![NimEvent::Took(self.matches)];
        if left == 0 {
            events.push(NimEvent::Ended { moves: nim.moves + 1 });
        }
        Ok((events, left))
    }
}

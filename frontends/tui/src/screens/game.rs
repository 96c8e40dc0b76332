//! What a game's module gives the rest of the interface.

use parlor_core::{GameId, GameKind, Handle, Result};

use super::replay::Reel;
use crate::app::Context;

pub(super) struct Game {
    pub kind: GameKind,
    /// Its line on the menu.
    pub blurb: &'static str,
    pub play: fn(&mut Context),
    /// Loads a past game. [`Story::plain`](super::replay::Story::plain) will do for any.
    pub reel: fn(&Handle, GameId) -> Result<Box<dyn Reel>>,
    /// Plays against a past game.
    pub race: Option<fn(&mut Context, GameId)>,
    /// Goes on with an unfinished game.
    pub resume: Option<fn(&mut Context, GameId)>,
}

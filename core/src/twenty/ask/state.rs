//! What the events of a game in which the player asks add up to.

use std::sync::Arc;

use super::{AskEvent, Verdict};
use crate::{
    GameId, GameKind, Handle, Name, Result, Text,
    engine::{Stamp, State, Violation, ensure},
    twenty::{MAX_TURNS, Winner},
};

/// A game in which parlor keeps a secret.
#[derive(Debug, Clone, Default)]
pub struct Asking {
    /// Absent before the first event.
    hidden: Option<Hidden>,
    /// The events that used a turn, oldest first.
    pub(super) turns: Vec<AskEvent>,
    pub(super) is_over: bool,
}

/// What a game's first event settles.
#[derive(Debug, Clone)]
pub(super) struct Hidden {
    pub tree: Name,
    pub thing: Text,
}

impl Asking {
    /// The game, whether or not it is over.
    pub(super) fn load(engine: &Handle, game: GameId) -> Result<Arc<Self>> {
        let stream = game.stream_of(GameKind::Ask)?;
        let asking = engine.read(move |view| view.state::<Self>(&stream))?;
        if asking.hidden.is_some() { Ok(asking) } else { Err(game.missing()) }
    }

    /// Whether the game still has a secret to keep from its player.
    pub(crate) fn is_in_progress(engine: &Handle, game: GameId) -> Result<bool> {
        Self::load(engine, game).map(|asking| !asking.is_over)
    }

    pub(super) fn hidden(&self) -> &Hidden {
        self.hidden.as_ref().expect("only a game that has started is played")
    }

    /// The game as it will be after `events`.
    pub(super) fn after(&self, events: &[AskEvent]) -> Self {
        let mut asking = self.clone();
        for event in events {
            // The engine applies the same events, and refuses the whole command if one fails.
            asking.apply(Stamp::default(), event).ok();
        }
        asking
    }

    /// The player wins by finding the secret, and parlor wins otherwise.
    pub(super) fn winner(&self) -> Winner {
        match self.turns.last() {
            Some(AskEvent::Found(_)) => Winner::Player,
            _ => Winner::Parlor,
        }
    }

    /// Whether no more turns can be taken.
    pub(super) fn is_decided(&self) -> bool {
        self.winner() == Winner::Player || self.turns.len() >= MAX_TURNS
    }

    /// The event that ends the game as it stands.
    pub(super) fn ending(&self) -> AskEvent {
        let thing = self.hidden().thing.clone();
        AskEvent::Ended { winner: self.winner(), turns: self.turns.len() as u32, thing }
    }
}

impl State for Asking {
    type Event = AskEvent;

    fn apply(&mut self, _: Stamp, event: &AskEvent) -> Result<(), Violation> {
        match event {
            AskEvent::Started { tree, thing, .. } => {
                ensure(self.hidden.is_none(), "the game has already started")?;
                self.hidden = Some(Hidden { tree: tree.clone(), thing: thing.clone() });
            }
            _ if self.hidden.is_none() || self.is_over => {
                return Err(Violation("the game is not in progress"));
            }
            AskEvent::Ended { .. } => {
                ensure(*event == self.ending(), "the game did not end so")?;
                self.is_over = true;
            }
            AskEvent::Asked { answer: Verdict::Unknown, .. } => {
                return Err(Violation("a question that was not understood uses no turn"));
            }
            turn => {
                ensure(!self.is_decided(), "there are no turns left")?;
                self.turns.push(turn.clone());
            }
        }
        Ok(())
    }
}

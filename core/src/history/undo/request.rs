//! What history asks of a tree or a language in order to reverse its changes.

use std::fmt;

use parlor_store::Seq;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::reader::Reader;
use crate::{Name, Result, Stream, engine::State};

/// Which way a change is reversed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    /// It is taken back.
    Undo,
    /// It is brought back.
    Redo,
}

impl Direction {
    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Undo => Self::Redo,
            Self::Redo => Self::Undo,
        }
    }

    pub(crate) fn leaves_in_force(self) -> bool {
        self == Self::Redo
    }

    pub(crate) fn past_tense(self) -> &'static str {
        match self {
            Self::Undo => "undid",
            Self::Redo => "redid",
        }
    }
}

/// The undoing or redoing of a change.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Reversal {
    /// The event that made the change.
    pub change: Seq,
    /// Who reversed it, if they said.
    pub player: Option<Name>,
}

impl fmt::Display for Reversal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "event {}", self.change)
    }
}

/// The taking back of one player's whole work on a stream, which `undo --by` asks for.
///
/// A retraction is itself a change. While it is in force, the changes that it lists are not.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Retraction {
    /// Whose work it is.
    pub of: Name,
    /// The events of their changes, oldest first, which now count as never made.
    pub changes: Vec<Seq>,
    /// Who took it back, if they said.
    pub player: Option<Name>,
}

/// What is to be reversed in one stream.
#[derive(Debug, Clone)]
pub(crate) enum Request {
    /// These changes, in this order.
    Reverse(Direction, Vec<Seq>),
    /// One player's whole work. It lists all their changes, also those that are undone already.
    Retract(Retraction),
}

/// An event that carries out a `Request`, or a part of one.
#[derive(Clone)]
pub(crate) struct Planned<E> {
    pub event: E,
    /// What it does to the tree, in sentences for people.
    pub effects: Vec<String>,
}

/// A state whose changes can be undone: a tree or a language.
pub(crate) trait Undoable: State {
    /// Whether the change has been made and not taken back.
    fn is_in_force(&self, change: Seq) -> bool;

    /// The request that `event` carried out, if it reverses anything.
    fn request_behind(event: &Self::Event) -> Option<Request>;

    /// The events that carry out `request` on behalf of `player`. There are none if the request is
    /// for a player's whole work and there is nothing to take back.
    fn plan(
        log: &mut impl Reader,
        stream: &Stream,
        request: &Request,
        player: Option<&Name>,
    ) -> Result<Vec<Planned<Self::Event>>>;

    /// What the planned events would do, in sentences, for a dry run. It is called only if `plan`
    /// gave them no `effects`.
    fn preview(&self, _head: Seq, _events: &[Self::Event]) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    /// Whether these events are a reversal as only an older release wrote it, which no command of
    /// today can reproduce.
    fn is_outdated(&self, _events: &[Self::Event]) -> bool {
        false
    }
}

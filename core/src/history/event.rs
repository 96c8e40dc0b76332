//! An event of any stream.

use std::fmt;

use parlor_store::{Damage, Row, Seq};
use serde::Serialize;

use crate::{
    Opening, Reversal, Stream,
    engine::{self, Event, State, Words},
    lang::{LanguageEvent, SittingEvent},
    snake::SnakeEvent,
    twenty::{RoundEvent, TreeEvent},
};

/// Evaluates `$body` with `$state` naming the state that `$stream` replays to.
macro_rules! by_stream {
    ($stream:expr, $state:ident => $body:expr) => {
        match $stream {
            $crate::Stream::Game(game) => match game.kind {
                $crate::GameKind::Twenty => by_stream!(@ $state = $crate::twenty::Round, $body),
                $crate::GameKind::Snake => by_stream!(@ $state = $crate::snake::SnakeState, $body),
                $crate::GameKind::Lang => by_stream!(@ $state = $crate::lang::Sitting, $body),
            },
            $crate::Stream::Tree(_) => by_stream!(@ $state = $crate::twenty::Tree, $body),
            $crate::Stream::Language(_) => by_stream!(@ $state = $crate::lang::Language, $body),
        }
    };
    (@ $state:ident = $type:ty, $body:expr) => {{
        type $state = $type;
        $body
    }};
}
pub(crate) use by_stream;

macro_rules! any_event {
    ($($(#[$doc:meta])* $variant:ident($event:ty),)*) => {
        /// An event of any stream. It is written as the event within.
        #[derive(Debug, Clone, PartialEq, Eq, Serialize, schemars::JsonSchema)]
        #[serde(untagged)]
        pub enum AnyEvent {
            $($(#[$doc])* $variant($event),)*
        }

        $(impl From<$event> for AnyEvent {
            fn from(event: $event) -> Self {
                Self::$variant(event)
            }
        })*

        impl fmt::Display for AnyEvent {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                match self { $(Self::$variant(event) => event.fmt(f),)* }
            }
        }

        impl Event for AnyEvent {
            fn mark(&self) -> Option<engine::Mark> {
                match self { $(Self::$variant(event) => event.mark(),)* }
            }

            fn visit_words(&mut self, visit: &mut dyn FnMut(Words)) {
                match self { $(Self::$variant(event) => event.visit_words(visit),)* }
            }

            fn is_shipped(&self) -> bool {
                match self { $(Self::$variant(event) => event.is_shipped(),)* }
            }
        }
    };
}

any_event! {
    /// Of a round of Twenty Questions.
    Round(RoundEvent),
    /// Of a game of Snake.
    Snake(SnakeEvent),
    /// Of a sitting with the language identifier.
    Sitting(SittingEvent),
    /// Of a tree.
    Tree(TreeEvent),
    /// Of a language.
    Language(LanguageEvent),
}

impl AnyEvent {
    /// The stream and the events of a row.
    pub(crate) fn decode(row: &Row) -> Result<(Stream, Vec<Self>), Damage> {
        let stream = engine::stream_of(row)?;
        let events = by_stream!(&stream, S => {
            engine::decode::<<S as State>::Event>(row)?.into_iter().map(Self::from).collect()
        });
        Ok((stream, events))
    }

    /// As [`AnyEvent::decode`], without the events after `last`.
    pub(crate) fn decode_through(row: &Row, last: Seq) -> Result<(Stream, Vec<Self>), Damage> {
        let (stream, mut events) = Self::decode(row)?;
        events.truncate((last + 1 - row.seq.0).0.try_into().unwrap_or(usize::MAX));
        Ok((stream, events))
    }

    /// What the event says of its game, if it is the first.
    pub(crate) fn opening_mut(&mut self) -> Option<&mut Opening> {
        match self {
            Self::Round(RoundEvent::Started { opening, .. })
            | Self::Snake(SnakeEvent::Started { opening, .. })
            | Self::Sitting(SittingEvent::Started { opening }) => Some(opening),
            _ => None,
        }
    }

    /// The undo or redo that the event is, and whether it leaves its change undone.
    pub(crate) fn reversal_mut(&mut self) -> Option<(&mut Reversal, bool)> {
        match self {
            Self::Tree(TreeEvent::Undone(undo)) | Self::Language(LanguageEvent::Undone(undo)) => {
                Some((undo, true))
            }
            Self::Tree(TreeEvent::Redone(redo)) | Self::Language(LanguageEvent::Redone(redo)) => {
                Some((redo, false))
            }
            _ => None,
        }
    }
}

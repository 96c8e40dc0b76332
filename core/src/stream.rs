//! The names of games, trees and languages. Each of those is one stream of events in the log, such
//! as `snake-3` or `tree/animals`. The one other stream is `room`.
//!
//! The enums [`GameKind`] and [`Stream`] are generated from the list of games in `lib.rs`. This
//! module adds the types that they are built from, and parsing and serialising.

use std::{fmt, ops::Deref, str::FromStr};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Error, GameKind, Result, Stream, Text, fold_case};

/// Implements `Serialize` and `Deserialize` for a type through its `Display` and `FromStr`.
macro_rules! serde_as_string {
    ($name:ident) => {
        impl Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

/// What a tree, a language or a player is called: a short [`Text`].
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, JsonSchema)]
#[schemars(with = "String")]
pub struct Name(Text);

impl Name {
    /// The most characters in a name.
    pub const MAX_CHARS: usize = 100;

    /// The name as a text.
    pub fn text(&self) -> &Text {
        &self.0
    }

    /// Whether two names differ at most in letter case, so that "Sam" and "sam" are one player.
    pub fn is_like(&self, other: &Self) -> bool {
        self == other || fold_case(self) == fold_case(other)
    }
}

impl FromStr for Name {
    type Err = Error;

    fn from_str(raw: &str) -> Result<Self> {
        let text = Text::new(raw)?;
        if text.chars().count() > Self::MAX_CHARS {
            return Err(Error::Invalid(format!(
                "a name has at most {} characters",
                Self::MAX_CHARS
            )));
        }
        Ok(Self(text))
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

serde_as_string!(Name);

impl FromStr for GameKind {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        let kind = Self::ALL.into_iter().find(|kind| kind.word() == word);
        kind.ok_or_else(|| {
            let [others @ .., last] = Self::ALL.map(Self::word);
            Error::Invalid(format!("the kinds of game are {} and {last}", others.join(", ")))
        })
    }
}

impl fmt::Display for GameKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.word())
    }
}

serde_as_string!(GameKind);

/// A game's name, such as `snake-3`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, JsonSchema)]
#[schemars(with = "String")]
pub struct GameId {
    /// Which game it is.
    pub kind: GameKind,
    /// Its place among the games of that kind, from 1.
    pub number: u32,
}

impl GameId {
    /// The error for a game that the log does not hold.
    pub(crate) fn missing(self) -> Error {
        Error::NotFound(format!("there is no game {self}"))
    }

    /// The game's stream, or an error if the game is not of this kind, as when a round is steered.
    pub(crate) fn stream_of(self, kind: GameKind) -> Result<Stream> {
        if self.kind != kind {
            return Err(Error::Invalid(format!("{self} is not a {kind} game")));
        }
        Ok(Stream::Game(self))
    }
}

impl FromStr for GameId {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let parse = |(kind, number): (&str, &str)| {
            Some(Self { kind: kind.parse().ok()?, number: number.parse().ok()? })
        };
        name.split_once('-').and_then(parse).ok_or_else(|| {
            Error::NotFound(format!("there is no game {name:?}; games have names like snake-1"))
        })
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{}-{}", self.kind, self.number))
    }
}

serde_as_string!(GameId);

impl Stream {
    /// The game that this stream records, or `None` for any other stream.
    pub fn game(&self) -> Option<GameId> {
        if let Self::Game(game) = self { Some(*game) } else { None }
    }
}

serde_as_string!(Stream);

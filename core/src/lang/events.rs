//! What happens to a language and in a *sitting*, which is one game of Languages, as it is stored.

use std::fmt;

use indexmap::IndexSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Counts, UNDETERMINED};
use crate::{
    Name, Opening, Reversal, Text, counted,
    engine::{Event, Role, Words},
};

/// An event in a language's stream. Variants are only ever added, at the end.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum LanguageEvent {
    /// The copy of a language that is in use from the start.
    Shipped(Counts),
    /// A language that ships with parlor is put to use.
    Added {
        /// A copy of its counts.
        counts: Counts,
        /// Who added it.
        player: Option<Name>,
    },
    /// It learns from someone's text.
    Learned {
        /// The text's counts. The text itself is not kept.
        counts: Counts,
        /// Who taught it.
        player: Option<Name>,
    },
    /// It loses all that it knew.
    Forgot {
        /// Who asked for that.
        player: Option<Name>,
    },
    /// A change is taken back.
    Undone(Reversal),
    /// A change that was undone is back in force.
    Redone(Reversal),
}

impl LanguageEvent {
    pub(crate) fn counts_mut(&mut self) -> Option<&mut Counts> {
        match self {
            Self::Shipped(counts) | Self::Added { counts, .. } | Self::Learned { counts, .. } => {
                Some(counts)
            }
            Self::Forgot { .. } | Self::Undone(_) | Self::Redone(_) => None,
        }
    }
}

impl Event for LanguageEvent {
    fn role(&self) -> Role<'_> {
        match self {
            Self::Shipped(_) => Role::Shipped,
            Self::Added { player, .. } | Self::Learned { player, .. } | Self::Forgot { player } => {
                Role::Change(player.as_ref())
            }
            Self::Undone(reversal) | Self::Redone(reversal) => {
                Role::Change(reversal.player.as_ref())
            }
        }
    }

    fn remove_traces(&mut self, secret: &Text) -> bool {
        // Other counts are copies of what ships, and hold nobody's text.
        let Self::Learned { counts, .. } = self else { return false };
        let censored = counts.without(secret);
        std::mem::replace(counts, censored) != *counts
    }

    fn visit_words(&mut self, visit: &mut dyn FnMut(Words)) {
        match self {
            Self::Shipped(_) => {}
            Self::Added { player, .. }
            | Self::Learned { player, .. }
            | Self::Forgot { player }
            | Self::Undone(Reversal { player, .. })
            | Self::Redone(Reversal { player, .. }) => Words::visit_name(player, visit),
        }
    }
}

impl fmt::Display for LanguageEvent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Shipped(_) => f.write_str("shipped with parlor"),
            Self::Added { .. } => f.write_str("added the shipped model"),
            Self::Learned { counts, .. } => {
                write!(f, "learned {}", counted(counts.words(), "word"))
            }
            Self::Forgot { .. } => f.write_str("forgot everything"),
            Self::Undone(reversal) => write!(f, "undid {reversal}"),
            Self::Redone(reversal) => write!(f, "redid {reversal}"),
        }
    }
}

/// An event in the stream of a game of Languages. Variants are only ever added, at the end.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SittingEvent {
    /// The first event.
    Started {
        /// The rules and the player.
        opening: Opening,
    },
    /// A phrase gets its verdict.
    Identified {
        /// The phrase.
        phrase: Text,
        /// The language that was named, if any.
        language: Option<Name>,
        /// The confidence, in whole percent.
        percent: u8,
    },
    /// The last event.
    Ended {
        /// How many phrases there were.
        phrases: u32,
    },
    /// The phrase of the event before is in several languages.
    Mixed {
        /// The phrase's length. A redaction may change that, and the spans then no longer fit it.
        bytes: u32,
        /// Its spans, in order.
        spans: Vec<KeptSpan>,
    },
}

/// A stretch of a recorded phrase in one language.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct KeptSpan {
    /// Its first byte.
    pub start: u32,
    /// The byte after its last.
    pub end: u32,
    /// Its language, if it is in a known one.
    pub language: Option<Name>,
}

impl KeptSpan {
    /// The known languages of some spans, each once, in the order in which they come.
    pub(super) fn languages(spans: &[Self]) -> Vec<&str> {
        let all = spans.iter().filter_map(|span| span.language.as_deref());
        IndexSet::<_>::from_iter(all).into_iter().collect()
    }
}

impl Event for SittingEvent {
    fn role(&self) -> Role<'_> {
        match self {
            Self::Started { opening } => Role::Start(opening),
            Self::Identified { .. } | Self::Mixed { .. } => Role::Plain,
            Self::Ended { .. } => Role::End,
        }
    }

    fn visit_words(&mut self, visit: &mut dyn FnMut(Words)) {
        match self {
            Self::Started { opening } => Words::visit_name(&mut opening.player, visit),
            Self::Identified { phrase, language, .. } => {
                visit(Words::Text(phrase));
                Words::visit_name(language, visit);
            }
            Self::Mixed { spans, .. } => {
                spans.iter_mut().for_each(|span| Words::visit_name(&mut span.language, visit));
            }
            Self::Ended { .. } => {}
        }
    }
}

impl fmt::Display for SittingEvent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Started { opening } => opening.fmt(f),
            Self::Identified { phrase, language: Some(language), percent } => {
                write!(f, "“{phrase}” — {language}, {percent}%")
            }
            Self::Identified { phrase, .. } => write!(f, "“{phrase}” — {UNDETERMINED}"),
            Self::Mixed { spans, .. } => {
                write!(f, "that is a mixture of {}", KeptSpan::languages(spans).join(", "))
            }
            Self::Ended { phrases } => write!(f, "finished after {}", counted(*phrases, "phrase")),
        }
    }
}

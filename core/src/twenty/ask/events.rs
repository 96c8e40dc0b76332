//! The events of a game in which the player asks, as they are stored.
//!
//! They hold parlor's answers, so a game replays the same after its tree has changed.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    GameId, Name, Opening, Text, counted,
    engine::{Event, Role, Words},
    twenty::{Winner, wording::with_article},
};

/// An event of a game in which the player asks. Variants are only ever added, at the end.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum AskEvent {
    /// The first event.
    Started {
        /// The rules and the player.
        opening: Opening,
        /// The tree whose evidence gives the answers.
        tree: Name,
        /// What parlor is thinking of. The event's text leaves it out.
        thing: Text,
        /// How that was chosen.
        secret: Secret,
    },
    /// A turn spent on a question, or on a wrong guess.
    Asked {
        /// What the player typed.
        text: Text,
        /// The question that parlor answered.
        heard: Text,
        /// Its answer.
        answer: Verdict,
        /// What parlor added, such as that a guess is close.
        note: Option<Text>,
    },
    /// A turn spent on a hint, which is a question whose answer is yes.
    Hinted(Text),
    /// A turn spent on the right guess, as the player typed it.
    Found(Text),
    /// The last event.
    Ended {
        /// Who won.
        winner: Winner,
        /// Questions, guesses and hints.
        turns: u32,
        /// What it was.
        thing: Text,
    },
}

/// How a secret was chosen.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Secret {
    /// By chance.
    Random,
    /// By this seed.
    Seeded(u64),
    /// By the date, as days since 1970 in UTC.
    Daily(u32),
    /// By the host, for others to race for. This game only holds the secret.
    Set,
    /// It is the secret that this game holds.
    Race(GameId),
}

/// parlor's answer to a player's question. The order is from false to true.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The evidence clearly says no.
    No,
    /// People disagree, it depends, or nobody has said.
    Sometimes,
    /// The evidence clearly says yes.
    Yes,
    /// The question was not understood. That uses no turn, so it is never stored.
    Unknown,
}

impl From<bool> for Verdict {
    fn from(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}

impl Event for AskEvent {
    fn role(&self) -> Role<'_> {
        match self {
            Self::Started { opening, .. } => Role::Start(opening),
            Self::Ended { .. } => Role::End,
            _ => Role::Plain,
        }
    }

    fn visit_words(&mut self, visit: &mut dyn FnMut(Words)) {
        match self {
            Self::Started { opening, tree, thing, .. } => {
                Words::visit_name(&mut opening.player, visit);
                visit(Words::Name(tree));
                visit(Words::Text(thing));
            }
            Self::Asked { text, heard, note, .. } => {
                [text, heard].into_iter().chain(note).map(Words::Text).for_each(visit);
            }
            Self::Hinted(text) | Self::Found(text) | Self::Ended { thing: text, .. } => {
                visit(Words::Text(text));
            }
        }
    }
}

impl fmt::Display for AskEvent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Started { opening, tree, secret, .. } => {
                write!(f, "{opening}: {secret}, from {tree}")
            }
            Self::Asked { heard, answer, note: None, .. } => write!(f, "{heard} — {answer}"),
            Self::Asked { heard, answer, note: Some(note), .. } => {
                write!(f, "{heard} — {answer}. {note}")
            }
            Self::Hinted(question) => write!(f, "a hint: {question} — yes"),
            Self::Found(guess) => write!(f, "{guess} — right"),
            Self::Ended { winner, turns, thing } => {
                let turns = counted(*turns, "turn");
                write!(f, "{winner} won in {turns}; it was {}", with_article(thing))
            }
        }
    }
}

impl fmt::Display for Secret {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Random => f.write_str("a secret"),
            Self::Seeded(seed) => write!(f, "the secret of seed {seed}"),
            Self::Daily(_) => f.write_str("the daily secret"),
            Self::Set => f.write_str("a secret for the room"),
            Self::Race(race) => write!(f, "the secret of {race}"),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["no", "sometimes", "yes", "unknown"][*self as usize])
    }
}

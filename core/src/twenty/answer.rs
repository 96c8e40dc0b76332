//! What a player can say to a question.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// An answer to a question. A classic round takes only `Yes` and `No`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Answer {
    Yes,
    No,
    DontKnow,
    Probably,
    ProbablyNot,
}

impl Answer {
    /// Reads a typed reply, in any letter case.
    pub fn parse(reply: &str) -> Option<Self> {
        let reply = reply.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        match reply.trim_end_matches(['.', '!']) {
            "y" | "yes" => Some(Self::Yes),
            "n" | "no" => Some(Self::No),
            "?" | "don't know" | "dont know" | "i don't know" | "idk" => Some(Self::DontKnow),
            "p" | "probably" => Some(Self::Probably),
            "pn" | "probably not" => Some(Self::ProbablyNot),
            _ => None,
        }
    }

    /// Yes or no, if the player was sure.
    pub fn certainty(self) -> Option<bool> {
        self.leaning().filter(|_| matches!(self, Self::Yes | Self::No))
    }

    /// The side that the answer favours, if any.
    pub fn leaning(self) -> Option<bool> {
        match self {
            Self::Yes | Self::Probably => Some(true),
            Self::No | Self::ProbablyNot => Some(false),
            Self::DontKnow => None,
        }
    }
}

impl From<bool> for Answer {
    fn from(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["yes", "no", "don't know", "probably", "probably not"][*self as usize])
    }
}

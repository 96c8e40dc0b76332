//! The five answers that a player can give, how they are typed, and which questions they fit.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::text::after;

const QUESTION_WORDS: [&str; 6] = ["what", "which", "where", "who", "why", "how"];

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

    /// The shortest way to type it.
    pub fn abbreviation(self) -> &'static str {
        ["y", "n", "?", "p", "pn"][self as usize]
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

/// Whether the question cannot be answered with yes or no, as "What colour is it?" cannot.
///
/// A question word that only opens a clause does not count: "Where it lives, is it wet?".
pub(super) fn is_open_question(question: &str) -> bool {
    let ends_word = |rest: &&str| rest.starts_with([' ', '\'', '’']) || rest.starts_with("s ");
    let opens_with = |word| after(question, word).filter(ends_word);
    let rest = QUESTION_WORDS.into_iter().find_map(opens_with);
    rest.is_some_and(|rest| !rest.contains(',') && after(rest, " it ").is_none())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_question_word_may_also_open_a_clause() {
        assert!(
            ["What colour is it?", "Who's it for?", "whats its name"]
                .into_iter()
                .all(is_open_question)
        );
        let closed = ["Where it lives is it wet?", "Where we live, is it rare?", "Whole or not?"];
        assert!(!closed.into_iter().any(is_open_question));
    }
}

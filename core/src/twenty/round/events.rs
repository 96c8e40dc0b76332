//! The events of a round, as they are stored: its start, each of the player's replies, and its end.
//!
//! They hold texts and never node ids, so a round replays even after its tree has changed.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Name, Opening, Text, counted,
    engine::{Event, Role, Words},
    twenty::{
        Answer, Testimony, Tree, Winner,
        wording::{guess_question, meaning_question, with_article},
    },
};

/// An event in a round's stream. Variants are only ever added, at the end.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RoundEvent {
    /// The first event.
    Started {
        /// The rules and the player.
        opening: Opening,
        /// The tree that is played.
        tree: Name,
        /// How it is played.
        mode: Mode,
    },
    /// A turn spent on a question.
    Answered {
        /// The question.
        question: Text,
        /// The reply.
        answer: Answer,
    },
    /// A turn spent on a guess.
    Guessed {
        /// The guess.
        thing: Text,
        /// The reply.
        right: bool,
    },
    /// The player says what it was.
    Revealed(Text),
    /// A question during the lesson, which costs no turn.
    Clarified {
        /// The question.
        question: Text,
        /// The reply.
        answer: Answer,
    },
    /// The player offers a question that tells their thing from another.
    Proposed {
        /// The question.
        question: Text,
        /// The other thing.
        beside: Text,
    },
    /// The player answers their own question, and the tree learns.
    Taught {
        /// The answer for the player's thing.
        answer: bool,
    },
    /// The last reply that has not been taken back yet is taken back.
    TookBack,
    /// The last event.
    Ended {
        /// Who won.
        winner: Winner,
        /// Questions and guesses.
        turns: u32,
        /// What it was, if parlor found out.
        thing: Option<Text>,
    },
    /// The player asks for more turns, after parlor has given up.
    WentOn,
    /// The player says whether what they revealed means a known thing.
    Confirmed {
        /// The known thing.
        thing: Text,
        /// The reply.
        right: bool,
    },
}

/// How parlor chooses what to ask.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// It walks the tree, and takes only yes and no.
    #[default]
    Classic,
    /// It weighs all its evidence, and survives wrong answers.
    Forgiving,
}

impl Mode {
    /// Forgiving for a tree that was grown from tables. Any other tree knows only the answers on
    /// each thing's path, which is too little to get over a wrong answer.
    pub(in crate::twenty) fn best_for(tree: &Tree) -> Self {
        if tree.has_tables() { Self::Forgiving } else { Self::Classic }
    }
}

impl RoundEvent {
    /// Whether this is a question or a guess, which count towards the twenty.
    pub fn is_turn(&self) -> bool {
        matches!(self, Self::Answered { .. } | Self::Guessed { .. })
    }

    pub(super) fn thing_named(&self) -> Option<&Text> {
        match self {
            Self::Revealed(thing) | Self::Confirmed { thing, right: true } => Some(thing),
            _ => None,
        }
    }

    pub(super) fn testimony(&self) -> Option<Testimony> {
        match self {
            Self::Answered { question, answer } | Self::Clarified { question, answer } => {
                Some(Testimony(question.clone(), *answer))
            }
            _ => None,
        }
    }
}

impl Event for RoundEvent {
    fn role(&self) -> Role<'_> {
        match self {
            Self::Started { opening, .. } => Role::Start(opening),
            Self::Ended { .. } => Role::End,
            _ => Role::Plain,
        }
    }

    fn visit_words(&mut self, visit: &mut dyn FnMut(Words)) {
        match self {
            Self::Started { opening, tree, .. } => {
                Words::visit_name(&mut opening.player, visit);
                visit(Words::Name(tree));
            }
            Self::Answered { question: text, .. }
            | Self::Guessed { thing: text, .. }
            | Self::Confirmed { thing: text, .. }
            | Self::Revealed(text)
            | Self::Clarified { question: text, .. }
            | Self::Ended { thing: Some(text), .. } => visit(Words::Text(text)),
            Self::Proposed { question, beside } => {
                [question, beside].map(Words::Text).into_iter().for_each(visit);
            }
            Self::Taught { .. }
            | Self::TookBack
            | Self::WentOn
            | Self::Ended { thing: None, .. } => {}
        }
    }
}

impl fmt::Display for RoundEvent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Started { opening, tree, mode } => write!(f, "{opening}: {mode}, on {tree}"),
            Self::Answered { question, answer } | Self::Clarified { question, answer } => {
                write!(f, "{question} — {answer}")
            }
            Self::Guessed { thing, right } => {
                write!(f, "{} — {}", guess_question(thing), Answer::from(*right))
            }
            Self::Revealed(thing) => write!(f, "it was {}", with_article(thing)),
            Self::Proposed { question, beside } => {
                write!(f, "a question to tell it from {}: {question}", with_article(beside))
            }
            Self::Taught { answer } => {
                write!(f, "taught that its answer is {}", Answer::from(*answer))
            }
            Self::WentOn => f.write_str("asked parlor to go on"),
            Self::Confirmed { thing, right } => {
                write!(f, "{} — {}", meaning_question(thing), Answer::from(*right))
            }
            Self::TookBack => f.write_str("took that back"),
            Self::Ended { winner, turns, .. } => {
                write!(f, "{winner} won in {}", counted(*turns, "turn"))
            }
        }
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["classic", "forgiving"][*self as usize])
    }
}

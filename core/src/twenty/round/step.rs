//! What a front end is given to show, after the start of a round and after each reply.

use parlor_store::Version;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Mode, Prompt, RoundEvent};
use crate::{
    GameId, Name, Text,
    twenty::{Answer, Winner, wording::with_article},
};

/// What parlor says after a reply. It has either a prompt or a result.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Step {
    /// The round.
    pub game: GameId,
    /// The number of this step. It rises with each reply that is taken, `back` included.
    pub step: Version,
    /// Its tree.
    pub tree: Name,
    /// How it is played.
    pub mode: Mode,
    /// How many turns parlor has to win in.
    pub max_turns: usize,
    /// What parlor says before a first round on this tree: "Think of an animal, …".
    pub opening: String,
    /// The replies so far, without those that were taken back.
    pub replies: Vec<RoundEvent>,
    /// The same replies in words.
    pub so_far: Vec<Exchange>,
    /// What to say first.
    pub remarks: Vec<String>,
    /// What to ask.
    pub prompt: Option<Prompt>,
    /// Whether parlor has given up, and would take ten more turns for the reply `go on`.
    pub can_go_on: bool,
    /// The known thing, if the prompt asks whether the player meant it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meant: Option<Text>,
    /// How the round ended. Its lesson is on disk.
    pub result: Option<RoundResult>,
    /// In a forgiving round, the likeliest things.
    pub candidates: Vec<Candidate>,
}

impl Step {
    /// What the player says they were thinking of.
    pub fn thing(&self) -> Option<&Text> {
        self.replies.iter().rev().find_map(RoundEvent::thing_named)
    }

    /// Whether the round has ended with a new thing in its tree.
    pub fn has_lesson(&self) -> bool {
        matches!(self.replies.last(), Some(RoundEvent::Taught { .. }))
    }
}

/// One reply in words, for the list of what has been said so far.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Exchange {
    /// The turn that it used, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<u32>,
    /// What was asked, or else what the player did.
    pub text: String,
    /// The player's answer, if something was asked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<Answer>,
}

impl Exchange {
    /// The words for each of a round's replies.
    pub fn list(replies: &[RoundEvent]) -> Vec<Self> {
        let mut turns = 0;
        let numbered = |reply: &RoundEvent| {
            turns += u32::from(reply.is_turn());
            Some(Self { turn: reply.is_turn().then_some(turns), ..Self::of(reply)? })
        };
        replies.iter().filter_map(numbered).collect()
    }

    /// The words for one event, without its turn. The start, the end and `back` have none.
    pub fn of(event: &RoundEvent) -> Option<Self> {
        let (text, answer) = match event {
            RoundEvent::Answered { question, answer }
            | RoundEvent::Clarified { question, answer } => (question.to_string(), Some(*answer)),
            RoundEvent::Guessed { thing, right } => {
                (format!("Guess: {thing}"), Some(Answer::from(*right)))
            }
            RoundEvent::Confirmed { thing, right } => {
                (format!("Meant: {thing}"), Some(Answer::from(*right)))
            }
            RoundEvent::Revealed(thing) => (format!("It was {}", with_article(thing)), None),
            RoundEvent::Proposed { question, .. } => (format!("New question: {question}"), None),
            RoundEvent::Taught { answer } => ("Its answer".into(), Some(Answer::from(*answer))),
            RoundEvent::WentOn => ("Asked parlor to go on".into(), None),
            RoundEvent::Started { .. } | RoundEvent::TookBack | RoundEvent::Ended { .. } => {
                return None;
            }
        };
        Some(Self { turn: None, text, answer })
    }
}

/// How a round ended.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct RoundResult {
    /// The round.
    pub game: GameId,
    /// Who won.
    pub winner: Winner,
    /// Questions and guesses.
    pub turns: u32,
    /// What it was, if parlor found out.
    pub thing: Option<Text>,
}

/// A thing that the guesser suspects.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Candidate {
    /// The thing.
    pub thing: Text,
    /// How likely it is, from 0 to 1.
    pub belief: f32,
}

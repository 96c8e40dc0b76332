//! What a front end is given to show.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Mode, Prompt, RoundEvent};
use crate::{GameId, Name, Text, twenty::Winner};

/// What parlor says after a reply. It has either a prompt or a result.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Step {
    /// The round.
    pub game: GameId,
    /// Its tree.
    pub tree: Name,
    /// How it is played.
    pub mode: Mode,
    /// What parlor says before a first round on this tree: "Think of an animal, …".
    pub opening: String,
    /// The replies so far, without those that were taken back.
    pub replies: Vec<RoundEvent>,
    /// What to say first.
    pub remarks: Vec<String>,
    /// What to ask.
    pub prompt: Option<Prompt>,
    /// Whether parlor has given up, and would take ten more turns for the reply `go on`.
    pub can_go_on: bool,
    /// The known thing, if the prompt asks whether the player meant it. That takes yes or no.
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

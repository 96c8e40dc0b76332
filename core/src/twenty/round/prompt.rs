//! What parlor asks the player, and which replies it takes.

use schemars::JsonSchema;
use serde::Serialize;

use super::Choice;
use crate::{Text, twenty::Answer};

/// What parlor is waiting to hear. `choices` lists the replies that need no typing.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "prompt", rename_all = "snake_case")]
pub enum Prompt {
    /// An answer to a question.
    Question {
        /// The turn, from 1.
        turn: u32,
        /// The question, as it is stored.
        text: String,
        /// Whether it is part of a lesson, and costs no turn.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        lesson: bool,
        /// The replies that it takes.
        choices: Vec<Choice>,
    },
    /// Whether a guess is right.
    Guess {
        /// The turn, from 1.
        turn: u32,
        /// The guess.
        thing: Text,
        /// The guess as a question.
        text: String,
        /// The replies that it takes.
        choices: Vec<Choice>,
    },
    /// What the player was thinking of. A blank skips the lesson.
    Thing {
        /// The request.
        text: String,
        /// The replies that it takes, other than a thing.
        choices: Vec<Choice>,
    },
    /// Whether the player meant a known thing by the name that they typed.
    ///
    /// In JSON this is a `question` of the lesson, and the step's `meant` names the thing.
    #[serde(rename = "question")]
    #[schemars(skip)]
    DoYouMean {
        /// The turns that have been used.
        turn: u32,
        /// The known thing.
        #[serde(skip)]
        thing: Text,
        /// The question.
        text: String,
        /// Always true, since this costs no turn.
        lesson: bool,
        /// The replies that it takes.
        choices: Vec<Choice>,
    },
    /// A question that tells the player's thing from another.
    NewQuestion {
        /// The other thing.
        thing: Text,
        /// The request.
        text: String,
        /// The replies that it takes, other than a question.
        choices: Vec<Choice>,
    },
    /// The new question's answer for the player's thing.
    NewAnswer {
        /// The request.
        text: String,
        /// The replies that it takes.
        choices: Vec<Choice>,
    },
    /// Whether to start another round. A front end asks this itself, between rounds.
    Again {
        /// The request.
        text: String,
        /// The replies that it takes.
        choices: Vec<Choice>,
    },
}

impl Prompt {
    /// The prompt between two rounds.
    pub fn again() -> Self {
        let choices = vec![Choice::Answer(Answer::Yes), Choice::Answer(Answer::No)];
        Self::Again { text: "Play again?".into(), choices }
    }

    /// The words to show.
    pub fn text(&self) -> &str {
        self.parts().0
    }

    /// The replies that it takes, other than a thing or a question that has to be typed.
    pub fn choices(&self) -> &[Choice] {
        self.parts().1
    }

    /// The answers among its choices. There are none if it asks for a thing or a question.
    pub fn answers(&self) -> impl Iterator<Item = Answer> {
        self.choices().iter().filter_map(|choice| match choice {
            Choice::Answer(answer) => Some(*answer),
            _ => None,
        })
    }

    /// The known thing that [`Prompt::DoYouMean`] asks about.
    pub(super) fn meant(&self) -> Option<&Text> {
        if let Self::DoYouMean { thing, .. } = self { Some(thing) } else { None }
    }

    fn parts(&self) -> (&str, &[Choice]) {
        let (Self::Question { text, choices, .. }
        | Self::Guess { text, choices, .. }
        | Self::Thing { text, choices }
        | Self::NewQuestion { text, choices, .. }
        | Self::NewAnswer { text, choices }
        | Self::Again { text, choices }
        | Self::DoYouMean { text, choices, .. }) = self;
        (text, choices)
    }
}

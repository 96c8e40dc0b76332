//! What parlor says.

use schemars::JsonSchema;
use serde::Serialize;

use super::Mode;
use crate::{
    BadText, Text, counted,
    twenty::{
        Answer, MAX_TURNS, Winner,
        wording::{guess_question, with_article},
    },
};

pub(super) const BACK: &str = "back";
pub(super) const GO_ON: &str = "go on";

/// Whether a reply is these words, in any letter case and spacing, with or without a full stop.
pub(super) fn says(reply: &str, words: &str) -> bool {
    let reply = reply.trim_end_matches(['.', '!', ' ']);
    reply.split_whitespace().map(str::to_ascii_lowercase).eq(words.split(' '))
}

/// What parlor says before a round on a tree that is `about` this.
pub fn opening(about: &str) -> String {
    format!("Think of {about}, and I will try to guess it in twenty turns.")
}

/// What parlor says after the last round.
pub fn farewell(was_taught: bool) -> &'static str {
    match was_taught {
        true => "Thanks for playing. I will remember what you taught me.",
        false => "Thanks for playing.",
    }
}

/// What parlor is waiting to hear.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "prompt", rename_all = "snake_case")]
pub enum Prompt {
    /// An answer.
    Question {
        /// The turn, from 1.
        turn: u32,
        /// The question, as it is stored.
        text: String,
        /// Whether it only finds the place for a lesson, and costs no turn.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        lesson: bool,
    },
    /// Yes or no.
    Guess {
        /// The turn, from 1.
        turn: u32,
        /// The guess.
        thing: Text,
        /// The guess as a question.
        text: String,
    },
    /// What the player was thinking of. A blank skips the lesson.
    Thing {
        /// The request.
        text: String,
    },
    /// A question that tells the player's thing from another.
    NewQuestion {
        /// The other thing.
        thing: Text,
        /// The request.
        text: String,
    },
    /// Yes or no: the new question's answer for the player's thing.
    NewAnswer {
        /// The request.
        text: String,
    },
    /// Whether to start another round. A front end asks this itself, between rounds.
    Again {
        /// The request.
        text: String,
    },
}

impl Prompt {
    /// The prompt between two rounds.
    pub fn again() -> Self {
        Self::Again { text: "Play again?".into() }
    }

    /// The words to show.
    pub fn text(&self) -> &str {
        let (Self::Question { text, .. }
        | Self::Guess { text, .. }
        | Self::Thing { text }
        | Self::NewQuestion { text, .. }
        | Self::NewAnswer { text }
        | Self::Again { text }) = self;
        text
    }

    pub(super) fn guess(turn: u32, thing: &Text) -> Self {
        Self::Guess { turn, thing: thing.clone(), text: guess_question(thing) }
    }

    pub(super) fn thing() -> Self {
        Self::Thing { text: "I give up. What were you thinking of?".into() }
    }

    pub(super) fn new_question(thing: &str, beside: &Text) -> Self {
        let yours = with_article(thing);
        let mine = with_article(beside);
        let text = format!("What yes-or-no question tells {yours} from {mine}?");
        Self::NewQuestion { thing: beside.clone(), text }
    }

    pub(super) fn new_answer(thing: &str, question: &Text) -> Self {
        Self::NewAnswer { text: format!("And for {}: {question}", with_article(thing)) }
    }
}

pub(super) const NOTHING_TO_TAKE_BACK: &str = "There is nothing to take back.";
pub(super) const NOT_A_THING: &str = "I need the name of a thing.";
pub(super) const NOT_A_QUESTION: &str = "I need a question that can be answered with yes or no.";
pub(super) const CANNOT_GO_ON: &str = "I have nothing more to ask.";
pub(super) const TREE_CHANGED: &str = "Someone has just changed this part of the tree.";
pub(super) const FINDING_A_PLACE: &str = "That is new to me. Help me find its place.";
pub(super) const NOT_TAUGHT: &str = "You win, and you keep your secret.";

impl Mode {
    /// The replies that a question takes, in a sentence.
    pub fn how_to_answer(self) -> &'static str {
        match self {
            Self::Classic => "Answer yes or no, or say back.",
            Self::Forgiving => {
                "Answer yes, no, ? (don't know), p (probably) or pn (probably not), or say back."
            }
        }
    }
}

pub(super) fn out_of_turns() -> String {
    format!("That was {MAX_TURNS} turns, so you win. Let us play on, and I may learn something.")
}

pub(super) fn guessed_right(winner: Winner, turns: u32) -> String {
    match winner {
        Winner::Parlor => format!("I knew it! I win, in {}.", counted(turns, "turn")),
        Winner::Player if turns as usize <= MAX_TURNS => {
            "Got it at last, but I had given up. You win.".into()
        }
        Winner::Player => format!("Got it at last, but it took {turns} turns. You win."),
    }
}

pub(super) fn cannot_keep(cause: &BadText) -> String {
    format!("I cannot keep that: {cause}.")
}

pub(super) fn known_as(typed: &str, known: &str) -> String {
    format!("I know “{typed}” as {}.", with_article(known))
}

pub(super) fn already_asked(question: &str, answer: bool, beside: &str) -> String {
    let answer = Answer::from(answer);
    let beside = with_article(beside);
    format!(
        "You already said {answer} to “{question}”, and it is {answer} for {beside} too. \
         Try another question, or say back to change your answer."
    )
}

pub(super) fn already_guessed(thing: &str) -> String {
    format!("But I guessed {}, and you said no. Say back to take that back.", with_article(thing))
}

pub(super) fn already_known(thing: &str) -> String {
    format!("You win. I do know {}, and I have noted your answers.", with_article(thing))
}

pub(super) fn learned(thing: &str) -> String {
    format!("You win. Next time I will know {}.", with_article(thing))
}

pub(super) fn disagreement(thing: &str, question: &str, yours: Answer, taught: bool) -> String {
    let thing = with_article(thing);
    let theirs = Answer::from(taught);
    format!(
        "We disagree about {thing}: to “{question}” you said {yours}, and I was taught {theirs}."
    )
}

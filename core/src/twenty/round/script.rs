//! The words that parlor says in a round. Every front end shows these, so all of them play alike.

use super::Mode;
use crate::{
    BadText, counted,
    twenty::{Answer, MAX_TURNS, Winner, wording::with_article},
};

/// What parlor says before a round. `about` is what the tree holds, such as "an animal".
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

pub(super) const MOVED_ON: &str = "the round has moved on, so that reply was not taken";
pub(super) const WHAT_WAS_IT: &str = "I give up. What were you thinking of?";
pub(super) const NOTHING_TO_TAKE_BACK: &str = "There is nothing to take back.";
pub(super) const NOT_A_THING: &str = "I need the name of a thing.";
pub(super) const NOT_A_QUESTION: &str = "I need a question that can be answered with yes or no.";
pub(super) const CANNOT_GO_ON: &str = "I have nothing more to ask.";
pub(super) const TREE_CHANGED: &str = "Someone has just changed this part of the tree.";
pub(super) const FINDING_A_PLACE: &str = "That is new to me. Help me find its place.";
pub(super) const TAKES_NO_LESSONS: &str =
    "You win! This tree takes no lessons, but its owner can see what stumped it.";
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

pub(super) fn ask_for_question(thing: &str, beside: &str) -> String {
    format!("What yes-or-no question tells {} from {}?", with_article(thing), with_article(beside))
}

pub(super) fn ask_for_answer(thing: &str, question: &str) -> String {
    format!("And for {}: {question}", with_article(thing))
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

pub(super) fn ask_for_other_name(taken: &str) -> String {
    format!("Then what shall I call yours? Add what it is, as in “{taken} (the film)”.")
}

pub(super) fn already_asked(question: &str, answer: bool, beside: &str) -> String {
    let answer = Answer::from(answer);
    let beside = with_article(beside);
    format!(
        "You already said {answer} to “{question}”, and it is {answer} for {beside} too. \
         Try another question, or take your answer back."
    )
}

pub(super) fn already_guessed(thing: &str) -> String {
    format!(
        "But I guessed {}, and you said no. You can take that back. If yours is different, add \
         what it is, as in “{thing} (the film)”.",
        with_article(thing)
    )
}

pub(super) fn already_known(thing: &str) -> String {
    format!("You win. I do know {}, and I have noted your answers.", with_article(thing))
}

pub(super) fn not_believed(thing: &str) -> String {
    format!(
        "You win. But those answers are so unlike {} that I will not learn from them.",
        with_article(thing)
    )
}

pub(super) const UPGRADED: &str =
    "I have a new deck, and have kept all that I was taught. An undo brings back the old one.";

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

//! What a player can reply to a prompt.
//!
//! The rules see only a [`Choice`]. A front end with buttons and fields sends one directly. One
//! that reads lines sends the line, which is turned into a choice here.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Mode, stage::Stage};
use crate::{fold_case, twenty::Answer};

/// Words that say that the player has nothing to tell.
const SHRUGS: &str = "dunno duno donno idk idc dk know no not dont cant forgot forget forgotten \
    unsure nothing none whatever nevermind nvm pass skip shrug nope nah um umm uh er erm hm hmm \
    huh meh ok okay yes yeah lol";
/// Words that may stand beside those, as in "I really have no idea, sorry".
const AROUND_SHRUGS: &str = "i im ive am do did didnt have havent can really sure idea clue sorry \
    remember care tell telling saying you it was what a the to want mind never";

/// A reply whose meaning is settled: `Thing("back")` names a thing, and `Back` takes a reply back.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Choice {
    /// Takes the last reply back.
    Back,
    /// Gives parlor ten more turns, after it has given up.
    GoOn,
    /// Ends the round without telling what the thing was.
    KeepSecret,
    /// Tells what the thing was.
    Thing(String),
    /// Offers a question that tells the player's thing from another.
    Question(String),
    /// Answers a question or a guess.
    #[serde(untagged)]
    Answer(Answer),
}

/// A reply as a front end passes it on.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Said {
    /// A line that the player typed, such as `y`, `back` or `It was a cat`.
    Line(String),
    /// A button that they pressed, or a field that they filled in.
    Choice(Choice),
}

impl From<Choice> for Said {
    fn from(choice: Choice) -> Self {
        Self::Choice(choice)
    }
}

impl Choice {
    /// What a typed line means at this stage of a round, if anything.
    ///
    /// The line `back` always takes a reply back. To name that thing, a player types `a back`.
    pub(super) fn read(line: &str, stage: &Stage, mode: Mode) -> Option<Self> {
        match stage {
            _ if is_back(line) => Some(Self::Back),
            Stage::Reveal if is_go_on(line) => Some(Self::GoOn),
            Stage::Reveal => Some(Self::Thing(line.into())),
            Stage::Propose(_) => Some(Self::Question(line.into())),
            // To a script, "Do you mean …?" looks like any other question, so in a forgiving round
            // it may get an unsure answer.
            Stage::DoYouMean(_) if mode == Mode::Forgiving => {
                let is_meant = Answer::parse(line)?.leaning() == Some(true);
                Some(Self::Answer(is_meant.into()))
            }
            _ => Answer::parse(line).map(Self::Answer),
        }
    }
}

/// Whether `text` is a reply that was typed in the place of a thing's name.
///
/// `back` and `p` are replies too, but they are also things that someone may think of.
pub(super) fn is_no_thing(text: &str) -> bool {
    matches!(Answer::parse(text), Some(Answer::Yes | Answer::No))
        || is_go_on(text)
        || is_shrug(text)
}

/// Whether `text` is a reply that was typed in the place of a question.
pub(super) fn is_no_question(text: &str) -> bool {
    Answer::parse(text).is_some() || is_back(text) || is_shrug(text)
}

/// Whether `text` is "dunno", "not sure", "???" or the like.
fn is_shrug(text: &str) -> bool {
    let text = fold_case(text).replace('\'', "");
    let words = text.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
    let is_in = |list: &str, word: &str| list.split(' ').any(|it| it == word);
    let mut telling = words.clone().filter(|word| !is_in(AROUND_SHRUGS, word)).peekable();
    words.count() == 0 || (telling.peek().is_some() && telling.all(|word| is_in(SHRUGS, word)))
}

fn is_back(line: &str) -> bool {
    says(line, "back")
}

fn is_go_on(line: &str) -> bool {
    says(line, "go on")
}

/// Whether a line is these words, in any letter case and spacing, with or without a full stop.
fn says(line: &str, words: &str) -> bool {
    let line = line.trim_end_matches(['.', '!', ' ']);
    line.split_whitespace().map(str::to_ascii_lowercase).eq(words.split(' '))
}

//! The files in `data/things/ask`, with which parlor understands a player's own questions.
//!
//! Each line has the form `left: right`. What the two sides mean is for `ask` to say. This module
//! only finds the things and questions that they name.

use super::{
    catalogue::CATALOGUE,
    source::{Line, Mistake, Source},
};
use crate::Text;

/// One line of such a file.
#[derive(Clone, Copy)]
pub struct Entry {
    line: Line<'static>,
    pub left: &'static str,
    pub right: &'static str,
}

/// The lines of the file with this name.
pub fn read(file: &str) -> Vec<Entry> {
    let entry = |line: Line<'static>| {
        let (left, right) = expect_sound(line.sides());
        Entry { line, left, right }
    };
    Source::shipped(&format!("ask/{file}")).iter().flat_map(Source::lines).map(entry).collect()
}

/// All the deck's questions.
pub fn questions() -> impl Iterator<Item = &'static Text> {
    CATALOGUE.questions.iter().map(|question| &question.text)
}

/// Every name and other name of the deck's things.
pub fn names() -> impl Iterator<Item = &'static Text> {
    CATALOGUE.things.iter().flat_map(|thing| thing.other_names.iter().chain([&thing.name]))
}

impl Entry {
    /// The question with this tag.
    pub fn question(self, tag: &str) -> &'static Text {
        &CATALOGUE.questions[expect_sound(CATALOGUE.question(self.line, tag))].text
    }

    /// The thing with this name, or the things of the group if it is written as `[group]`.
    pub fn things(self, item: &str) -> impl Iterator<Item = &'static Text> + use<> {
        let places = match item.strip_prefix('[').and_then(|it| it.strip_suffix(']')) {
            Some(group) => CATALOGUE.group(self.line, group),
            None => CATALOGUE.thing(self.line, item).map(|place| place..place + 1),
        };
        CATALOGUE.things[expect_sound(places)].iter().map(|thing| &thing.name)
    }
}

fn expect_sound<T>(read: Result<T, Mistake>) -> T {
    read.unwrap_or_else(|mistake| panic!("{mistake}"))
}

//! The deck: the table of things and questions that ships with parlor, and the trees `things` and
//! `animals` that are grown from it.
//!
//! Its text files in `data/things` are built into the binary, and parsed when first needed. The
//! *catalogue* lists the things and the questions. Three *passes* each answer every question about
//! every thing, and count as three voters.
//!
//! The files are part of the program, so a mistake in them is a panic, which fails the tests.

pub(super) mod articles;
pub(super) mod asking;
mod catalogue;
pub(super) mod entries;
pub(super) mod other_names;
mod pass;
mod source;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

pub(super) use self::catalogue::Popularity;
use self::{
    catalogue::CATALOGUE,
    pass::{Pass, read_by_question, read_by_thing},
    source::Source,
};
use super::{
    formats::{Format, read_tree},
    outline::Outline,
    packed::PackedTables,
};
use crate::Text;

static PASSES: LazyLock<[Pass; 3]> = LazyLock::new(|| {
    let by_thing = |folder| read_by_thing(&CATALOGUE, &Source::shipped(folder));
    let by_question = read_by_question(&CATALOGUE, &Source::shipped("by-question"));
    let passes = [by_thing("by-thing"), by_question, by_thing("by-feel")];
    passes.map(|pass| pass.unwrap_or_else(|mistake| panic!("{mistake}")))
});

/// A shipped tree, with all that is copied into the log when it is first used.
#[derive(Clone)]
pub(super) struct Deck {
    /// What the player is to think of.
    pub about: Text,
    pub outline: Outline,
    /// A table for each pass.
    pub tables: PackedTables,
}

/// Which part of the deck a shipped tree has.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Things,
    Animals,
}

impl Part {
    /// The part that ships as the tree of this name.
    pub fn named(tree: &str) -> Option<Self> {
        match tree {
            "things" => Some(Self::Things),
            "animals" => Some(Self::Animals),
            _ => None,
        }
    }

    pub fn deck(self) -> &'static Deck {
        match self {
            Self::Things => things(),
            Self::Animals => animals(),
        }
    }

    /// The indices of its things in the catalogue. They are known without reading the passes.
    pub fn things(self) -> Vec<usize> {
        let has =
            |&thing: &usize| matches!(self, Self::Things) || CATALOGUE.things[thing].is_animal;
        (0..CATALOGUE.things.len()).filter(has).collect()
    }
}

/// The whole deck.
pub(super) fn things() -> &'static Deck {
    static DECK: LazyLock<Deck> = LazyLock::new(|| {
        let things = Part::Things.things();
        let questions = Vec::from_iter(0..CATALOGUE.questions.len());
        Deck::of("something", include_str!("../../../data/trees/things.txt"), &things, &questions)
    });
    &DECK
}

/// The things in the groups marked `animal`, with only the questions that tell some of them apart.
pub(super) fn animals() -> &'static Deck {
    static DECK: LazyLock<Deck> = LazyLock::new(|| {
        let things = Part::Animals.things();
        let splits = |&question: &usize| {
            let is_said = |yes| things.iter().any(|&thing| has_majority(yes, thing, question));
            is_said(true) && is_said(false)
        };
        let questions = Vec::from_iter((0..CATALOGUE.questions.len()).filter(splits));
        Deck::of("an animal", include_str!("../../../data/trees/animals.txt"), &things, &questions)
    });
    &DECK
}

/// How often players pick one of the deck's things. `name` is as a tree holds it.
pub(super) fn popularity(name: &str) -> Popularity {
    let place = CATALOGUE.find(name.strip_prefix("the ").unwrap_or(name));
    place.map_or(Popularity::Usual, |place| CATALOGUE.things[place].popularity)
}

fn has_majority(yes: bool, thing: usize, question: usize) -> bool {
    2 * PASSES.iter().filter(|pass| pass[question][thing] == Some(yes)).count() > PASSES.len()
}

impl Deck {
    /// The part of the deck with the things and questions at these indices of the catalogue.
    ///
    /// `tree` is their decision tree in the `qa-line` format. A test grows it and keeps the
    /// committed file current, because growing it here would take a quarter of a first launch.
    fn of(about: &str, tree: &str, things: &[usize], questions: &[usize]) -> Self {
        let outline = read_tree(tree, Some(Format::QaLine));
        Self {
            about: about.parse().expect("it is a plain phrase"),
            outline: outline.expect("a test wrote it"),
            tables: pack(things, questions),
        }
    }
}

fn pack(things: &[usize], questions: &[usize]) -> PackedTables {
    let names = things.iter().map(|&thing| CATALOGUE.things[thing].name.clone());
    let texts = questions.iter().map(|&question| CATALOGUE.questions[question].text.clone());
    let mut tables = PackedTables::new(names.collect(), texts.collect());
    for pass in PASSES.iter() {
        tables.push(|thing, question| pass[questions[question]][things[thing]]);
    }
    tables
}

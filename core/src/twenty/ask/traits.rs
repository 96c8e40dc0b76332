//! What holds for some of the deck's things, but has no question in the deck, such as having a hump.
//!
//! Each trait is a list of things. They are too rare to help the guesser, but players ask for them.

use std::{collections::HashMap, sync::LazyLock};

use super::Verdict;
use crate::twenty::{
    Knowledge,
    deck::entries::{self, Entry},
    knowledge::ThingId,
    wording::thing_key,
};

/// The answers of the things that a trait's line mentions, by their keys.
#[derive(Debug, PartialEq)]
pub(super) struct Trait(HashMap<String, Verdict>);

static TRAITS: LazyLock<HashMap<&str, Trait>> = LazyLock::new(|| {
    entries::read("traits.txt").into_iter().map(|entry| (entry.left, Trait::read(entry))).collect()
});

impl Trait {
    pub fn tagged(tag: &str) -> Option<&'static Self> {
        TRAITS.get(tag)
    }

    /// Reads a list such as `[pets], -ferret, ~mole`. A later mention overrides an earlier one.
    fn read(entry: Entry) -> Self {
        let answers = entry.right.split(", ").flat_map(|item| {
            let (item, verdict) = match item.split_at_checked(1) {
                Some(("~", rest)) => (rest, Verdict::Sometimes),
                Some(("-", rest)) => (rest, Verdict::No),
                _ => (item, Verdict::Yes),
            };
            entry.things(item).map(move |name| (thing_key(name), verdict))
        });
        Self(answers.collect())
    }

    /// No list can mention a thing that a player taught, so that gets neither yes nor no.
    pub fn verdict(&self, knowledge: &Knowledge, thing: ThingId) -> Verdict {
        let unlisted = if knowledge.is_in_deck(thing) { Verdict::No } else { Verdict::Sometimes };
        self.0.get(&thing_key(knowledge.thing_text(thing))).copied().unwrap_or(unlisted)
    }
}

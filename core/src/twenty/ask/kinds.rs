//! What is a kind of what among the deck's things, so that "Is it a dog?" gets yes for a poodle.
//!
//! Kinds that the deck has a question for, such as animals and birds, are not listed.

use std::{
    collections::{HashMap, HashSet},
    sync::LazyLock,
};

use crate::twenty::{
    Knowledge,
    deck::entries::{self, Entry},
    knowledge::ThingId,
    names::letters,
    wording::thing_key,
};

/// The lines of the file, by the letters of each name on their left.
static KINDS: LazyLock<HashMap<String, Entry>> = LazyLock::new(|| {
    let keyed = |entry: Entry| entry.left.split(", ").map(move |name| (key(name), entry));
    entries::read("kinds.txt").into_iter().flat_map(keyed).collect()
});

fn key(name: &str) -> String {
    letters(&thing_key(name))
}

/// Every name of a kind.
pub(super) fn names() -> impl Iterator<Item = &'static str> {
    KINDS.values().flat_map(|entry| entry.left.split(", "))
}

/// The usual name of the kind that is called this, if there is one.
pub(super) fn usual_name(name: &str) -> Option<&'static str> {
    KINDS.get(&key(name))?.left.split(", ").next()
}

/// The things that are a kind of this, directly or through another kind.
pub(super) fn members(knowledge: &Knowledge, kind: &str) -> HashSet<ThingId> {
    let mut found = HashSet::new();
    let Some(entry) = KINDS.get(&key(kind)).filter(|_| knowledge.has_deck()) else { return found };
    for item in entry.right.split(", ") {
        if usual_name(item) == Some(item) {
            found.extend(members(knowledge, item));
            found.extend(knowledge.find_thing(item));
        } else {
            found.extend(entry.things(item).filter_map(|name| knowledge.find_thing(name)));
        }
    }
    found
}

//! The synonyms of the deck's things, such as "stag" for "deer", looked up in either direction.

use std::{collections::HashMap, sync::LazyLock};

use super::catalogue::CATALOGUE;
use crate::{Text, fold_case};

#[derive(Default)]
struct Names {
    others: HashMap<String, Vec<&'static str>>,
    usual: HashMap<String, &'static str>,
}

static NAMES: LazyLock<Names> = LazyLock::new(|| {
    let mut names = Names::default();
    for thing in CATALOGUE.things.iter().filter(|thing| !thing.other_names.is_empty()) {
        let others = Vec::from_iter(thing.other_names.iter().map(Text::as_str));
        names.usual.extend(others.iter().map(|other| (fold_case(other), thing.bare_name())));
        names.others.insert(fold_case(thing.bare_name()), others);
    }
    names
});

/// The synonyms of a thing. `name` must be case-folded, and have no article.
pub fn of(name: &str) -> &'static [&'static str] {
    NAMES.others.get(name).map_or(&[], Vec::as_slice)
}

/// The deck's name for the thing that has this synonym. `other` must be case-folded, and have no
/// article.
pub fn usual_name(other: &str) -> Option<&'static str> {
    NAMES.usual.get(other).copied()
}

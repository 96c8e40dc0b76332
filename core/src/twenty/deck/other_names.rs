//! The other names of the deck's things.

use std::{collections::HashMap, sync::LazyLock};

use super::articles::{THINGS, without};
use crate::fold_case;

#[derive(Default)]
struct Names {
    others: HashMap<String, Vec<&'static str>>,
    usual: HashMap<String, &'static str>,
}

static NAMES: LazyLock<Names> = LazyLock::new(|| {
    let mut names = Names::default();
    let lines = THINGS.lines().filter(|line| !line.starts_with('#'));
    for (spoken, others) in lines.filter_map(|line| line.split_once('=')) {
        let name = without(&["a ", "an ", "the "], spoken.trim());
        let others = Vec::from_iter(others.split(',').map(str::trim));
        names.usual.extend(others.iter().map(|other| (fold_case(other), name)));
        names.others.insert(fold_case(name), others);
    }
    names
});

/// The other names of a thing, which is given case-folded and without its article.
pub fn of(name: &str) -> &'static [&'static str] {
    NAMES.others.get(name).map_or(&[], Vec::as_slice)
}

/// What the deck calls the thing with this other name, which is given in the same way.
pub fn usual_name(other: &str) -> Option<&'static str> {
    NAMES.usual.get(other).copied()
}

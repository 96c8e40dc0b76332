//! How big each of the deck's things is, as a step on a scale from a speck to the universe.

use std::{collections::HashMap, sync::LazyLock};

use crate::twenty::{deck::entries, wording::thing_key};

/// A step of the scale. Things on one step are about the same size.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Size(usize);

static SIZES: LazyLock<HashMap<String, Size>> = LazyLock::new(|| {
    let steps = entries::read("sizes.txt").into_iter().enumerate();
    let mut items = Vec::from_iter(steps.flat_map(|(step, entry)| {
        entry.right.split(", ").map(move |item| (item, entry, Size(step)))
    }));
    // Groups go first, so that a thing's own mention overrides its group's.
    items.sort_by_key(|(item, ..)| !item.starts_with('['));
    let sized = |(item, entry, size): (_, entries::Entry, _)| {
        entry.things(item).map(move |name| (thing_key(name), size))
    };
    items.into_iter().flat_map(sized).collect()
});

/// The size of the thing with this key. An idea or a material has none.
pub(super) fn of(key: &str) -> Option<Size> {
    SIZES.get(key).copied()
}

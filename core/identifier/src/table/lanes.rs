//! Which word list has which lane.

use std::ops::Range;

use crate::letters;

/// How many lanes there are.
pub const LANES: usize = 96;
/// The last lane has no list. It knows only how common each letter is, so it suits gibberish best.
pub const GIBBERISH: usize = LANES - 1;
/// The lists in Latin script come first.
pub const LATIN_LANES: usize = 62;

/// The names of the lists in `data`, by script. Some are guards, which are never named, and run
/// beside the others only to show that a text is in none of them. A guard is one language (`und-`)
/// or a pool of several (`mul-`).
const BY_SCRIPT: [&str; 16] = [
    "af az ca cs cy da de en eo es et eu fi fil fr ga hu id is it la lg lt lv mi ms nb nl nn pl pt \
     ro sh sk sl sn so sq st sv sw tn tr ts vi xh yo zu mul-Latn und-ast mul-ceb und-fo mul-fy \
     und-gd und-gl mul-jv mul-mt und-nso und-oc mul-rw mul-sc mul-uz",
    "be bg kk mk mn ru sh-Cyrl uk mul-Cyrl mul-ky",
    "ar fa ur mul-Arab",
    "hi mr mul-Deva und-ne",
    "bn und-as",
    "he und-yi",
    "ja zh",
    "el",
    "gu",
    "hy",
    "ka",
    "ko",
    "pa",
    "ta",
    "te",
    "th",
];

/// How many places a bank has. At a byte each, they fill one line of the processor's cache.
pub const BANK: usize = 64;

/// A word can be only in the Latin lanes or only in the others. Each of these banks has a place
/// for each of its lanes, and its last place for [`GIBBERISH`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bank {
    Latin,
    Others,
}

impl Bank {
    pub fn of(word: &str) -> Self {
        if letters::is_latin(word) { Self::Latin } else { Self::Others }
    }

    pub fn lanes(self) -> Range<usize> {
        if self == Self::Latin { 0..LATIN_LANES } else { LATIN_LANES..GIBBERISH }
    }

    /// From its places to all lanes.
    #[inline]
    pub fn spread(self, places: &[i16; BANK], elsewhere: i16) -> [i16; LANES] {
        let mut lanes = [elsewhere; LANES];
        lanes[self.lanes()].copy_from_slice(&places[..self.lanes().len()]);
        lanes[GIBBERISH] = places[BANK - 1];
        lanes
    }
}

/// A lane that has a list.
#[derive(Clone, Copy)]
pub struct Lane {
    /// The name of its file.
    pub list: &'static str,
    /// The same for the lanes of one script.
    pub script: usize,
}

impl Lane {
    /// The code of its language, or `None` for a guard.
    pub fn code(self) -> Option<&'static str> {
        self.list.split('-').next().filter(|&code| code != "und" && code != "mul")
    }

    /// Whether it is a guard of several languages.
    pub fn is_pool(self) -> bool {
        self.list.starts_with("mul-")
    }
}

/// Every lane before [`GIBBERISH`], in order.
pub fn listed() -> impl Iterator<Item = Lane> {
    let lanes = |(script, lists): (usize, &'static str)| {
        lists.split(' ').map(move |list| Lane { list, script })
    };
    BY_SCRIPT.into_iter().enumerate().flat_map(lanes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_constants_fit_the_lists() {
        assert_eq!(listed().count(), GIBBERISH);
        assert_eq!(listed().filter(|lane| lane.script == 0).count(), LATIN_LANES);
    }
}

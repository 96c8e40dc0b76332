//! Which word list has which *lane*, or position in every vector of scores.
//!
//! Most lanes are a language in one script. The others are *guards*: they are never the answer, and
//! are scored only so that a text in a language that does not ship gets no answer instead of a
//! wrong one.

use std::ops::Range;

use crate::letters;

/// The length of every vector of scores, which has one *lane* for each language or guard. It is a
/// whole number of SIMD vectors, so the last few lanes are unused.
pub const LANES: usize = 104;
/// How many lanes a [`Bank`] has. At a byte each, they fill one cache line.
pub const BANK: usize = 64;
/// The lane that catches gibberish. It has no word list, and knows only how common each letter is.
/// The lanes of the Latin script come before it, and those of the other scripts after it.
pub const GIBBERISH: usize = BANK - 1;
/// The lanes up to here are used.
const USED: usize = 98;
pub const ENGLISH: usize = 7;

/// The lanes in order, under the ISO 15924 codes of their scripts. Each is named after its list in
/// `data`. A guard is one language (`und-`) or a pool of several (`mul-`), and `+` joins two lists
/// in one lane.
const BY_SCRIPT: [(&str, &str); 19] = [
    (
        "Latn",
        "af az ca cs cy da de en eo es et eu fi fil fr ga hu id is it la lg lt lv mi ms nb nl nn \
         pl pt ro sh sk sl sn so sq st sv sw tn tr ts vi xh yo zu \
         ar-Latn el-Latn hi-Latn ja-Latn ru-Latn und-ast und-fo und-gd und-gl und-nso und-oc \
         mul-Latn+mul-mt mul-ceb+mul-jv mul-fy+mul-uz mul-rw+mul-sc",
    ),
    ("Zyyy", "mul-gibberish"),
    ("Cyrl", "be bg kk mk mn ru sh-Cyrl uk mul-Cyrl mul-ky"),
    ("Arab", "ar fa ur mul-Arab"),
    ("Deva", "hi mr mul-Deva und-ne"),
    ("Beng", "bn und-as"),
    ("Hebr", "he und-yi"),
    ("Jpan", "ja"),
    ("Hans", "zh"),
    ("Hant", "zh-Hant"),
    ("Grek", "el"),
    ("Gujr", "gu"),
    ("Armn", "hy"),
    ("Geor", "ka"),
    ("Kore", "ko"),
    ("Guru", "pa"),
    ("Taml", "ta"),
    ("Telu", "te"),
    ("Thai", "th"),
];

/// The lanes whose chains are merged and walked together. A word is scored in one bank only: that
/// of the Latin script, or that of all the others. The last place of both is for [`GIBBERISH`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bank {
    Latin,
    Others,
}

impl Bank {
    pub fn of(word: &str) -> Self {
        if letters::is_latin(word) { Self::Latin } else { Self::Others }
    }

    /// The bank's lanes that have a word list, which is all but `GIBBERISH`.
    pub fn lanes(self) -> Range<usize> {
        if self == Self::Latin { 0..GIBBERISH } else { BANK..USED }
    }

    /// Widens `places`, which has a number for each lane of this bank, to all the lanes. Those
    /// outside the bank get `elsewhere`.
    #[inline]
    pub fn spread(self, places: &[i16; BANK], elsewhere: i16) -> [i16; LANES] {
        let mut lanes = [elsewhere; LANES];
        lanes[self.lanes()].copy_from_slice(&places[..self.lanes().len()]);
        lanes[GIBBERISH] = places[BANK - 1];
        lanes
    }
}

#[derive(Clone, Copy)]
pub struct Lane {
    /// The name of its word list, or of several joined by `+`.
    pub list: &'static str,
    /// The ISO 15924 code of its script.
    pub script: &'static str,
}

impl Lane {
    /// The code of its language, or `None` for a guard, which stands for languages that do not
    /// ship.
    pub fn code(self) -> Option<&'static str> {
        self.list.split('-').next().filter(|&code| code != "und" && code != "mul")
    }

    /// Whether the lane pools several languages that do not ship.
    pub fn is_pool(self) -> bool {
        self.list.starts_with("mul-")
    }

    /// Whether it is a language of another script, typed in Latin letters.
    pub fn is_romanised(self) -> bool {
        self.code().is_some() && self.list.ends_with("-Latn")
    }

    /// Whether a word can be in the scripts of both lanes, as Chinese characters are in Japanese.
    pub fn shares_letters_with(self, other: Self) -> bool {
        let has_han = |lane: Self| matches!(lane.script, "Jpan" | "Hans" | "Hant");
        self.script == other.script || (has_han(self) && has_han(other))
    }
}

/// Every lane that is used, in order.
pub fn all() -> impl Iterator<Item = Lane> {
    BY_SCRIPT
        .into_iter()
        .flat_map(|(script, lists)| lists.split(' ').map(move |list| Lane { list, script }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_constants_fit_the_lists() {
        let lists = Vec::from_iter(all().map(|lane| lane.list));
        assert_eq!(lists.len(), USED);
        assert_eq!([lists[ENGLISH], lists[GIBBERISH]], ["en", "mul-gibberish"]);
    }
}

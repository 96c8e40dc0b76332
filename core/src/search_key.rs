//! The one rule by which texts are searched, so that a search of a tree or of the games finds the
//! same wherever it is typed.

use unicode_normalization::{UnicodeNormalization, char::canonical_combining_class};

use crate::fold_case;

/// A text as a search compares it: without letter case, accents, extra spaces or a closing
/// question mark. So "cafe" finds "Café", and "strauss" finds "Strauß".
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SearchKey(String);

impl SearchKey {
    /// The key of a text, or of what was typed into a search.
    pub fn of(text: &str) -> Self {
        let words = Vec::from_iter(text.trim_end_matches(['?', ' ']).split_whitespace());
        let folded = fold_case(&words.join(" "));
        if folded.is_ascii() {
            return Self(folded);
        }
        let plain = folded.nfd().filter(|&letter| !is_accent(letter)).map(without_stroke);
        Self(plain.nfc().collect())
    }

    /// Whether a search for `wanted` finds this text. An empty search finds nothing.
    pub fn holds(&self, wanted: &Self) -> bool {
        !wanted.0.is_empty() && self.0.contains(&wanted.0)
    }
}

/// Whether this is a mark that people often leave out when they type: an accent, or a vowel point
/// of Hebrew or Arabic. The vowel signs of Hindi and Thai are needed to spell a word, so they stay.
fn is_accent(mark: char) -> bool {
    const VOWEL_POINTS: std::ops::RangeInclusive<u8> = 10..=35;
    const FIRST_CLASS_OF_ACCENTS: u8 = 200;
    let class = canonical_combining_class(mark);
    VOWEL_POINTS.contains(&class) || class >= FIRST_CLASS_OF_ACCENTS
}

/// Unicode does not split a stroke from its letter, as it does an accent.
fn without_stroke(letter: char) -> char {
    match letter {
        'đ' => 'd',
        'ħ' => 'h',
        'ł' => 'l',
        'ø' => 'o',
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn finds(search: &str, text: &str) -> bool {
        SearchKey::of(text).holds(&SearchKey::of(search))
    }

    #[test]
    fn case_accents_and_spacing_do_not_count() {
        for (search, text) in [
            ("cafe", "Café au lait"),
            ("CAFÉ", "cafe"),
            ("café", "cafe\u{301}"),
            ("strauss", "Strauß"),
            ("lodz", "Łódź"),
            ("pho", "phở"),
            ("αθηνα", "Αθήνα"),
            ("كتب", "كَتَبَ"),
            (" it  fly? ", "Can it fly high?"),
        ] {
            assert!(finds(search, text), "{search} in {text}");
        }
    }

    #[test]
    fn marks_that_spell_another_word_count() {
        for (search, text) in [("कल", "काल"), ("かき", "かぎ"), ("하", "한"), ("", "cat")]
        {
            assert!(!finds(search, text), "{search} in {text}");
        }
    }
}

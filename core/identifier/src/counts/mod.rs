//! What is kept of a lesson: how often each *gram*, or sequence of up to six letters, came in it.
//! The text itself is never stored.

mod packing;
mod redaction;
mod serial;

use std::{fmt, sync::Arc};

pub use packing::BadCounts;

use crate::gram::Gram;

/// Sorted n-gram counts, with the longest n and the version of the rules that normalised the text.
/// Cheap to clone.
///
/// Each letter of each word, and each word's end, is counted once, under the longest n-gram kept
/// for it. Every shorter count, the first-order chain included, is a sum of those.
///
/// The counts stay packed until they are needed. Any that are malformed may
/// read as empty.
#[derive(Clone, PartialEq, Eq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(with = "serial::Readable"))]
pub struct Counts(Arc<[u8]>);

impl Counts {
    /// A language taught from fewer words than this often loses to a shipped one on its own text.
    pub const WORDS_TO_COMPETE: u64 = 10_000;

    /// The counts of all the lessons' texts together.
    pub fn sum(lessons: &[Self]) -> Self {
        match lessons {
            [only] => only.clone(),
            _ => Self::from_grams(lessons.iter().flat_map(Self::grams).collect()),
        }
    }

    /// How many words were counted.
    pub fn words(&self) -> u64 {
        packing::Header::read(&self.0).map_or(0, |(header, _)| header.words)
    }

    /// Checks that these are, byte for byte, counts that this release could have written.
    pub fn validate(&self) -> Result<(), BadCounts> {
        let grams = packing::unpack(&self.0)?;
        let sound = grams.iter().all(|(gram, _)| gram.is_countable());
        if sound && packing::pack(&grams) == *self.0 { Ok(()) } else { Err(BadCounts::Damaged) }
    }

    /// The counts as if the words that spell `secret` had never been read.
    pub fn without(&self, secret: &str) -> Self {
        redaction::without(self.grams(), secret).map_or_else(|| self.clone(), Self::from_grams)
    }

    /// Takes grams in any order, and adds up those that repeat.
    pub(crate) fn from_grams(mut grams: Vec<(Gram, u64)>) -> Self {
        Gram::merge(&mut grams, u64::saturating_add);
        Self(packing::pack(&grams).into())
    }

    fn from_bytes(bytes: &[u8]) -> Self {
        Self(bytes.into())
    }

    fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub(crate) fn grams(&self) -> Vec<(Gram, u64)> {
        packing::unpack(&self.0).unwrap_or_default()
    }
}

impl fmt::Debug for Counts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Counts({} words in {} bytes)", self.words(), self.0.len())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::counter::counts_of;

    #[test]
    fn lessons_add_up() {
        let sum = Counts::sum(&[counts_of("added bee"), counts_of("Cab, dad. Bee")]);
        assert_eq!(sum, counts_of("added bee bee cab dad"));
        assert_eq!(sum.words(), 5);
    }

    #[test]
    fn both_stored_forms_are_pinned() {
        let counts = counts_of("ab ab é");
        let json = r#"{"order":6,"folding":1,"grams":{"^a":2,"^ab":2,"^ab$":2,"^é":1,"^é$":1}}"#;
        let bytes = b"\x1c\x01\x06\x03\x05\x02\x11\x12\x12\x13\x0c^a\xC3\xA9ab\xC3\xA9$ab$\x05\x02\x01\x02\x01\x02";
        assert_eq!(serde_json::to_string(&counts).unwrap(), json);
        assert_eq!(serde_json::from_str::<Counts>(json).unwrap(), counts);
        let stored = postcard::to_stdvec(&counts).unwrap();
        assert_eq!(stored, bytes);
        assert_eq!(postcard::from_bytes::<Counts>(&stored).unwrap(), counts);
    }

    #[test]
    fn json_that_no_text_gives_is_refused() {
        for (order, grams) in [(7, r#""ab":1"#), (6, r#""ab":0"#), (6, r#""a\u001b":1"#)] {
            let json = format!(r#"{{"order":{order},"folding":1,"grams":{{{grams}}}}}"#);
            assert!(serde_json::from_str::<Counts>(&json).is_err(), "{json}");
        }
    }

    proptest! {
        #[test]
        fn damage_is_refused_or_gives_other_sound_counts(at in 0..60usize, byte: u8, cut in 0..200usize) {
            let mut bytes = counts_of("added bee cab dad été").bytes().to_vec();
            bytes[at] = byte;
            bytes.truncate(cut);
            let counts = Counts::from_bytes(&bytes);
            counts.without("bee");
            if counts.validate().is_ok() {
                let json = serde_json::to_string(&counts).unwrap();
                prop_assert_eq!(serde_json::from_str::<Counts>(&json).unwrap(), counts);
            }
        }
    }
}

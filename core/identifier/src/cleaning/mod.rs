//! Overwriting with spaces the parts of a text that are not its writer's words.
//!
//! Every word that is left keeps its place, so byte ranges in a cleaned text hold for the original.

mod asides;
mod ids;
pub mod noise;
mod repeats;

use std::{borrow::Cow, ops::Range};

use crate::letters;

/// `text` without its [noise], its repeated fields, and its code, quotations and signature. Those
/// last three are kept if the text has nothing else.
#[inline]
pub fn own_words(text: &str) -> Cow<'_, str> {
    match memchr::memchr3(b'\n', b'`', b'<', text.trim_ascii_end().as_bytes()) {
        None => noise::blanked(text),
        Some(_) => of_structured(text),
    }
}

fn of_structured(text: &str) -> Cow<'_, str> {
    let without_asides = blanked(text.into(), &asides::find(text));
    let own = match without_asides {
        Cow::Owned(rest) => Some(noise::blanked(&rest).into_owned()),
        Cow::Borrowed(_) => None,
    };
    let has_words = |own: &String| letters::next_word(own, 0, &mut String::new()).is_some();
    let own = own.filter(has_words).map_or_else(|| noise::blanked(text), Cow::Owned);
    let repeats = repeats::find(&own);
    blanked(own, &repeats)
}

pub fn has_lines(text: &str) -> bool {
    memchr::memchr(b'\n', text.trim_ascii().as_bytes()).is_some()
}

/// `text` with spaces in place of some ranges, which may overlap.
fn blanked<'a>(text: Cow<'a, str>, ranges: &[Range<usize>]) -> Cow<'a, str> {
    if ranges.is_empty() {
        return text;
    }
    let mut bytes = text.into_owned().into_bytes();
    ranges.iter().for_each(|range| bytes[range.clone()].fill(b' '));
    String::from_utf8(bytes).expect("the ranges hold whole characters").into()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[track_caller]
    pub fn check(cases: &[(&str, &str)]) {
        for (text, wanted) in cases {
            let mut words = Vec::new();
            let keep = |_, word: &str| words.push(word.to_owned());
            letters::for_each_word(&own_words(text), &mut String::new(), keep);
            assert_eq!(words.join(" "), *wanted, "{text}");
        }
    }

    #[test]
    fn marks_that_lead_nowhere_take_linear_time() {
        for unit in
            ["`", " `a ", "``` ", "<pre>", "\n", "a:\n", ">\n", "a1", "a_", "/", "a/", "1a-"]
        {
            assert_eq!(own_words(&unit.repeat(300_000)).len(), 300_000 * unit.len());
        }
    }

    proptest! {
        #[test]
        fn every_byte_keeps_its_place(
            text in "(\\PC|[\n`>:,_/1é]|```|\n-- \n|<pre>|</pre>|wrote:|\\[a\\]\n|From: ){0,40}"
        ) {
            prop_assert_eq!(own_words(&text).len(), text.len());
        }
    }
}

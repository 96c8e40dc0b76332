//! From text as people write it to the folded words that are counted and scored.

mod letters;
mod noise;
pub mod scanner;

use std::ops::Range;

/// The version of these rules. Counts record it, since counts folded otherwise do not add up.
pub const FOLDING: u8 = 1;

/// A longer run of letters is taken as several words.
const MAX_WORD_BYTES: usize = 4096;

/// Calls `visit` with the place and the folded form of each word of `text`, in order.
pub fn for_each_word(text: &str, mut visit: impl FnMut(Range<usize>, &str)) {
    let is_one_folded_word = text.bytes().all(|byte| byte.is_ascii_lowercase());
    if is_one_folded_word && (1..=MAX_WORD_BYTES).contains(&text.len()) {
        return visit(0..text.len(), text);
    }
    let mut folded = String::new();
    let mut read = |stretch: &str| {
        for word in runs_of_letters(stretch) {
            letters::fold(word, &mut folded);
            if !folded.is_empty() {
                let start = word.as_ptr().addr() - text.as_ptr().addr();
                visit(start..start + word.len(), &folded);
            }
        }
    };
    for mut chunk in text.split_whitespace() {
        while let Some(noise) = noise::find(chunk) {
            read(&chunk[..noise.start]);
            chunk = &chunk[noise.end..];
        }
        read(chunk);
    }
}

/// Whether folded words can hold `c`.
pub fn is_letter(c: char) -> bool {
    letters::continues_word(c)
}

/// Bounds on how many words a token holds and on their folded length, found without folding.
#[inline]
pub fn most_words_and_bytes(token: &str) -> (usize, usize) {
    let odd: usize = token.bytes().map(|byte| usize::from(IS_ODD[usize::from(byte)])).sum();
    (1 + odd + token.len() / (MAX_WORD_BYTES - 4), token.len() + odd * letters::MAX_FOLDED_BYTES)
}

/// All but the commonest Latin and Cyrillic letters hold one of these bytes, × and ÷ included.
static IS_ODD: [bool; 256] = {
    let (mut odd, mut byte) = ([true; 256], 0);
    while byte < 256 {
        let starts_letter =
            matches!(byte as u8, b'a'..=b'z' | b'A'..=b'Z' | 0xC3..=0xC5 | 0xD0 | 0xD1);
        let continues = matches!(byte, 0x80..=0xBF) && byte != 0x97 && byte != 0xB7;
        odd[byte] = !starts_letter && !continues;
        byte += 1;
    }
    odd
};

fn runs_of_letters(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        rest = &rest[rest.find(letters::starts_word)?..];
        let longest = &rest[..rest.floor_char_boundary(MAX_WORD_BYTES)];
        let length = longest.find(|c| !letters::continues_word(c)).unwrap_or(longest.len());
        let word;
        (word, rest) = rest.split_at(length);
        Some(word)
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use unicode_normalization::UnicodeNormalization;

    use super::*;

    fn words(text: &str) -> String {
        let mut words = Vec::new();
        for_each_word(text, |_, word| words.push(word.to_owned()));
        words.join(" ")
    }

    fn check(cases: &[(&str, &str)]) {
        for (text, wanted) in cases {
            assert_eq!(words(text), *wanted, "{text}");
        }
    }

    #[test]
    fn case_is_folded_and_accents_count() {
        check(&[
            ("Été, E\u{301}TE\u{301}; ete", "été été ete"),
            ("Größe GRÖSSE GRÖẞE", "grösse grösse grösse"),
            ("ΟΔΌΣ οδός", "οδόσ οδόσ"),
            ("İstanbul ılık ILIK", "istanbul ilik ilik"),
            ("ﬁn ｆｉｎ 𝐟𝐢𝐧 fi\u{AD}n", "fin fin fin fin"),
            ("हिन्दी كَتَبَ", "हिन्दी كتب"),
        ]);
    }

    #[test]
    fn only_letters_make_words() {
        check(&[
            ("l'eau l’eau lʼeau l´eau l`eau", "l eau l eau l eau l eau l eau"),
            ("42 ٤٢ Ⅳ ² 🙂 ℹ️ Ⓜ️ 🅰️ ™️ 1️⃣ :) :D ;-p", ""),
            ("well-known fin.La z.B.", "well known fin la z b"),
        ]);
    }

    #[test]
    fn addresses_are_left_out() {
        check(&[
            ("see https://example.org/the_(best),things now", "see now"),
            ("voir:HTTP://fr.example.org/Été", "voir"),
            ("at www.example.museum, (example.com) or example.ly/this", "at or"),
            ("à <jean.rené+x@example.co.uk>, mailto:a@example.org merci", "à merci"),
            ("看https://example.org/a。好", "看 好"),
            ("tod@s", "tod s"),
        ]);
    }

    #[test]
    fn no_character_folds_past_its_bound() {
        for token in ('\u{80}'..='\u{1FFFF}').map(String::from) {
            assert!(words(&token).len() <= most_words_and_bytes(&token).1, "{token}");
        }
    }

    #[test]
    fn a_word_knows_its_place() {
        let mut places = Vec::new();
        for_each_word(" É a.com b", |place, _| places.push(place));
        assert_eq!(places, [1..3, 10..11]);
    }

    proptest! {
        #[test]
        fn the_form_of_a_text_does_not_matter(text in "[a-zA-ZÀ-ľΆ-ώА-я가-힣 ']{0,20}") {
            for form in [text.to_uppercase(), text.to_lowercase(), text.nfd().collect()] {
                prop_assert_eq!(words(&form), words(&text));
            }
        }

        #[test]
        fn the_bounds_hold(token in "([a-zé×’ßŉ.1]|[^\\x00-\\x7F]){0,9}") {
            let (most_words, most_bytes) = most_words_and_bytes(&token);
            let words = words(&token);
            prop_assert!(words.split(' ').count() <= most_words);
            prop_assert!(words.replace(' ', "").len() <= most_bytes);
        }

        #[test]
        fn any_text_folds_to_letters(text in "(\\PC|[.:@/ ]|www|com){0,20}") {
            prop_assert!(words(&text).chars().all(|c| c == ' ' || is_letter(c)));
        }
    }
}

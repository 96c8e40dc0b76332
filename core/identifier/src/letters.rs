//! Cutting a text into words, and *folding* each into the one form in which it is counted.
//!
//! Folding removes the differences that say nothing about the language, such as letter case and
//! Unicode normal form. It keeps accents.

use std::{array, iter::once, ops::Range, sync::OnceLock};

use unicode_normalization::{
    IsNormalized, UnicodeNormalization,
    char::{canonical_combining_class, is_combining_mark},
    is_nfc, is_nfc_quick,
};

/// The version of the folding rules. Counts record it, since counts that were folded by different
/// rules cannot be added together.
pub const FOLDING: u8 = 1;
/// A longer run of letters is taken as several words.
pub const MAX_WORD_BYTES: usize = 192;

/// Calls `visit` with the place and the folded form of each word. `folded` is room to work in.
pub fn for_each_word(text: &str, folded: &mut String, mut visit: impl FnMut(Range<usize>, &str)) {
    let mut at = 0;
    while let Some(place) = next_word(text, at, folded) {
        at = place.end;
        visit(place, folded);
    }
}

/// The place of the first word from byte `at` on, whose folded form is left in `folded`.
pub fn next_word(text: &str, mut at: usize, folded: &mut String) -> Option<Range<usize>> {
    loop {
        let starts_word =
            |c: char| c.is_ascii_alphabetic() || (!c.is_ascii() && Character::of(c).starts_word);
        let start = at + text[at..].find(starts_word)?;
        at = start + word_length(&text[start..]);
        fold(&text[start..at], folded);
        if !folded.is_empty() {
            return Some(start..at);
        }
    }
}

/// Whether `c` belongs to the word that the character before it is in.
pub fn continues_word(c: char) -> bool {
    Character::of(c).continues_word
}

/// Whether a folded word is all in the Latin script.
pub fn is_latin(word: &str) -> bool {
    word.is_ascii() || word.chars().all(is_latin_letter)
}

fn is_latin_letter(c: char) -> bool {
    matches!(c, ..'\u{370}' | '\u{1D00}'..='\u{1EFF}' | 'Ⱡ'..='Ɀ' | '\u{A720}'..='\u{A7FF}')
}

/// The length in bytes of the word that `text` starts with.
fn word_length(text: &str) -> usize {
    let text = &text[..text.floor_char_boundary(MAX_WORD_BYTES)];
    let mut family = None;
    let plain = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    if text.as_bytes().get(plain).is_none_or(u8::is_ascii) {
        return plain;
    }
    let ends_word = |c| {
        let character = Character::of(c);
        let is_foreign = character.family.is_some_and(|own| *family.get_or_insert(own) != own);
        !character.continues_word || is_foreign
    };
    text.find(ends_word).unwrap_or(text.len())
}

/// Replaces `folded` with `word` in lower case and composed form.
fn fold(word: &str, folded: &mut String) {
    folded.clear();
    if word.is_ascii() {
        folded.push_str(word);
        return folded.make_ascii_lowercase();
    }
    let mut is_simple = true;
    let mut may_combine = false;
    for character in word.chars().map(Character::of) {
        folded.extend(character.folded);
        is_simple &= character.folded.is_some();
        may_combine |= character.may_combine;
    }
    if !is_simple || (may_combine && !is_nfc(folded)) {
        folded.clear();
        folded.extend(fold_fully(word.chars()));
    }
}

/// Going by way of upper case gives ß and ss, ς and σ, and Turkish ı and i one form each, as they
/// must have if a text in capitals is to score the same.
fn fold_fully(word: impl Iterator<Item = char>) -> impl Iterator<Item = char> {
    let mut previous = '\0';
    word.nfkd()
        .filter(|&c| (is_combining_mark(c) || is_letter(c)) && !is_unwritten(c))
        .flat_map(char::to_lowercase)
        .flat_map(char::to_uppercase)
        .flat_map(char::to_lowercase)
        .filter(move |&c| (std::mem::replace(&mut previous, c), c) != ('i', '\u{307}'))
        .nfc()
}

/// Unicode also calls some apostrophes, numerals and emoji alphabetic.
fn is_letter(c: char) -> bool {
    match c {
        '\u{2B9}'..='\u{2BF}' | 'ℹ' | 'Ⓐ'..='ⓩ' | '\u{1F100}'..='\u{1F1FF}' => false,
        _ => c.is_alphabetic() && !is_combining_mark(c) && !is_unwritten(c) && !c.is_numeric(),
    }
}

/// What writers may put in or leave out without changing a word: soft hyphens, joiners, variation
/// selectors, the Arabic stretching stroke, and the vowel points of Hebrew and Arabic.
fn is_unwritten(c: char) -> bool {
    match c {
        '\u{AD}' | '\u{640}' | '\u{200C}' | '\u{200D}' | '\u{2060}' | '\u{FEFF}' => true,
        '\u{FE00}'..='\u{FE0F}' => true,
        '\u{591}'..='\u{5C7}' | '\u{64B}'..='\u{65F}' | '\u{670}' => is_combining_mark(c),
        _ => false,
    }
}

/// A word ends where the family of its letters changes, even with no space: "Chromeが" is two.
/// Greek and Cyrillic are in neither, since writers mix their look-alikes with Latin letters.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Family {
    Latin,
    Eastern,
}

/// What Unicode's tables say of a character. Asking them is slow, so the answers are cached.
#[derive(Clone, Copy)]
struct Character {
    starts_word: bool,
    continues_word: bool,
    family: Option<Family>,
    /// Its folded form, if that is one character whatever stands beside it.
    folded: Option<char>,
    /// Whether that form can join, or change places with, the character before it.
    may_combine: bool,
}

impl Character {
    #[inline]
    fn of(c: char) -> Self {
        const PAGE: usize = 64;
        static PAGES: [OnceLock<Box<[Character; PAGE]>>; 0x20000 / PAGE] =
            [const { OnceLock::new() }; _];
        let page = c as usize / PAGE;
        let place = c as usize % PAGE;
        let nth = |place| char::from_u32((page * PAGE + place) as u32).unwrap_or_default();
        match PAGES.get(page) {
            Some(known) => {
                known.get_or_init(|| Box::new(array::from_fn(|n| Self::new(nth(n)))))[place]
            }
            None => Self::new(c),
        }
    }

    #[cold]
    fn new(c: char) -> Self {
        // Han and Hangul fill hundreds of pages, and all fold to themselves.
        if matches!(c, '\u{3400}'..='\u{4DBF}' | '\u{4E00}'..='\u{9FFF}' | '가'..='힣') {
            return Self { folded: Some(c), ..Self::of('あ') };
        }
        let starts_word = is_letter(c);
        let mut letters = fold_fully(once(c));
        let first = letters.next();
        let depends_on_neighbours = matches!(c, '\u{307}' | '\u{345}');
        let folded = first.filter(|_| letters.next().is_none() && !depends_on_neighbours);
        let family = first.filter(|_| starts_word).and_then(|first| match first {
            _ if is_latin_letter(first) => Some(Family::Latin),
            '\u{590}'.. => Some(Family::Eastern),
            _ => None,
        });
        let combines =
            |c| canonical_combining_class(c) != 0 || is_nfc_quick(once(c)) != IsNormalized::Yes;
        Self {
            starts_word,
            continues_word: starts_word || is_combining_mark(c) || is_unwritten(c),
            family,
            folded,
            may_combine: folded.is_some_and(combines),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn words(text: &str) -> String {
        let mut words = Vec::new();
        for_each_word(text, &mut String::new(), |_, word| words.push(word.to_owned()));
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
            ("हिन्दी كَتَبَ آئے", "हिन्दी كتب ايے"),
        ]);
    }

    #[test]
    fn only_letters_make_words() {
        check(&[
            ("l'eau l’eau lʼeau l´eau l`eau", "l eau l eau l eau l eau l eau"),
            ("42 ٤٢ Ⅳ ² 🙂 ℹ️ Ⓜ️ 🅰️ ™️ 1️⃣ :)", ""),
            ("well-known fin.La z.B.", "well known fin la z b"),
            ("Chromeが起動 Google은 кнiга", "chrome が起動 google 은 кнiга"),
        ]);
    }

    proptest! {
        #[test]
        fn the_form_of_a_text_does_not_matter(text in "[a-zA-ZÀ-ľΆ-ώА-я가-힣 ']{0,20}") {
            for form in [text.to_uppercase(), text.to_lowercase(), text.nfd().collect()] {
                prop_assert_eq!(words(&form), words(&text));
            }
        }

        #[test]
        fn folding_by_the_table_is_folding_in_full(
            word in "[iIÀ-ÿ\u{300}-\u{345}ᾳ\u{621}-\u{655}ক-ৗᄀ-하-ᅵㄱ-ㅣｶ-ﾟ]{1,6}"
        ) {
            let mut folded = String::new();
            fold(&word, &mut folded);
            prop_assert_eq!(folded, String::from_iter(fold_fully(word.chars())));
        }

        #[test]
        fn any_text_folds_to_letters(text in "\\PC{0,20}") {
            prop_assert!(words(&text).chars().all(|c| c == ' ' || continues_word(c)));
        }
    }
}

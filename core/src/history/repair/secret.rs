//! Finding the text that is to be redacted, the *secret*, in other texts.
//!
//! Letter case and Unicode form do not count. The secret is taken as a list of words, which may be
//! joined by any separators or by none: "Mary Smith" finds "mary.smith" and "MarySmith".
//!
//! A word is also found inside a longer one, unless it is an abbreviation. That is a word before the
//! secret's closing dot, or a word of one or two letters in a secret of several words. So "Ann"
//! finds "Anna", but "Ann." does not, and "E.T" does not find "the tiger".

use std::{iter, ops::Range};

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::fold_case;

const MOST_LETTERS_IN_ABBREVIATION: usize = 2;
/// The scripts of Chinese, Japanese and Korean start here. They put no space after a name.
const FIRST_CJK_CHARACTER: char = '\u{2E80}';

/// The secret's words, of which there is at least one.
pub(super) struct Secret(Vec<Word>);

struct Word {
    folded: String,
    is_abbreviation: bool,
}

impl Secret {
    pub(super) fn new(text: &str) -> Self {
        let folded = fold_case(text);
        let mut words = Vec::from_iter(folded.split(is_separator).filter(|word| !word.is_empty()));
        if words.is_empty() {
            words.push(&folded);
        }
        let last = words.len() - 1;
        let word = |(index, word): (usize, &str)| {
            let is_short = last > 0 && word.chars().count() <= MOST_LETTERS_IN_ABBREVIATION;
            let has_closing_dot = index == last && folded.ends_with('.');
            Word { folded: word.into(), is_abbreviation: is_short || has_closing_dot }
        };
        Self(words.into_iter().enumerate().map(word).collect())
    }

    pub(super) fn is_in(&self, text: &str) -> bool {
        self.matches(&fold_case(text)).next().is_some()
    }

    /// Whether the secret is in `text`, and not merely inside a longer word.
    pub(super) fn stands_alone_in(&self, text: &str) -> bool {
        let text = fold_case(text);
        self.matches(&text).any(|range| stands_alone(&text, range))
    }

    /// `text` with `placeholder` wherever the secret was.
    pub(super) fn replace(&self, text: &str, placeholder: &str) -> String {
        let text = String::from_iter(text.nfc());
        // Case folding changes lengths, so `origins` maps each folded byte to its letter in `text`.
        let mut folded = String::new();
        let mut origins = Vec::<Range<usize>>::new();
        for letter in letters(&text) {
            folded += &fold_case(&text[letter.clone()]);
            origins.resize(folded.len(), letter);
        }
        let mut redacted = String::new();
        let mut copied = 0;
        for range in self.matches(&folded) {
            redacted += text.get(copied..origins[range.start].start).unwrap_or_default();
            redacted += placeholder;
            copied = origins[range.end - 1].end;
        }
        redacted + &text[copied..]
    }

    /// Where the secret is in a folded text, from left to right and without overlaps.
    fn matches(&self, folded: &str) -> impl Iterator<Item = Range<usize>> {
        let mut from = 0;
        iter::from_fn(move || {
            loop {
                let start = from + folded[from..].find(&self.0[0].folded)?;
                let end = self.end_of_match(folded, start);
                from = end.unwrap_or_else(|| folded.ceil_char_boundary(start + 1));
                if end.is_some() {
                    return Some(start..from);
                }
            }
        })
    }

    /// Where the secret ends, if it starts at byte `start`.
    fn end_of_match(&self, folded: &str, start: usize) -> Option<usize> {
        self.0.iter().try_fold(start, |from, word| {
            let rest = &folded[from..];
            let rest = if from == start { rest } else { rest.trim_start_matches(is_separator) };
            let end = folded.len() - rest.strip_prefix(&word.folded)?.len();
            let range = end - word.folded.len()..end;
            (!word.is_abbreviation || stands_alone(folded, range)).then_some(end)
        })
    }
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, '-' | '_' | '.' | '\u{2010}'..='\u{2015}')
}

fn stands_alone(text: &str, range: Range<usize>) -> bool {
    let joins = |neighbour: char| neighbour.is_alphanumeric() && neighbour < FIRST_CJK_CHARACTER;
    !text[..range.start].ends_with(joins) && !text[range.end..].starts_with(joins)
}

/// The bytes of each letter, together with its accents.
fn letters(text: &str) -> Vec<Range<usize>> {
    let mut letters = Vec::<Range<usize>>::new();
    for (start, letter) in text.char_indices() {
        match letters.last_mut().filter(|_| is_combining_mark(letter)) {
            Some(last) => last.end += letter.len_utf8(),
            None => letters.push(start..start + letter.len_utf8()),
        }
    }
    letters
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_is_found_however_it_was_typed() {
        for (secret, text, wanted) in [
            ("Yıldız", "Is YILDIZ in 4b?", "Is * in 4b?"),
            ("ipek", "İpek and i\u{307}pek", "* and *"),
            ("STRAUSS", "Herr Strauß, Straußens Hut", "Herr *, *ens Hut"),
            ("Zoé  O'Neil", "zoe\u{301}\u{a0} o’neil's cat", "*'s cat"),
            ("Zoe", "Zoé", "Zoé"),
            ("Mary-Jane Smith", "Mary Jane Smith, mary_jane.smith, MaryJaneSmith", "*, *, *"),
            ("Ann A", "Anna", "Anna"),
            ("Ann", "Anna and Ann", "*a and *"),
            ("Ann.", "Anna, Joann, Ann. and Ann", "Anna, Joann, *. and *"),
            ("St.", "St. John is first.", "*. John is first."),
            ("Mary S.", "Mary Smith and mary s", "Mary Smith and *"),
            ("E.T", "the tiger, e.t and E T", "the tiger, * and *"),
            ("А.Б", "она большая, А.Б", "она большая, *"),
            ("J.R.R", "raj r rao and j.r.r", "raj r rao and *"),
            ("李 明", "我是李明吗", "我是*吗"),
            ("Ann -", "Ann  - 4b", "*  - 4b"),
            ("ha ha ho", "ha ha ha ho", "ha *"),
            ("--", "a - b -- c", "a - b * c"),
        ] {
            let secret = Secret::new(secret);
            assert_eq!(secret.replace(text, "*"), wanted);
            assert_eq!(secret.is_in(text), text != wanted, "{text}");
        }
    }
}

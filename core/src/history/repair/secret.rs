//! Finding a text in others, whatever its letter case and Unicode form, and however its words are joined.

use std::{iter, ops::Range};

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::fold_case;

/// Shorter words run together by chance: "Ann A" would be found in "Anna".
const FEWEST_LETTERS_TO_JOIN: usize = 3;

/// The folded words of a text, of which there is at least one.
pub(in crate::history) struct Secret(Vec<String>);

fn parts_words(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '-' | '_' | '.' | '\u{2010}'..='\u{2015}')
}

fn is_short(word: &str) -> bool {
    word.chars().count() < FEWEST_LETTERS_TO_JOIN
}

impl Secret {
    pub(in crate::history) fn new(text: &str) -> Self {
        let folded = fold_case(text);
        let words = folded.split(parts_words).filter(|word| !word.is_empty());
        let mut words = Vec::from_iter(words.map(String::from));
        // Without its marks, "E.T" would be found in "the tiger", and "Mary S." in "Mary Smith".
        if words.concat().len() < FEWEST_LETTERS_TO_JOIN {
            return Self(vec![folded]);
        }
        if let Some(last) = words.last_mut().filter(|it| is_short(it) && folded.ends_with('.')) {
            last.push('.');
        }
        Self(words)
    }

    pub(in crate::history) fn is_in(&self, text: &str) -> bool {
        self.places(&fold_case(text)).next().is_some()
    }

    /// Whether it stands in `text` with no letter or digit right beside it.
    pub(in crate::history) fn is_word_in(&self, text: &str) -> bool {
        let text = fold_case(text);
        self.places(&text).any(|place| {
            !text[..place.start].ends_with(char::is_alphanumeric)
                && !text[place.end..].starts_with(char::is_alphanumeric)
        })
    }

    /// `text` with `stand_in` wherever the secret stood.
    pub(in crate::history) fn replace(&self, text: &str, stand_in: &str) -> String {
        let text = String::from_iter(text.nfc());
        // Folding changes lengths, so each folded byte remembers the letter that it came from.
        let mut folded = String::new();
        let mut origins = Vec::<Range<usize>>::new();
        for letter in letters(&text) {
            folded += &fold_case(&text[letter.clone()]);
            origins.resize(folded.len(), letter);
        }
        let mut blanked = String::new();
        let mut copied = 0;
        for place in self.places(&folded) {
            blanked += text.get(copied..origins[place.start].start).unwrap_or_default();
            blanked += stand_in;
            copied = origins[place.end - 1].end;
        }
        blanked + &text[copied..]
    }

    fn places(&self, folded: &str) -> impl Iterator<Item = Range<usize>> {
        let mut from = 0;
        iter::from_fn(move || {
            loop {
                let start = from + folded[from..].find(&self.0[0])?;
                let rest = self.after_other_words(&folded[start + self.0[0].len()..]);
                from =
                    rest.map_or(folded.ceil_char_boundary(start + 1), |it| folded.len() - it.len());
                if rest.is_some() {
                    return Some(start..from);
                }
            }
        })
    }

    /// What is left of `text` if it starts with the words after the first.
    fn after_other_words<'a>(&self, text: &'a str) -> Option<&'a str> {
        self.0.windows(2).try_fold(text, |rest, pair| {
            let next = rest.trim_start_matches(parts_words);
            let may_join = || !pair.iter().any(|word| is_short(word));
            next.strip_prefix(&pair[1]).filter(|_| next.len() < rest.len() || may_join())
        })
    }
}

/// Each letter with its accents.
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
            ("St.", "St. John is first in", "* John is first in"),
            ("Mary S.", "Mary Smith and mary s.", "Mary Smith and *"),
            ("E.T", "the tiger and e.t", "the tiger and *"),
            ("Ann -", "Ann  - 4b", "*  - 4b"),
            ("ha ha ho", "ha ha ha ho", "ha *"),
            ("--", "a - b -- c", "a - b * c"),
        ] {
            let secret = Secret::new(secret);
            assert_eq!(
                (secret.replace(text, "*"), secret.is_in(text)),
                (wanted.into(), text != wanted)
            );
        }
    }
}

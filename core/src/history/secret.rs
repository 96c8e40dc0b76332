//! Finding a text in others, whatever its letter case, Unicode form and spacing.

use std::ops::Range;

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::fold_case;

pub(super) struct Secret(String);

impl Secret {
    pub(super) fn new(text: &str) -> Self {
        Self(comparable(text))
    }

    pub(super) fn is_in(&self, text: &str) -> bool {
        comparable(text).contains(&self.0)
    }

    /// Whether it stands in `text` with no letter or digit right beside it.
    pub(super) fn is_word_in(&self, text: &str) -> bool {
        let text = comparable(text);
        text.match_indices(&self.0).any(|(start, found)| {
            !text[..start].ends_with(char::is_alphanumeric)
                && !text[start + found.len()..].starts_with(char::is_alphanumeric)
        })
    }

    /// `text` with `stand_in` wherever the secret stood.
    pub(super) fn replace(&self, text: &str, stand_in: &str) -> String {
        let text = String::from_iter(text.nfc());
        // Folding changes lengths, so each folded byte remembers the letter that it came from.
        let (mut folded, mut origins) = (String::new(), Vec::<Range<usize>>::new());
        for letter in letters(&text) {
            let is_space = text[letter.clone()].starts_with(char::is_whitespace);
            folded += &if is_space { " ".into() } else { fold_case(&text[letter.clone()]) };
            origins.resize(folded.len(), letter);
        }
        let (mut blanked, mut copied) = (String::new(), 0);
        for (start, found) in folded.match_indices(&self.0) {
            blanked += text.get(copied..origins[start].start).unwrap_or_default();
            blanked += stand_in;
            copied = origins[start + found.len() - 1].end;
        }
        blanked + &text[copied..]
    }
}

fn comparable(text: &str) -> String {
    let folded = fold_case(text);
    let is_tidy = folded.is_ascii() && !folded.contains("  ");
    if is_tidy { folded } else { Vec::from_iter(folded.split_whitespace()).join(" ") }
}

/// Each letter with its accents, and each run of white space.
fn letters(text: &str) -> Vec<Range<usize>> {
    let mut letters = Vec::<Range<usize>>::new();
    for (start, letter) in text.char_indices() {
        let goes_on_spacing =
            letter.is_whitespace() && text[..start].ends_with(char::is_whitespace);
        match letters.last_mut().filter(|_| is_combining_mark(letter) || goes_on_spacing) {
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
        ] {
            let secret = Secret::new(secret);
            assert_eq!(
                (secret.replace(text, "*"), secret.is_in(text)),
                (wanted.into(), text != wanted)
            );
        }
    }
}

//! [`Text`], the checked string that holds whatever a person typed, and a few helpers for comparing
//! and wording strings.
//!
//! Texts are printed to terminals, where a control character could move the cursor or change the
//! window's title. So such characters are refused once, here, and no front end has to escape them.

use std::{fmt, ops::Deref, str::FromStr};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

/// One trimmed, non-empty line without control characters.
///
/// Every question, thing, phrase and name is a `Text`, and decoding checks it again, so nothing
/// read from a log or a friend's export can steer a terminal.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct Text(Box<str>);

/// Why a string is not a [`Text`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BadText {
    /// Nothing but white space.
    #[error("the text is blank")]
    Blank,
    /// Longer than [`Text::MAX_CHARS`].
    #[error("the text is longer than {} characters", Text::MAX_CHARS)]
    TooLong,
    /// Holds a line break, an escape or the like.
    #[error("the text holds the control character U+{:04X}", *.0 as u32)]
    Control(char),
}

impl Text {
    /// The most characters in a text.
    pub const MAX_CHARS: usize = 10_000;

    /// Trims `raw` and turns its tabs into spaces.
    pub fn new(raw: &str) -> Result<Self, BadText> {
        let trimmed = raw.trim();
        if trimmed.is_empty() {
            return Err(BadText::Blank);
        }
        for (index, letter) in trimmed.chars().enumerate() {
            if index == Self::MAX_CHARS {
                return Err(BadText::TooLong);
            }
            if (letter.is_control() && letter != '\t') || matches!(letter, '\u{2028}' | '\u{2029}')
            {
                return Err(BadText::Control(letter));
            }
        }
        Ok(Self(trimmed.replace('\t', " ").into()))
    }

    /// The text as a string slice.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl FromStr for Text {
    type Err = BadText;

    fn from_str(raw: &str) -> Result<Self, BadText> {
        Self::new(raw)
    }
}

impl TryFrom<String> for Text {
    type Error = BadText;

    fn try_from(raw: String) -> Result<Self, BadText> {
        // Replay decodes a text for nearly every event. Most are trimmed, printable ASCII, which
        // can be kept without a copy.
        let is_plain = raw.bytes().fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~'))
            && (1..=Self::MAX_CHARS).contains(&raw.len())
            && raw.trim_ascii().len() == raw.len();
        if is_plain { Ok(Self(raw.into())) } else { Self::new(&raw) }
    }
}

impl PartialEq<&str> for Text {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Folds a text for comparison, so that letter case and Unicode normal form make no difference.
/// Accents still do.
///
/// It converts to capitals and back, so "Strauß" matches "STRAUSS", and "Yıldız" matches "YILDIZ".
pub fn fold_case(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let capitals = text.nfc().flat_map(char::to_lowercase).flat_map(char::to_uppercase);
    let small = String::from_iter(capitals.flat_map(char::to_lowercase));
    // The Turkish İ becomes an i with a combining dot above, which is dropped so that it matches i.
    small.replace("i\u{307}", "i").replace('’', "'").nfc().collect()
}

/// The rest of `text` after `prefix`, if it starts with that. The case of ASCII letters is ignored.
pub(crate) fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// A number with its noun: "1 turn", "2 turns".
pub fn counted(number: impl fmt::Display, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn white_space_is_tidied() {
        assert_eq!(Text::new(" a\tbat \r\n").unwrap(), "a bat");
    }

    #[test]
    fn what_cannot_be_shown_is_refused() {
        assert_eq!(Text::new(" \t"), Err(BadText::Blank));
        assert_eq!(Text::new("a\x1b[2J"), Err(BadText::Control('\x1b')));
        assert_eq!(Text::new("two\nlines"), Err(BadText::Control('\n')));
        assert_eq!(Text::new(&"é".repeat(Text::MAX_CHARS + 1)), Err(BadText::TooLong));
        assert!(Text::new(&"é".repeat(Text::MAX_CHARS)).is_ok());
    }

    #[test]
    fn case_is_folded_in_every_language() {
        let alike = [("Yıldız", "YILDIZ"), ("ipek", "İpek"), ("Strauß", "STRAUSS"), ("ẞ", "ss")];
        for (one, other) in alike.into_iter().chain([("ΟΔΟΣ", "οδος"), ("e\u{301}", "É")])
        {
            assert_eq!(fold_case(one), fold_case(other));
        }
        assert_ne!(fold_case("é"), fold_case("e"));
    }

    #[test]
    fn decoding_checks_again() {
        assert!(serde_json::from_str::<Text>(r#""\u001b]0;title""#).is_err());
        let long = "a".repeat(Text::MAX_CHARS + 1);
        for raw in ["bat", "", " ", " bat", "bat ", "a\tbat", "a\x7f", "é", &long, &long[1..]] {
            assert_eq!(Text::try_from(raw.to_owned()), Text::new(raw));
        }
    }
}

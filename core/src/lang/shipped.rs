//! The languages in the binary. `scripts/derive_languages.py` makes their counts.

use std::{fmt, io::Read};

use super::Counts;

/// The codes of the languages in use until someone adds or forgets one.
pub const DEFAULT_CODES: [&str; 5] = ["de", "en", "es", "fr", "it"];

/// Where the shipped counts come from, and their licence.
pub const CREDIT: &str = include_str!("../../data/languages/NOTICE");

/// A language that comes with parlor.
#[derive(PartialEq, Eq, serde::Serialize)]
pub struct Shipped {
    /// Its BCP 47 code, such as `fr`.
    #[serde(rename = "language")]
    pub code: &'static str,
    /// Its name in English.
    pub name: &'static str,
    #[serde(skip)]
    pub(super) compressed: &'static [u8],
}

macro_rules! languages {
    ($($code:literal $name:literal,)*) => {
        [$(Shipped {
            code: $code,
            name: $name,
            compressed: include_bytes!(concat!("../../data/languages/", $code, ".br")),
        }),*]
    };
}

static LANGUAGES: [Shipped; 40] = languages! {
    "ar" "Arabic", "bg" "Bulgarian", "bn" "Bengali", "ca" "Catalan",
    "cs" "Czech", "da" "Danish", "de" "German", "el" "Greek",
    "en" "English", "es" "Spanish", "fa" "Persian", "fi" "Finnish",
    "fil" "Filipino", "fr" "French", "he" "Hebrew", "hi" "Hindi",
    "hu" "Hungarian", "id" "Indonesian", "is" "Icelandic", "it" "Italian",
    "ko" "Korean", "lt" "Lithuanian", "lv" "Latvian", "mk" "Macedonian",
    "ms" "Malay", "nb" "Norwegian", "nl" "Dutch", "pl" "Polish",
    "pt" "Portuguese", "ro" "Romanian", "ru" "Russian", "sh" "Serbo-Croatian",
    "sk" "Slovak", "sl" "Slovenian", "sv" "Swedish", "ta" "Tamil",
    "tr" "Turkish", "uk" "Ukrainian", "ur" "Urdu", "vi" "Vietnamese",
};

/// The commonest words of all the other languages in Latin script, pooled.
pub(super) static OTHERS: Shipped = {
    let [others] = languages! { "und" "Any other language", };
    others
};

/// Every shipped language, in the order of their codes.
pub fn shipped() -> &'static [Shipped] {
    &LANGUAGES
}

impl Shipped {
    /// The shipped language with this code.
    pub fn find(code: &str) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| language.code == code)
    }

    /// Its counts, which take a few milliseconds to decompress.
    pub fn counts(&self) -> Counts {
        let mut bytes = Vec::new();
        brotli_decompressor::Decompressor::new(self.compressed, self.compressed.len())
            .read_to_end(&mut bytes)
            .expect("a test decompresses every shipped language");
        Counts::from_bytes(&bytes)
    }
}

impl fmt::Debug for Shipped {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Shipped({})", self.code)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_language_has_sound_counts() {
        for language in shipped().iter().chain([&OTHERS]) {
            let counts = language.counts();
            assert_eq!(counts.validate(), Ok(()), "{language:?}");
            assert!(counts.words() >= super::super::model::FEWEST_SHIPPED_WORDS, "{language:?}");
        }
    }

    #[test]
    fn all_of_them_fit_in_six_megabytes() {
        assert!(
            shipped()
                .iter()
                .chain([&OTHERS])
                .map(|language| language.compressed.len())
                .sum::<usize>()
                < 6_000_000
        );
    }
}

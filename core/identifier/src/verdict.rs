//! What an identifier says about a text.

use std::{ops::Range, sync::Arc};

use serde::{Serialize, Serializer};

/// The code that stands for no language.
pub const UNDETERMINED: &str = "und";

/// The language of a text, without the scores.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Guess<'a> {
    /// `None` for a text with no letters, or in no known language.
    pub language: Option<&'a str>,
    /// The chance that `language` is right, or 0 if there is none.
    pub confidence: f64,
    /// The ISO 15924 code of the text's script, such as `Latn` or `Hant`, if it has letters.
    pub script: Option<&'static str>,
}

/// The language of a text, and how each language scored.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Verdict {
    /// `None` for a text with no letters, or in no known language.
    pub language: Option<Arc<str>>,
    /// The language's name for people, such as "German". A taught language has its own.
    pub name: Option<String>,
    /// The chance that `language` is right, or 0 if there is none.
    pub confidence: f64,
    /// The ISO 15924 code of the text's script, such as `Latn` or `Hant`, if it has letters.
    pub script: Option<&'static str>,
    /// The languages in use and the one named, in the order of their names. A map in JSON.
    #[serde(serialize_with = "as_map")]
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "std::collections::BTreeMap<String, Option<f64>>")
    )]
    pub scores: Vec<Score>,
}

/// How likely a text is in one language.
#[derive(Debug, Clone, PartialEq)]
pub struct Score {
    /// The language.
    pub language: Arc<str>,
    /// The natural log of the text's probability, or `None` if that is zero.
    pub log_probability: Option<f64>,
    /// The chance that the text is in this language, if it is in any of them.
    pub share: f64,
}

/// A verdict, word by word.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Explanation {
    /// The verdict on the whole text.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// The words that were scored, in order.
    pub words: Vec<Word>,
}

/// One word's part in a verdict. Its lists are in the order of [`Verdict::scores`].
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Word {
    /// Where it stands in the text, in bytes.
    pub range: Range<usize>,
    /// The word as it was scored.
    pub folded: String,
    /// What it adds to each language's score; `None` rules the language out.
    pub scores: Vec<Option<f64>>,
    /// Its pull towards each language: shares that add up to about 1, or all 0 if it fits none.
    pub pulls: Vec<f64>,
    /// For the classic chain, each language's factors. Otherwise empty.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub terms: Vec<Vec<Term>>,
}

/// One factor of a word's probability in the classic chain.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Term {
    /// The letter before, or `None` at the start of the word.
    pub from: Option<char>,
    /// The letter.
    pub to: char,
    /// P(to), or P(from→to).
    pub probability: f64,
}

/// A stretch of a text in one language, from the start of a word to the end of a word.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Span {
    /// Its first byte.
    pub start: usize,
    /// The byte after its last.
    pub end: usize,
    /// `None` if it is in no known language.
    pub language: Option<Arc<str>>,
    /// The language's name for people.
    pub name: Option<String>,
}

impl<'a> Guess<'a> {
    /// The language's name, or [`UNDETERMINED`].
    pub fn code(&self) -> &'a str {
        self.language.unwrap_or(UNDETERMINED)
    }
}

impl Span {
    /// The language's name, or [`UNDETERMINED`].
    pub fn code(&self) -> &str {
        self.language.as_deref().unwrap_or(UNDETERMINED)
    }
}

impl Verdict {
    /// The language's code, such as `de`, or the name that it was taught under, or
    /// [`UNDETERMINED`].
    pub fn code(&self) -> &str {
        self.guess().code()
    }

    /// This verdict without the scores.
    pub fn guess(&self) -> Guess<'_> {
        Guess {
            language: self.language.as_deref(),
            confidence: self.confidence,
            script: self.script,
        }
    }
}

fn as_map<S: Serializer>(scores: &[Score], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(scores.iter().map(|score| (&score.language, score.log_probability)))
}

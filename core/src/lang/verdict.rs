//! What an identifier says about a text.

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use super::Term;
use crate::Text;

/// The code that stands for no language.
pub const UNDETERMINED: &str = "und";

/// The language of a text, and how each language scored.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Verdict {
    /// `None` for a text with no letters, or in no known language.
    pub language: Option<Text>,
    /// The chance that `language` is right, or 0 if there is none.
    pub confidence: f64,
    /// In the order of [`Identifier::languages`](super::Identifier::languages). A map in JSON.
    #[serde(serialize_with = "as_map")]
    #[schemars(with = "std::collections::BTreeMap<String, Option<f64>>")]
    pub scores: Vec<Score>,
}

/// How likely a text is in one language.
#[derive(Debug, Clone, PartialEq)]
pub struct Score {
    /// The language.
    pub language: Text,
    /// The natural log of the text's probability, or `None` if that is zero.
    pub log_probability: Option<f64>,
    /// The chance that the text is in this language, if it is in any of them.
    pub share: f64,
}

/// A verdict, word by word.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Explanation {
    /// The verdict on the whole text.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// The words that were scored, in order.
    pub words: Vec<Word>,
}

/// One word's part in a verdict. Its lists are in the order of [`Verdict::scores`].
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Word {
    /// Where it stands in the text, in bytes.
    pub range: Range<usize>,
    /// The word as it was scored.
    pub folded: String,
    /// What it adds to each language's score; `None` rules the language out.
    pub scores: Vec<Option<f64>>,
    /// Its pull towards each language: shares that add up to 1, or all 0 if it fits none.
    pub pulls: Vec<f64>,
    /// For the classic chain, each language's factors. Otherwise empty.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub terms: Vec<Vec<Term>>,
}

impl Verdict {
    /// The language's name, or [`UNDETERMINED`].
    pub fn code(&self) -> &str {
        self.language.as_deref().unwrap_or(UNDETERMINED)
    }
}

impl Word {
    /// The index of the language that it pulls towards most, if any.
    pub fn favourite(&self) -> Option<usize> {
        let pulls = self.pulls.iter().enumerate().rev().filter(|(_, pull)| **pull > 0.0);
        pulls.max_by(|a, b| a.1.total_cmp(b.1)).map(|(index, _)| index)
    }
}

fn as_map<S: Serializer>(scores: &[Score], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(scores.iter().map(|score| (&score.language, score.log_probability)))
}

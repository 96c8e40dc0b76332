//! From the words of a text to its language.
//!
//! A *lane* is one position in a vector of scores, and usually a language. [`reading`] is the plain
//! way: it scores every word in every lane, and adds up. [`glance`] nearly always gives the same
//! answer many times faster, by stopping once one lane is far enough ahead. [`contest`] says what
//! each lane stands for, and [`spans`] cuts a mixed text into stretches.

mod claims;
pub mod classic;
pub mod contest;
mod embedded;
mod english;
pub mod glance;
mod gram_trie;
mod leader;
pub mod lessons;
mod lookup;
mod memo;
mod passes;
mod prior;
pub mod reading;
pub mod spans;
mod sum;
pub mod taught;
mod vocabulary;
mod window;

use std::ops::Range;

/// The answer for a text.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Outcome {
    /// An index of the identifier's languages, which are sorted by name.
    pub language: Option<usize>,
    pub confidence: f64,
    /// The ISO 15924 code of the text's script.
    pub script: Option<&'static str>,
    /// The bytes that were judged, if an English greeting or English paragraphs were left out.
    pub body: Option<Range<usize>>,
}

/// Scales weights so that they add up to 1, unless all are 0.
fn shares(mut weights: Vec<f64>) -> Vec<f64> {
    let total = weights.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    weights.iter_mut().for_each(|weight| *weight /= total);
    weights
}

//! From the words of a text to its language.

mod claims;
pub mod classic;
pub mod contest;
mod embedded;
pub mod glance;
mod leader;
mod lookup;
pub mod reading;
pub mod spans;
mod sum;
pub mod taught;
mod vocabulary;
mod window;

/// The answer for a text. Languages are numbered in the order of their names.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Outcome {
    pub language: Option<usize>,
    pub confidence: f64,
}

/// Scales weights so that they add up to 1, unless all are 0.
fn shares(mut weights: Vec<f64>) -> Vec<f64> {
    let total = weights.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    weights.iter_mut().for_each(|weight| *weight /= total);
    weights
}

//! What words say for each language and guard.
//!
//! Any word may be a name or a loan, so none counts against a language by more than [`MAX_LOSS`].
//! That makes the chains robust, and it bounds what the words not yet scored can change.

use super::{super::spelling, bank, smoothing::UNSEEN_LETTERS};

/// Tallies are whole numbers of this fraction of a nat.
pub const POINTS_PER_NAT: i32 = 10;
/// The most by which a short word can put a lane behind the language that it suits best.
pub const MAX_LOSS: i64 = 90;
/// The most by which a short word can put a guard ahead of every language.
pub const MAX_GAIN: i64 = 40;
/// A word counts as one more short word for each this many letters, which is fair to scripts
/// without spaces.
pub const SHORT_LETTERS: usize = 24;

/// The sum over some words. Languages take the first lanes, and guards the rest.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tally {
    /// The cost of each word in the language that it suits best.
    pub cost: i64,
    /// How much likelier than that the words are in each lane. Never above zero for a language.
    pub pulls: Vec<i64>,
    pub words: u64,
    /// Whether any word is written in letters that some language knows.
    pub is_legible: bool,
}

impl Tally {
    pub fn new(lanes: usize) -> Self {
        Self { cost: 0, pulls: vec![0; lanes], words: 0, is_legible: false }
    }

    pub fn clear(&mut self) {
        self.pulls.fill(0);
        (self.cost, self.words, self.is_legible) = (0, 0, false);
    }

    /// Adds a word, given its cost in each lane in a bank's steps.
    pub fn add_word(&mut self, word: &str, costs: &[i32], languages: usize) {
        let points = |steps: &i32| steps / (bank::STEPS_PER_NAT / POINTS_PER_NAT);
        let least = costs[..languages].iter().map(points).min().unwrap_or(0);
        let letters = word.chars().count();
        let size = short_words(letters);
        for (pull, cost) in self.pulls.iter_mut().zip(costs) {
            *pull += i64::from(least - points(cost)).clamp(-MAX_LOSS * size, MAX_GAIN * size);
        }
        let guessing = letters as f64 * UNSEEN_LETTERS.ln();
        self.is_legible |= f64::from(least) < guessing * f64::from(POINTS_PER_NAT);
        self.cost += i64::from(least);
        self.words += 1;
    }

    /// The natural log of the words' probability in a lane.
    pub fn log_probability(&self, lane: usize) -> f64 {
        (self.pulls[lane] - self.cost) as f64 / f64::from(POINTS_PER_NAT)
    }
}

/// How many short words a word of so many letters counts for.
pub fn short_words(letters: usize) -> i64 {
    (1 + letters / SHORT_LETTERS) as i64
}

/// How many short words the folded words of `token` can count for at most.
#[inline]
pub fn most_short_words(token: &str) -> i64 {
    let (words, bytes) = spelling::most_words_and_bytes(token);
    (words + bytes / SHORT_LETTERS) as i64
}

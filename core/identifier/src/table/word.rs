//! The score of one word in every *lane*, which is a candidate language.
//!
//! A word's *cost* in a lane is the negative log of its probability there, in *points*, which are
//! tenths of a nat. Any word may be a name or a loan, so costs are capped and turned into *gains*:
//! the lane with the lowest cost gains [`MAX_GAIN`], and each other lane as much less as its cost
//! is higher, but never less than 0. Costs of 60, 100 and 200 give gains of 90, 50 and 0.

use std::array;

use super::lanes::{BANK, GIBBERISH, LANES};
use crate::letters;

/// Costs and gains are whole numbers of this fraction of a nat.
pub const POINTS_PER_NAT: f32 = 10.0;
/// The highest score that a word of usual length can give a language.
pub const MAX_GAIN: i16 = 90;
/// A lone Greek letter is more often mathematics than Greek.
const GREEK_SYMBOL_GAIN: i16 = 20;
/// Borrowed words add at most this many times the score of a language's own words, so that one
/// Russian word does not make a long English text Russian.
pub const LOANS_PER_OWN_GAIN: i16 = 4;
/// A long word counts as one more word for every this many letters.
const LETTERS_PER_WORD: usize = 24;
/// No word counts as more than this many words.
const MAX_SIZE: usize = 24;
/// The cost in the gibberish lane of a letter that is in no list, and of a word's end.
const UNSEEN_LETTER_COST: usize = 92;
const END_COST: usize = 22;

/// The negative log of a word's probability in each lane.
pub type Costs = [i16; LANES];

/// A word, scored.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Scored {
    pub gains: [i16; LANES],
    /// Its cost in the lane that it suits best.
    pub cost: i16,
    /// How many words of usual length it counts as.
    pub size: i16,
    pub writing: Writing,
}

/// Which script a word is in, as far as loans go. Names in Latin letters are common in texts of
/// every script, and the reverse is rare.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Writing {
    Latin,
    /// A word of another script. In a text that has one, the Latin words may be loans.
    Host,
    /// A lone letter of another alphabet, which may be only a symbol: "α particle", "10 μm".
    Symbol,
}

impl Writing {
    pub fn of(word: &str) -> Self {
        let mut letters = word.chars();
        match (letters.next(), letters.next()) {
            _ if letters::is_latin(word) => Self::Latin,
            (Some(..='\u{30FF}'), None) => Self::Symbol,
            _ if is_greek_symbol(word) => Self::Symbol,
            _ => Self::Host,
        }
    }
}

impl Scored {
    /// Scores a folded word by its costs.
    #[inline(always)]
    pub fn new(word: &str, mut costs: Costs) -> Self {
        let writing = Writing::of(word);
        let size = size(word);
        if writing != Writing::Latin {
            // Outside the Latin script, a word is gibberish if and only if no list has its letters.
            let unseen = word.chars().count() * UNSEEN_LETTER_COST + END_COST;
            let is_unseen = costs[GIBBERISH] as usize >= unseen;
            let ruled_out = if is_unseen { BANK..LANES } else { GIBBERISH..BANK };
            costs[ruled_out].fill(i16::MAX);
        }
        let cost = costs.iter().fold(i16::MAX, |least, &cost| least.min(cost));
        let most = if is_greek_symbol(word) { GREEK_SYMBOL_GAIN } else { MAX_GAIN * size };
        let gain = |lane: usize| (most - costs[lane].saturating_sub(cost)).max(0);
        Self { gains: array::from_fn(gain), cost, size, writing }
    }

    /// The word's score for a language of another script, if it is taken as a loan.
    pub fn loan(&self) -> i16 {
        if self.writing == Writing::Latin { loan_gain(self.cost) * self.size } else { 0 }
    }
}

/// A Greek letter, alone or before a few Latin ones, as in "Δt" and "μmol".
fn is_greek_symbol(word: &str) -> bool {
    word.strip_prefix(|letter| matches!(letter, 'α'..='ω'))
        .is_some_and(|rest| rest.len() <= 3 && rest.is_ascii())
}

/// What a Latin word of this cost gains as a loan. A rare word such as a brand name is readily
/// borrowed, and gains more than a common one such as "the".
#[inline]
pub fn loan_gain(cost: i16) -> i16 {
    (cost - 20).clamp(25, 65)
}

/// How many words of usual length a word counts as. In a script without spaces, it may be many.
fn size(word: &str) -> i16 {
    let weight = |letter| match letter {
        '\u{E00}'..='\u{EFF}' | '\u{3040}'..='\u{30FF}' => 4,
        '\u{3400}'..='\u{9FFF}' => 7,
        _ => 1,
    };
    let letters = if word.is_ascii() { word.len() } else { word.chars().map(weight).sum() };
    (1 + letters / LETTERS_PER_WORD).min(MAX_SIZE) as i16
}

/// Nats as points.
pub fn points(nats: f32) -> i16 {
    (nats * POINTS_PER_NAT).round() as i16
}

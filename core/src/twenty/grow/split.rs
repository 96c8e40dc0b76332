//! What a question is worth at a node.

use std::sync::LazyLock;

use crate::twenty::{
    knowledge::{Knowledge, QuestionId, ThingId},
    votes::Votes,
};

/// The share of answers that go astray even where all votes agree: the price of asking at all.
const SLIPS: f64 = 0.1;
/// The clarity of a cell whose votes all agree. A tie has none, like a blank.
const UNANIMOUS: u64 = 256;
/// How many of a table's things it is better to misplace than one that a player taught.
const TAUGHT_WEIGHT: u64 = 50;

/// How a thing counts in a [`Split`].
#[derive(Clone, Copy)]
pub(super) struct Standing {
    weight: u64,
    is_once_taught: bool,
}

impl Standing {
    pub fn of(knowledge: &Knowledge, thing: ThingId) -> Self {
        Self { weight: weight(knowledge, thing), is_once_taught: is_once_taught(knowledge, thing) }
    }
}

/// How the things at a node stand on one question.
#[derive(Clone, Copy)]
pub(super) struct Split {
    pub question: QuestionId,
    pub yes: usize,
    pub no: usize,
    /// The things with any vote, ties included.
    pub voted: usize,
    /// Those of them that were taught once.
    pub voted_once_taught: usize,
    /// How far each thing's votes agree, times the thing's weight.
    clarity: u64,
}

impl Split {
    pub fn new(question: QuestionId) -> Self {
        Self { question, yes: 0, no: 0, voted: 0, voted_once_taught: 0, clarity: 0 }
    }

    pub fn count(&mut self, thing: Standing, votes: Votes) {
        let count = votes.count();
        let lead = u64::from(votes.yes.abs_diff(votes.no));
        if count == 0 {
            return;
        }
        self.yes += usize::from(votes.yes > votes.no);
        self.no += usize::from(votes.yes < votes.no);
        self.voted += 1;
        self.voted_once_taught += usize::from(thing.is_once_taught);
        let clarity = if lead == count { UNANIMOUS } else { UNANIMOUS * lead / count };
        self.clarity += thing.weight * clarity;
    }

    pub fn remove(&mut self, part: &Self) {
        self.yes -= part.yes;
        self.no -= part.no;
        self.voted -= part.voted;
        self.voted_once_taught -= part.voted_once_taught;
        self.clarity -= part.clarity;
    }

    pub fn separates(&self) -> bool {
        self.yes > 0 && self.no > 0
    }

    /// Information per round lost, at a node with this many `things` and this sum of `weights`.
    pub fn worth(&self, things: usize, weights: u64) -> f64 {
        // Where nothing is clear, half the players take the wrong branch.
        let astray = (UNANIMOUS * weights - self.clarity) as f64 / (2 * UNANIMOUS) as f64;
        gain_bits(self.yes, self.no) / (SLIPS * things as f64 + astray)
    }
}

/// The worth of asking after one of the things by name, which leads nobody astray.
pub(super) fn worth_of_naming(things: usize) -> f64 {
    gain_bits(1, things - 1) / (SLIPS * things as f64)
}

/// How much it matters to put the thing on the right side.
pub(super) fn weight(knowledge: &Knowledge, thing: ThingId) -> u64 {
    if knowledge.is_in_table(thing) { 1 } else { TAUGHT_WEIGHT }
}

pub(super) fn is_once_taught(knowledge: &Knowledge, thing: ThingId) -> bool {
    knowledge.leaves(thing) <= 1
}

/// The bits, summed over the things, that an answer gives about which one is meant.
fn gain_bits(yes: usize, no: usize) -> f64 {
    // Most nodes are small, and their logarithms are needed again and again.
    static SMALL: LazyLock<Vec<f64>> = LazyLock::new(|| (1..=256).map(log2).collect());
    let log = |count: usize| SMALL.get(count - 1).copied().unwrap_or_else(|| log2(count));
    let bits = |count: usize| count as f64 * log(count);
    bits(yes + no) - (bits(yes) + bits(no))
}

/// A logarithm from arithmetic alone, because the library's differs between machines.
fn log2(count: usize) -> f64 {
    let whole = count.ilog2();
    let rest = count as f64 / (1_u64 << whole) as f64;
    // ln x = 2 (z + z³/3 + z⁵/5 + ...), where z = (x - 1) / (x + 1) is at most a third.
    let z = (rest - 1.0) / (rest + 1.0);
    let series = (0..12).rev().fold(0.0, |sum, k| sum * z * z + 1.0 / f64::from(2 * k + 1));
    f64::from(whole) + 2.0 * z * series * std::f64::consts::LOG2_E
}

//! Rates a question as the next fork of a growing tree.
//!
//! A good question splits the things evenly, and has answers that people agree on. Its *worth* is
//! its information gain, divided by the number of rounds that it is expected to send down the wrong
//! branch.

use std::sync::LazyLock;

use crate::twenty::{
    knowledge::{Knowledge, QuestionId, ThingId},
    votes::Votes,
};

/// The clarity of a cell whose votes all agree. Clarity falls with the majority's lead, to 0 for a
/// tie or a blank. It is an integer so that sums of it can be subtracted exactly.
const UNANIMOUS: u64 = 256;
/// Misplacing a thing that a player taught costs as much as misplacing this many from a table.
const TAUGHT_WEIGHT: u64 = 50;

/// What [`Split::count`] needs to know of a thing, looked up once for all its questions.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    weight: u64,
    is_unique: bool,
}

impl Standing {
    pub fn of(knowledge: &Knowledge, thing: ThingId) -> Self {
        Self { weight: weight(knowledge, thing), is_unique: is_unique(knowledge, thing) }
    }
}

/// How one question divides the things of a branch.
#[derive(Clone, Copy)]
pub(super) struct Split {
    pub question: QuestionId,
    /// How many things have a majority for yes.
    pub yes: usize,
    pub no: usize,
    /// How many things have any vote on the question, including those whose votes tie.
    pub voted: usize,
    /// How many of the things with a vote have at most one leaf.
    pub voted_unique: usize,
    /// The sum over the things of each one's weight times its cell's clarity: see [`UNANIMOUS`].
    clarity: u64,
}

impl Split {
    pub fn new(question: QuestionId) -> Self {
        Self { question, yes: 0, no: 0, voted: 0, voted_unique: 0, clarity: 0 }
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
        self.voted_unique += usize::from(thing.is_unique);
        let clarity = if lead == count { UNANIMOUS } else { UNANIMOUS * lead / count };
        self.clarity += thing.weight * clarity;
    }

    pub fn remove(&mut self, part: &Self) {
        self.yes -= part.yes;
        self.no -= part.no;
        self.voted -= part.voted;
        self.voted_unique -= part.voted_unique;
        self.clarity -= part.clarity;
    }

    pub fn separates(&self) -> bool {
        self.yes > 0 && self.no > 0
    }

    /// The information gain per round lost, in a branch of this many `things` whose weights add up
    /// to `weights`. Any question loses the share `cost` of the rounds.
    pub fn worth(&self, things: usize, weights: u64, cost: f64) -> f64 {
        // A cell with no clarity sends half of its thing's rounds down the wrong branch.
        let astray = (UNANIMOUS * weights - self.clarity) as f64 / (2 * UNANIMOUS) as f64;
        gain_bits(self.yes, self.no) / (cost * things as f64 + astray)
    }
}

/// The worth of asking for one of the things by name. That gains little, but is never unclear.
pub(super) fn worth_of_naming(things: usize, cost: f64) -> f64 {
    gain_bits(1, things - 1) / (cost * things as f64)
}

/// The cost of putting the thing in the wrong branch, where a thing from a table costs 1.
pub(super) fn weight(knowledge: &Knowledge, thing: ThingId) -> u64 {
    if knowledge.is_in_table(thing) { 1 } else { TAUGHT_WEIGHT }
}

/// Whether the thing has at most one leaf, so that no two paths can disagree about it.
pub(super) fn is_unique(knowledge: &Knowledge, thing: ThingId) -> bool {
    knowledge.leaves(thing) <= 1
}

/// The information gain of splitting equally likely things into `yes` and `no`, times their number.
fn gain_bits(yes: usize, no: usize) -> f64 {
    // Most branches are small, so the same few logarithms are needed again and again.
    static SMALL: LazyLock<Vec<f64>> = LazyLock::new(|| (1..=256).map(log2).collect());
    let log = |count: usize| SMALL.get(count - 1).copied().unwrap_or_else(|| log2(count));
    let bits = |count: usize| count as f64 * log(count);
    bits(yes + no) - (bits(yes) + bits(no))
}

/// The base-2 logarithm, by basic arithmetic alone. The last bits of `f64::log2` differ between
/// machines, which could make them grow different trees.
fn log2(count: usize) -> f64 {
    let whole = count.ilog2();
    let rest = count as f64 / (1_u64 << whole) as f64;
    // ln x = 2 (z + z³/3 + z⁵/5 + ...), where z = (x - 1) / (x + 1) is at most a third.
    let z = (rest - 1.0) / (rest + 1.0);
    let series = (0..12).rev().fold(0.0, |sum, k| sum * z * z + 1.0 / f64::from(2 * k + 1));
    f64::from(whole) + 2.0 * z * series * std::f64::consts::LOG2_E
}

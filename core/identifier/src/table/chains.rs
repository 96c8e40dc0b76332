//! The Markov chains of all lanes, merged so that one walk through a word gives every cost.
//!
//! A gram that few lanes know has an entry for each, with its weight there. One that many know has
//! a single entry, which leads to a full row. That row already holds the weights of the gram's
//! suffixes, so each letter takes a few entries and one row.

use bytemuck::{Pod, Zeroable};
use prefetch_index::prefetch_index;
use wide::i16x8;

use super::{hashing, lanes::LANES, word::Costs};
use crate::gram::Gram;

/// A word's letters are looked up this many at a time.
const LETTERS_AT_ONCE: usize = 16;
/// The full row that every word starts with.
pub const START_ROW: usize = 0;
/// The full row for a letter that has no other.
pub const UNSEEN_ROW: usize = 1;

/// A weight for each lane.
pub type FullRow = [[u8; 2]; LANES];

/// One line of the processor's cache. What does not fit goes on in the next bucket.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Bucket {
    pub tags: [[u8; 2]; 16],
    pub entries: [Entry; 16],
}

/// A lane and a weight, or, if the first byte is past the lanes, the number of a full row.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Entry(pub [u8; 2]);

#[derive(Clone, Copy)]
pub struct Chains<'a> {
    /// The last few are only for what overflows.
    pub buckets: &'a [Bucket],
    pub rows: &'a [FullRow],
}

/// The most symbols in a gram of this word. Scripts that few languages share need fewer.
#[inline]
pub fn order(word: &str) -> usize {
    match word.chars().next() {
        Some(
            '\u{370}'..='\u{3FF}' | '\u{530}'..='\u{58F}' | '\u{A00}'..='\u{11FF}' | '\u{3000}'..,
        ) => 2,
        _ => 4,
    }
}

impl Bucket {
    /// How many at the end no gram starts in.
    pub const SPARE: usize = 64;

    /// Where a gram's entries start.
    #[inline]
    pub fn first(hash: u64, buckets: usize) -> usize {
        hashing::scale(hash, buckets - Self::SPARE)
    }

    /// A bit for each entry with this tag.
    #[inline]
    fn matches(&self, tag: [u8; 2]) -> u32 {
        let [low, high]: [i16x8; 2] = bytemuck::cast(self.tags);
        let tag = i16x8::splat(i16::from_ne_bytes(tag));
        low.simd_eq(tag).to_bitmask() | high.simd_eq(tag).to_bitmask() << 8
    }
}

impl Chains<'_> {
    /// What a folded word costs in each lane.
    ///
    /// Buckets and rows are seldom in the processor's cache, so all that some letters need are asked
    /// for before any is used.
    pub fn costs(&self, word: &str) -> Costs {
        let (mut costs, mut scattered) = (self.rows[START_ROW].map(i16::from_le_bytes), [0; LANES]);
        let (order, mut grams) = (order(word), Gram::all_in(word).peekable());
        while grams.peek().is_some() {
            let (mut some, mut count) = ([(Gram::EMPTY, UNSEEN_ROW); LETTERS_AT_ONCE], 0);
            for gram in grams.by_ref().take(LETTERS_AT_ONCE) {
                for length in [order, order - 1] {
                    let hash = hashing::of_number(gram.ending(length).bits());
                    let first = Bucket::first(hash, self.buckets.len());
                    prefetch_index(self.buckets, first);
                    prefetch_index(self.buckets, first + 1);
                }
                (some[count].0, count) = (gram, count + 1);
            }
            for (gram, row) in &mut some[..count] {
                let mut lengths = (1..=gram.len().min(order)).rev();
                let found =
                    lengths.find_map(|length| self.add(gram.ending(length), &mut scattered));
                *row = found.unwrap_or(UNSEEN_ROW);
                (0..LANES).step_by(32).for_each(|lane| prefetch_index(&self.rows[*row], lane));
            }
            for &(_, row) in &some[..count] {
                for (cost, weight) in costs.iter_mut().zip(&self.rows[row]) {
                    *cost = cost.saturating_add(i16::from_le_bytes(*weight));
                }
            }
        }
        std::array::from_fn(|lane| costs[lane].saturating_add(scattered[lane]).max(0))
    }

    /// Adds a gram's entries to `costs`, or else finds its full row.
    #[inline]
    fn add(&self, gram: Gram, costs: &mut Costs) -> Option<usize> {
        let hash = hashing::of_number(gram.bits());
        for bucket in &self.buckets[Bucket::first(hash, self.buckets.len())..] {
            let mut matches = bucket.matches(hashing::tag(hash));
            while matches != 0 {
                let Entry([lane, weight]) = bucket.entries[matches.trailing_zeros() as usize % 16];
                let Some(cost) = costs.get_mut(usize::from(lane)) else {
                    return Some((usize::from(lane) - LANES) << 8 | usize::from(weight));
                };
                *cost = cost.saturating_add(weight.cast_signed().into());
                matches &= matches - 1;
            }
            if bucket.tags[15] == [0; 2] {
                break;
            }
        }
        None
    }
}

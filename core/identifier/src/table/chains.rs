//! The Markov chains of many languages (*lanes*), merged so that one walk through a word gives its
//! *cost*, or negative log probability, in each.
//!
//! A word's cost is the sum of the weights of all the grams in it. A gram that many lanes have gets
//! a dense *row*, with a weight for each lane, which includes the weights of the gram's suffixes. A
//! rarer gram gets a sparse *entry* for each lane that has it. So each letter of a word needs one
//! row and a few entries.

use std::array;

use bytemuck::{Pod, Zeroable};
use prefetch_index::prefetch_index;
use wide::i16x8;

use super::{
    hashing,
    lanes::{BANK, Bank},
    word::Costs,
};
use crate::gram::Gram;

/// A letter that a language has never seen is taken to be one of this many equally likely ones.
pub const UNSEEN_LETTERS: f64 = 10_000.0;
/// In Witten-Bell smoothing, a context backs off to the shorter one as if it had seen this many new
/// symbols for each different symbol that followed it.
pub const NOVELTY: f64 = 4.0;

/// The row that every word starts with.
pub const START_ROW: usize = 0;
/// The row for a letter that has no other.
pub const UNSEEN_ROW: usize = 1;
/// A byte of a row stands for a weight of `ROW_FLOOR + byte * ROW_STEP` points.
pub const ROW_STEP: i16 = 2;
pub const ROW_FLOOR: i16 = -200;
const MAX_ORDER: usize = 4;
/// A word's letters are looked up this many at a time.
const LETTERS_AT_ONCE: usize = 16;

/// Sixteen values with their keys' tags, which fill one cache line. Any more overflow into the next.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Bucket {
    pub tags: [[u8; 2]; 16],
    pub values: [[u8; 2]; 16],
}

/// A hash table in which a key may have several values.
#[derive(Clone, Copy)]
pub struct Buckets<'a>(pub &'a [Bucket]);

/// The merged chains of one [`Bank`]: the languages in the Latin script, or all the others.
#[derive(Clone, Copy)]
pub struct Chains<'a> {
    pub rows: &'a [[u8; BANK]],
    /// The number of each gram's row. This table is small, and mostly in the processor's cache.
    pub directory: Buckets<'a>,
    /// The weights of the rarer grams, each as a lane's position in the bank and a signed byte.
    pub entries: Buckets<'a>,
}

/// The most symbols in a gram of this word. Scripts that few languages share need fewer.
#[inline]
pub fn order(word: &str) -> usize {
    match word.chars().next() {
        Some('가'..) => 1,
        Some(
            '\u{3000}'.. | '\u{370}'..='\u{3FF}' | '\u{530}'..='\u{58F}' | '\u{A00}'..='\u{11FF}',
        ) => 2,
        _ => MAX_ORDER,
    }
}

impl Buckets<'_> {
    /// This many buckets at the end are only for overflow.
    pub const SPARE: usize = 64;

    /// The bucket in which a key's values start.
    #[inline]
    pub fn first(hash: u64, buckets: usize) -> usize {
        hashing::scale(hash, buckets - Self::SPARE)
    }

    #[inline]
    fn prefetch(self, hash: u64) {
        let first = Self::first(hash, self.0.len());
        prefetch_index(self.0, first);
        prefetch_index(self.0, first + 1);
    }

    #[inline]
    fn for_each(self, hash: u64, mut visit: impl FnMut([u8; 2])) {
        let tag = i16x8::splat(i16::from_ne_bytes(hashing::tag(hash)));
        for bucket in &self.0[Self::first(hash, self.0.len())..] {
            let [low, high]: [i16x8; 2] = bytemuck::cast(bucket.tags);
            let mut matches = low.simd_eq(tag).to_bitmask() | high.simd_eq(tag).to_bitmask() << 8;
            while matches != 0 {
                visit(bucket.values[matches.trailing_zeros() as usize % 16]);
                matches &= matches - 1;
            }
            if bucket.tags[15] == [0; 2] {
                return;
            }
        }
    }
}

impl Chains<'_> {
    /// The negative log probability of a folded word in each of the bank's lanes, in tenths of a
    /// nat.
    ///
    /// Rows and entries are seldom in the processor's cache, so those for a batch of letters are
    /// all prefetched before any is used.
    #[inline(always)]
    pub fn costs(&self, word: &str) -> [i16; BANK] {
        let mut sums = [0; BANK];
        let mut scattered = [0_i16; BANK];
        let mut add_row = |row: usize| {
            for (sum, &byte) in sums.iter_mut().zip(&self.rows[row]) {
                *sum = i16::saturating_add(*sum, i16::from(byte) * ROW_STEP + ROW_FLOOR);
            }
        };
        add_row(START_ROW);
        let order = order(word);
        let mut grams = Gram::all_in(word).peekable();
        while grams.peek().is_some() {
            // For each letter, the hash of the gram of each length that it ends, and the longest.
            let mut endings = [([0; MAX_ORDER], 0); LETTERS_AT_ONCE];
            let mut letters = 0;
            for ((hashes, longest), gram) in endings.iter_mut().zip(grams.by_ref()) {
                *longest = gram.len().min(order);
                *hashes =
                    array::from_fn(|shorter| hashing::of_number(gram.ending(shorter + 1).bits()));
                for &hash in &hashes[longest.saturating_sub(3)..*longest] {
                    prefetch_index(self.directory.0, Buckets::first(hash, self.directory.0.len()));
                }
                letters += 1;
            }
            let mut rows = [UNSEEN_ROW; LETTERS_AT_ONCE];
            let mut rowless = [0; MAX_ORDER * LETTERS_AT_ONCE];
            let mut count = 0;
            for ((hashes, longest), row) in endings[..letters].iter().zip(&mut rows) {
                for &hash in hashes[..*longest].iter().rev() {
                    if let Some(found) = self.row_of(hash) {
                        prefetch_index(self.rows, found);
                        *row = found;
                        break;
                    }
                    self.entries.prefetch(hash);
                    rowless[count] = hash;
                    count += 1;
                }
            }
            for &hash in &rowless[..count] {
                self.entries.for_each(hash, |[place, weight]| {
                    let sum = &mut scattered[usize::from(place) % BANK];
                    *sum = sum.wrapping_add(weight.cast_signed().into());
                });
            }
            rows[..letters].iter().copied().for_each(&mut add_row);
        }
        array::from_fn(|place| sums[place].saturating_add(scattered[place]).max(0))
    }

    #[inline]
    fn row_of(&self, hash: u64) -> Option<usize> {
        let mut row = None;
        self.directory.for_each(hash, |number| row = Some(u16::from_le_bytes(number).into()));
        row
    }
}

/// The chains of the languages in the Latin script, and those of all the others.
#[derive(Clone, Copy)]
pub struct AllChains<'a> {
    pub latin: Chains<'a>,
    pub others: Chains<'a>,
}

impl AllChains<'_> {
    /// What a folded word costs in each lane. It is impossible in the lanes of the other bank.
    #[inline(always)]
    pub fn costs(&self, word: &str) -> Costs {
        let bank = Bank::of(word);
        let chains = if bank == Bank::Latin { &self.latin } else { &self.others };
        bank.spread(&chains.costs(word), i16::MAX)
    }
}

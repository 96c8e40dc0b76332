//! Eight chains side by side, so that one lookup scores a letter in all of them.
//!
//! A row holds the summed weights of a gram and all its suffixes, so a letter costs one row: that
//! of the longest known gram that ends there. More languages take more banks, not wider rows,
//! which keeps the size in proportion to their number.

use bytemuck::{Pod, Zeroable};
use wide::{i16x8, i32x8};

use super::{
    super::gram::{Gram, ORDER},
    image::{self, Image, Section},
    perfect,
    smoothing::Weights,
};

/// Chains per bank.
pub const LANES: usize = 8;
/// Costs are whole numbers of this fraction of a nat.
pub const STEPS_PER_NAT: i32 = 160;
/// Letters looked up together, so that their waits for memory overlap.
const BATCH: usize = 16;
const ROUNDS_FETCHED: usize = 3;
/// Rows that take no more room than this stay in the processor's cache.
const CACHED_BYTES: usize = 64 << 10;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Row {
    /// Half of the gram's hash. One lookup in four billion takes another gram's row for its own.
    tag: u32,
    weights: [i16; LANES],
}

/// Where a bank lies in an [`Image`].
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Bank {
    pilots: Section,
    rows: Section,
    /// The weights of the empty gram, which every symbol pays.
    base: [i16; LANES],
    /// The length of its longest gram.
    order: usize,
    alphabet: Alphabet,
}

/// The symbols in a bank's grams, and a few more. No gram with any other is worth looking up.
#[derive(serde::Serialize, serde::Deserialize)]
struct Alphabet([u128; 32]);

impl Alphabet {
    fn place(symbol: char) -> (usize, u128) {
        (symbol as usize / 128 % 32, 1 << (symbol as u32 % 128))
    }

    fn add(&mut self, symbol: char) {
        let (index, bit) = Self::place(symbol);
        self.0[index] |= bit;
    }

    fn may_have(&self, symbol: char) -> bool {
        let (index, bit) = Self::place(symbol);
        self.0[index] & bit != 0
    }
}

impl Bank {
    /// Lays out up to [`LANES`] chains.
    pub fn build(chains: &[Weights], image: &mut Image) -> Self {
        let hashes = chains.iter().flatten().map(|(gram, _)| perfect::hash(gram.bits()));
        let (pilots, slots) = perfect::arrange(hashes.collect());
        let slot = |gram: Gram| perfect::slot(perfect::hash(gram.bits()), &pilots, slots);
        let mut rows = vec![Row::zeroed(); slots];
        // For the grams of each length, their slots and those of their suffixes.
        let mut suffixes: [Vec<(u32, u32)>; ORDER + 1] = Default::default();
        let (mut is_filled, mut alphabet) = (vec![false; slots], Alphabet([0; _]));
        for (lane, chain) in chains.iter().enumerate() {
            for &(gram, nats) in chain {
                let at = slot(gram);
                rows[at].tag = perfect::hash(gram.bits()) as u32;
                rows[at].weights[lane] = (nats * STEPS_PER_NAT as f32).round() as i16;
                if !std::mem::replace(&mut is_filled[at], true) {
                    gram.symbols().for_each(|symbol| alphabet.add(symbol));
                    suffixes[gram.len()].push((at as u32, slot(gram.suffix()) as u32));
                }
            }
        }
        for &(at, suffix) in suffixes[2..].iter().flatten() {
            let inherited = i16x8::from_array(rows[suffix as usize].weights);
            let weights = &mut rows[at as usize].weights;
            *weights = inherited.saturating_add((*weights).into()).to_array();
        }
        let order = suffixes.iter().rposition(|grams| !grams.is_empty()).unwrap_or(0);
        let base = rows[slot(Gram::EMPTY)].weights;
        Self { pilots: image.push(&pilots), rows: image.push(&rows), base, order, alphabet }
    }

    /// What a folded word costs in each chain.
    pub fn costs(&self, image: &Image, word: &str) -> [i32; LANES] {
        let (pilots, rows) = (image.get(self.pilots), image.get(self.rows));
        let mut total = i32x8::ZERO;
        let mut batch = [Gram::START; BATCH];
        let (mut filled, mut symbols, mut known) = (1, 0, 1);
        for gram in Gram::all_in(word) {
            if filled == BATCH {
                total += longest_rows(pilots, rows, &mut batch);
                filled = 0;
            }
            known = if self.alphabet.may_have(gram.last()) { self.order.min(known + 1) } else { 0 };
            batch[filled] = gram.ending(known);
            (filled, symbols) = (filled + usize::from(known > 0), symbols + 1);
        }
        total += longest_rows(pilots, rows, &mut batch[..filled]);
        (total + i32x8::from_i16x8(self.base.into()) * i32x8::splat(symbols)).to_array()
    }
}

/// Long grams are seldom in the processor's cache, so the first rounds' rows are asked for at once.
fn prefetch_rows(pilots: &[u16], rows: &[Row], grams: &[Gram]) {
    let mut hashes = [[0; ROUNDS_FETCHED]; BATCH];
    for (hashes, gram) in hashes.iter_mut().zip(grams) {
        *hashes = std::array::from_fn(|round| perfect::hash(gram.ending(ORDER - round).bits()));
        hashes.iter().for_each(|&hash| image::prefetch(pilots, perfect::bucket(hash, pilots)));
    }
    for &hash in hashes[..grams.len()].as_flattened() {
        image::prefetch(rows, perfect::slot(hash, pilots, rows.len()));
    }
}

/// Sums the row of each gram's longest known ending. Misses are shortened and go round again.
fn longest_rows(pilots: &[u16], rows: &[Row], grams: &mut [Gram]) -> i32x8 {
    if size_of_val(rows) > CACHED_BYTES {
        prefetch_rows(pilots, rows, grams);
    }
    let mut total = i32x8::ZERO;
    let mut pending = grams.len();
    while pending > 0 {
        for at in 0..std::mem::take(&mut pending) {
            let hash = perfect::hash(grams[at].bits());
            let (row, tag) = (&rows[perfect::slot(hash, pilots, rows.len())], hash as u32);
            let hit = row.tag == tag;
            total +=
                i32x8::from_i16x8(i16x8::from_array(row.weights) & i16x8::splat(-i16::from(hit)));
            let shorter = grams[at].suffix();
            grams[pending] = shorter;
            pending += usize::from(!hit & (shorter != Gram::EMPTY));
        }
    }
    total
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::{
        super::{super::learner::counts_of, smoothing},
        *,
    };

    proptest! {
        #[test]
        fn rows_give_what_the_weights_add_up_to(texts in ["[abcé][abcé ]{0,60}", "[a-f]{1,9}"], word in "[a-dé]{1,40}") {
            let chains = texts.map(|text| smoothing::chain(&counts_of(&text).grams()));
            let mut image = Image::default();
            let bank = Bank::build(&chains, &mut image);
            for (chain, steps) in chains.iter().zip(bank.costs(&image, &word)) {
                let nats = steps as f32 / STEPS_PER_NAT as f32;
                prop_assert!((nats - smoothing::cost(chain, &word)).abs() < 0.04 * (word.len() + 1) as f32);
            }
        }
    }
}

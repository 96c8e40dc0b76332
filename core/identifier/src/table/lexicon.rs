//! The words of the shipped lists, each already scored in every language (*lane*).
//!
//! A perfect hash gives each word a row of its own, so a lookup never probes twice. It works as
//! PTHash does: words fall into small buckets, and each bucket has a *pilot*, a number that was
//! chosen so that mixing it into the words' hashes sends them to free slots.

use bytemuck::{Pod, Zeroable};
use prefetch_index::prefetch_index;

use super::{
    chains::AllChains,
    hashing,
    lanes::{BANK, Bank, LANES},
    word::{MAX_GAIN, Scored, Writing},
};

/// A row has room for a word's scores in this many languages.
pub const PAIRS: usize = 6;

/// A word's score in every lane of the Latin script.
pub type FullRow = [u8; BANK];

/// What the lexicon knows of a word.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Row {
    /// With the upper half of `flags`, twenty bits of the word's hash.
    pub tag: [u8; 2],
    /// Its cost in the lane that it suits best.
    pub cost: u8,
    pub flags: u8,
    /// Pairs of a lane and the word's score in it, highest score first.
    pub pairs: [[u8; 2]; PAIRS],
}

impl Row {
    /// A common Latin word that scores in more lanes than `pairs` can hold. Its scores are in a
    /// [`FullRow`], whose number is stored in place of the first three lanes of `pairs`.
    pub const FULL: u8 = 1;
    /// A rare word that scores in more lanes than `pairs` can hold. The Markov chains give the
    /// rest.
    pub const PARTIAL: u8 = 2;
    /// Its writing is [`Writing::Latin`].
    pub const LATIN: u8 = 4;
    /// Its writing is [`Writing::Host`].
    pub const HOST: u8 = 8;

    /// Whether this is the row of the word with this hash. Another word passes once in a million.
    #[inline]
    pub fn is_of(&self, hash: u64) -> bool {
        let head = u32::from_le_bytes([self.tag[0], self.tag[1], self.cost, self.flags]);
        (head ^ hash as u32) & 0xF000_FFFF == 0
    }

    #[inline]
    pub fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    #[inline]
    pub fn full_row(&self) -> usize {
        let [[low, _], [middle, _], [high, _], ..] = self.pairs;
        u32::from_le_bytes([low, middle, high, 0]) as usize
    }
}

/// Some words' rows, under a perfect hash.
#[derive(Clone, Copy)]
pub struct Shelf<'a> {
    pub pilots: &'a [[u8; 2]],
    pub rows: &'a [Row],
}

/// Most texts need only the common words, which are few enough to stay in the processor's cache.
#[derive(Clone, Copy)]
pub struct Lexicon<'a> {
    pub common: Shelf<'a>,
    pub rare: Shelf<'a>,
    pub full_rows: &'a [FullRow],
}

impl Shelf<'_> {
    /// The only slot in which the word with this hash can be.
    #[inline]
    pub fn slot(&self, hash: u64) -> usize {
        let pilot = self.pilots[hashing::scale(hash, self.pilots.len())];
        hashing::steer(hash, u16::from_le_bytes(pilot), self.rows.len())
    }

    /// Prefetches the pilot that [`slot`](Self::slot) will need.
    #[inline]
    pub fn prefetch_pilot(&self, hash: u64) {
        prefetch_index(self.pilots, hashing::scale(hash, self.pilots.len()));
    }

    #[inline]
    fn find(&self, hash: u64) -> Option<&Row> {
        Some(&self.rows[self.slot(hash)]).filter(|row| row.is_of(hash))
    }
}

impl Lexicon<'_> {
    /// Prefetches the rows of the words with these hashes, so that the waits for them overlap.
    pub fn prefetch(&self, hashes: &[u64]) {
        for &hash in hashes {
            self.common.prefetch_pilot(hash);
            self.rare.prefetch_pilot(hash);
        }
        hashes.iter().for_each(|&hash| prefetch_index(self.common.rows, self.common.slot(hash)));
        for &hash in hashes {
            match self.common.find(hash) {
                Some(row) if row.has(Row::FULL) => prefetch_index(self.full_rows, row.full_row()),
                Some(_) => {}
                None => prefetch_index(self.rare.rows, self.rare.slot(hash)),
            }
        }
    }

    /// The score of the word with this hash in a Latin-script `lane`, or 0 if it is not a common
    /// word.
    #[inline]
    pub fn common_gain(&self, hash: u64, lane: usize) -> i16 {
        let gain = self.common.find(hash).and_then(|row| match row.has(Row::FULL) {
            true => Some(self.full_rows[row.full_row()][lane]),
            false => row.pairs.iter().find(|pair| usize::from(pair[0]) == lane).map(|pair| pair[1]),
        });
        gain.unwrap_or(0).into()
    }

    /// Scores a folded word: by its row if it has one, and otherwise by the chains.
    #[inline(always)]
    pub fn score(&self, word: &str, chains: &AllChains) -> Scored {
        let hash = hashing::of_word(word);
        let Some(row) = self.common.find(hash).or_else(|| self.rare.find(hash)) else {
            return Scored::new(word, chains.costs(word));
        };
        let cost = row.cost.into();
        let writing = Writing::of(word);
        if row.has(Row::FULL) {
            let gains = Bank::Latin.spread(&self.full_rows[row.full_row()].map(i16::from), 0);
            return Scored { gains, cost, size: 1, writing };
        }
        let mut gains = [0; LANES];
        if row.has(Row::PARTIAL) {
            let chained = Scored::new(word, chains.costs(word));
            let behind = chained.cost - cost;
            let most = row.pairs[PAIRS - 1][1].into();
            gains = chained.gains.map(|gain| (gain - behind.clamp(0, MAX_GAIN)).clamp(0, most));
        }
        for [lane, gain] in row.pairs.into_iter().filter(|&[_, gain]| gain > 0) {
            gains[usize::from(lane)] = gain.into();
        }
        Scored { gains, cost, size: 1, writing }
    }
}

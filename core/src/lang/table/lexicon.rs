//! The likeliest words with their tallies worked out, so that most words cost one lookup.

use std::{hint::select_unpredictable, ops::Range};

use wide::u16x8;

use super::{
    super::spelling::{
        self,
        scanner::{self, MAX_TOKENS, Scanner},
    },
    chains::Chains,
    image::{self, Image, Section},
    perfect,
    tally::{MAX_LOSS, Tally},
};

/// An entry is one cell or more: half of the word's hash, its cost, and a byte for each pull
/// above the least.
/// One unknown word in four billion takes another's entry for its own.
type Cell = [u8; CELL_BYTES];
const CELL_BYTES: usize = 16;
const COST_AT: usize = 4;
const PULLS_AT: usize = 6;
/// Tokens are added this many at a time: a bit each in a mask, and no sum past 16 bits.
const GROUP: usize = u64::BITS as usize;

/// Where a lexicon lies in an [`Image`].
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Lexicon {
    pilots: Section,
    /// An entry per slot, then one of zeros that stands in for every unknown word.
    cells: Section,
    slots: usize,
    cells_per_entry: usize,
}

/// The tokens of a window, and what the lexicon has for them.
pub struct Lookup {
    pub scanner: Scanner,
    hashes: [u64; MAX_TOKENS],
    /// The first cell of the only entry that can be each token's.
    places: [u32; MAX_TOKENS],
}

impl Lookup {
    pub fn new() -> Box<Self> {
        Box::new(Self { scanner: Scanner::new(), hashes: [0; _], places: [0; _] })
    }
}

impl Lexicon {
    /// Scores and lays out short `words`, which may repeat.
    pub fn build(words: &[&str], chains: &Chains, image: &mut Image) -> Self {
        let folded = words.iter().filter(|word| is_folded(word));
        let mut hashed = Vec::from_iter(folded.map(|&word| (hash(word), word)));
        // Neighbours in the alphabet share rows of the chains, which are then at hand.
        hashed.sort_unstable_by_key(|&(_, word)| word);
        hashed.dedup();
        let (pilots, slots) = perfect::arrange(hashed.iter().map(|&(hash, _)| hash).collect());
        let cells_per_entry = (PULLS_AT + chains.lanes).div_ceil(CELL_BYTES);
        let entry_bytes = cells_per_entry * CELL_BYTES;
        let mut bytes = vec![0; (slots + 1) * entry_bytes];
        for (hash, word) in hashed {
            let mut tally = Tally::new(chains.lanes);
            chains.add_word(image, word, &mut tally);
            if let (true, Ok(cost)) = (tally.is_legible, u16::try_from(tally.cost)) {
                let head = (hash as u32).to_le_bytes().into_iter().chain(cost.to_le_bytes());
                let pulls = tally.pulls.iter().map(|pull| (pull + MAX_LOSS) as u8);
                let entry = &mut bytes[perfect::slot(hash, &pilots, slots) * entry_bytes..];
                entry.iter_mut().zip(head.chain(pulls)).for_each(|(byte, value)| *byte = value);
            }
        }
        Self { pilots: image.push(&pilots), cells: image.push(&bytes), slots, cells_per_entry }
    }

    /// Asks memory for the entry of each token of a window. Short loops let the waits overlap.
    pub fn look_up(&self, image: &Image, window: &str, lookup: &mut Lookup) {
        let Lookup { scanner, hashes, places } = lookup;
        let (pilots, cells) = (image.get(self.pilots), image.get::<Cell>(self.cells));
        scanner.read(window);
        let hashes = &mut hashes[..scanner.token_count()];
        for (hash, key) in hashes.iter_mut().zip(scanner.keys()) {
            *hash = perfect::hash(key);
        }
        for (place, &hash) in places.iter_mut().zip(&*hashes) {
            *place = pilots[perfect::bucket(hash, pilots)].into();
        }
        for (place, &hash) in places.iter_mut().zip(&*hashes) {
            *place =
                (perfect::steer(hash, *place as u16, self.slots) * self.cells_per_entry) as u32;
            image::prefetch(cells, *place as usize);
        }
    }

    /// Adds those of `tokens` that it knows to `tally`, and hands the others' places to `unknown`.
    #[inline]
    pub fn add(
        &self,
        image: &Image,
        Lookup { scanner, hashes, places }: &mut Lookup,
        mut tokens: Range<usize>,
        tally: &mut Tally,
        mut unknown: impl FnMut(Range<usize>),
    ) {
        while !tokens.is_empty() {
            let group = tokens.start..tokens.end.min(tokens.start + GROUP);
            tokens.start = group.end;
            let (hashes, places) = (&hashes[group.clone()], &mut places[group]);
            let mut missing = self.add_entries(image, hashes, places, tally);
            while missing != 0 {
                unknown(scanner.place(tokens.start - 1 - missing.trailing_zeros() as usize));
                missing &= missing - 1;
            }
        }
    }

    /// Adds a folded word to `tally`, if it knows it, and says whether it did.
    pub fn add_word(&self, image: &Image, word: &str, tally: &mut Tally) -> bool {
        let hash = hash(word);
        let place = perfect::slot(hash, image.get(self.pilots), self.slots) * self.cells_per_entry;
        self.add_entries(image, &[hash], &mut [place as u32], tally) == 0
    }

    /// Adds the entries at `places` that belong to `hashes`. Gives a bit for each that does not,
    /// the last one lowest.
    #[inline]
    fn add_entries(
        &self,
        image: &Image,
        hashes: &[u64],
        places: &mut [u32],
        tally: &mut Tally,
    ) -> u64 {
        let cells = image.get::<Cell>(self.cells);
        let blank = (self.slots * self.cells_per_entry) as u32;
        let (mut missing, mut sums) = (0_u64, Sums::default());
        for (&hash, place) in hashes.iter().zip(&mut *places) {
            let is_missing = tag(&cells[*place as usize]) != hash as u32;
            missing = 2 * missing + u64::from(is_missing);
            *place = select_unpredictable(is_missing, blank, *place);
            sums = sums.and(&cells[*place as usize]);
        }
        let words = places.len() as u32 - missing.count_ones();
        let add = |pulls: &mut [i64], sums: &[u16]| {
            for (pull, &sum) in pulls.iter_mut().zip(sums) {
                *pull += i64::from(sum) - i64::from(words) * MAX_LOSS;
            }
        };
        let in_first_cell = tally.pulls.len().min(CELL_BYTES - PULLS_AT);
        let ((first, others), sums) = (tally.pulls.split_at_mut(in_first_cell), sums.by_byte());
        add(first, &sums[PULLS_AT..]);
        for (cell, pulls) in (1..).zip(others.chunks_mut(CELL_BYTES)) {
            let entries = places.iter().map(|&place| &cells[place as usize + cell]);
            add(pulls, &entries.fold(Sums::default(), Sums::and).by_byte());
        }
        tally.cost += i64::from(sums[COST_AT]) + (i64::from(sums[COST_AT + 1]) << 8);
        tally.words += u64::from(words);
        tally.is_legible |= words > 0;
        missing
    }
}

/// The sum of each byte of some cells. Pairs of bytes are added as they lie, and the second of each
/// pair once more by itself, which takes fewer instructions than widening them.
#[derive(Default)]
struct Sums {
    pairs: u16x8,
    seconds: u16x8,
}

impl Sums {
    #[inline]
    fn and(self, cell: &Cell) -> Self {
        let pairs = u16x8::from_array(bytemuck::cast::<_, [u16; 8]>(*cell).map(u16::from_le));
        Self { pairs: self.pairs + pairs, seconds: self.seconds + (pairs >> 8) }
    }

    #[inline]
    fn by_byte(self) -> [u16; CELL_BYTES] {
        let firsts: u16x8 = self.pairs - (self.seconds << 8);
        let halves = [firsts.to_array(), self.seconds.to_array()];
        std::array::from_fn(|byte| halves[byte % 2][byte / 2])
    }
}

fn hash(word: &str) -> u64 {
    perfect::hash(scanner::key(word.as_bytes()))
}

#[inline]
fn tag(&[a, b, c, d, ..]: &Cell) -> u32 {
    u32::from_le_bytes([a, b, c, d])
}

/// A token that matches an entry is taken for that word unread, so it has to be one.
fn is_folded(word: &str) -> bool {
    let mut is_itself = false;
    spelling::for_each_word(word, |place, folded| {
        is_itself = place.len() == word.len() && folded == word
    });
    is_itself
}

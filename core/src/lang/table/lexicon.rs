//! The likeliest words with their tallies worked out, so that most words cost one lookup.

use wide::{i8x16, i16x16};

use super::{
    super::spelling::{self, MAX_TOKENS, Scanner},
    chains::Chains,
    image::{self, Image, Section},
    perfect,
    tally::Tally,
};

/// The longest word that an entry can hold.
pub const MAX_WORD_BYTES: usize = 14;
const WORD_MASK: u128 = (1 << (8 * MAX_WORD_BYTES)) - 1;

/// An entry is a cell with the word and then its cost, followed by cells of one-byte pulls.
type Cell = [u8; CELL_BYTES];
const CELL_BYTES: usize = 16;

/// Where a lexicon lies in an [`Image`].
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Lexicon {
    pilots: Section,
    /// An entry per slot, then one of zeros that stands in for every missing word.
    cells: Section,
    slots: usize,
    cells_per_entry: usize,
}

/// A lookup of some tokens. It has two halves, so that other work can fill the wait for memory.
pub struct Lookup<'text> {
    pub scanner: Scanner<'text>,
    places: [u32; MAX_TOKENS],
}

impl Lookup<'_> {
    #[inline]
    pub fn new() -> Self {
        Self { scanner: Scanner::new(), places: [0; _] }
    }
}

/// A word as an entry holds it, if it is short enough.
fn key(word: &str) -> Option<u128> {
    let mut bytes = [0; CELL_BYTES];
    bytes[..MAX_WORD_BYTES].get_mut(..word.len())?.copy_from_slice(word.as_bytes());
    Some(u128::from_le_bytes(bytes))
}

impl Lexicon {
    /// Scores and lays out `words`, which may repeat.
    pub fn build(words: &[&str], chains: &Chains, image: &mut Image) -> Self {
        let keyed = words
            .iter()
            .filter(|word| is_folded(word))
            .filter_map(|&word| Some((key(word)?, word)));
        let keyed: Vec<_> = keyed.collect();
        let (pilots, slots) =
            perfect::arrange(keyed.iter().map(|&(key, _)| perfect::hash(key)).collect());
        let cells_per_entry = 1 + chains.lanes.div_ceil(CELL_BYTES);
        let mut cells = vec![[0; CELL_BYTES]; (slots + 1) * cells_per_entry];
        for (key, word) in keyed {
            let slot = perfect::slot(perfect::hash(key), &pilots, slots);
            let (head, pulls) = cells[slot * cells_per_entry..][..cells_per_entry].split_at_mut(1);
            if head[0] != [0; CELL_BYTES] {
                continue;
            }
            let mut tally = Tally::new(chains.lanes);
            chains.add_word(image, word, &mut tally);
            if let (true, Ok(cost)) = (tally.is_legible, u16::try_from(tally.cost)) {
                head[0] = (key | u128::from(cost) << (8 * MAX_WORD_BYTES)).to_le_bytes();
                let bytes = pulls.as_flattened_mut().iter_mut();
                bytes.zip(tally.pulls).for_each(|(byte, pull)| *byte = pull as u8);
            }
        }
        Self { pilots: image.push(&pilots), cells: image.push(&cells), slots, cells_per_entry }
    }

    /// Reads the start of `text`, and asks memory for the entry of each token.
    #[inline]
    pub fn begin<'text>(&self, image: &Image, text: &'text str, lookup: &mut Lookup<'text>) {
        let (pilots, cells) = (image.get(self.pilots), image.get::<Cell>(self.cells));
        lookup.scanner.read(text);
        for (place, key) in lookup.places.iter_mut().zip(lookup.scanner.keys()) {
            *place = self.place(key, pilots);
            image::prefetch(cells, *place as usize);
        }
    }

    /// Adds the tokens that it knows to `tally`, and hands the others to `unknown`.
    #[inline]
    pub fn finish<'text>(
        &self,
        image: &Image,
        Lookup { scanner, places }: &mut Lookup<'text>,
        tally: &mut Tally,
        mut unknown: impl FnMut(&'text str),
    ) {
        let cells = image.get::<Cell>(self.cells);
        let blank = (self.slots * self.cells_per_entry) as u32;
        let (mut keys, mut first) = (scanner.keys(), 0);
        for places in places[..scanner.token_count()].chunks_mut(u64::BITS as usize) {
            let mut missing = 0;
            for (index, (place, key)) in places.iter_mut().zip(&mut keys).enumerate() {
                let is_missing = u128::from_le_bytes(cells[*place as usize]) & WORD_MASK != key;
                missing |= u64::from(is_missing) << index;
                *place = std::hint::select_unpredictable(is_missing, blank, *place);
            }
            add_entries(cells, places, places.len() - missing.count_ones() as usize, tally);
            while missing != 0 {
                unknown(scanner.token(first + missing.trailing_zeros() as usize));
                missing &= missing - 1;
            }
            first += places.len();
        }
    }

    /// Adds a folded word to `tally`, if it knows it, and says whether it did.
    pub fn add_word(&self, image: &Image, word: &str, tally: &mut Tally) -> bool {
        let Some(key) = key(word) else { return false };
        let (place, cells) = (self.place(key, image.get(self.pilots)), image.get(self.cells));
        let is_known = u128::from_le_bytes(cells[place as usize]) & WORD_MASK == key;
        if is_known {
            add_entries(cells, &[place], 1, tally);
        }
        is_known
    }

    /// The first cell of the only entry that can hold `key`.
    #[inline]
    fn place(&self, key: u128, pilots: &[u16]) -> u32 {
        (perfect::slot(perfect::hash(key), pilots, self.slots) * self.cells_per_entry) as u32
    }
}

/// Adds the entries at `places`, of which `words` are not blank.
#[inline]
fn add_entries(cells: &[Cell], places: &[u32], words: usize, tally: &mut Tally) {
    let mut cost = 0;
    for (cell, pulls) in (1..).zip(tally.pulls.chunks_mut(CELL_BYTES)) {
        let mut sums = i16x16::ZERO;
        cost = 0;
        for place in places.iter().map(|&place| place as usize) {
            sums += i16x16::from_i8x16(bytemuck::cast::<Cell, i8x16>(cells[place + cell]));
            cost += (u128::from_le_bytes(cells[place]) >> (8 * MAX_WORD_BYTES)) as i64;
        }
        pulls.iter_mut().zip(sums.to_array()).for_each(|(pull, sum)| *pull += i64::from(sum));
    }
    tally.cost += cost;
    tally.words += words as u64;
    tally.is_legible |= words > 0;
}

/// A token that matches an entry is taken for that word unread, so it has to be one.
fn is_folded(word: &str) -> bool {
    let mut is_itself = false;
    spelling::for_each_word(word, |place, folded| {
        is_itself = place.len() == word.len() && folded == word
    });
    is_itself
}

//! A quick first cut of a text into tokens, sixteen bytes at a time.
//!
//! A token is a run of ASCII letters and of characters beyond ASCII, or a whole run without white
//! space if that may hold noise. Most are one word, already folded but for ASCII capitals. Whatever
//! they are, the tokens hold the same words as the text.

use std::ops::Range;

use wide::u8x16;

use super::noise;

/// The most that is read at once. With its tokens, it stays in the processor's nearest cache.
pub const WINDOW_BYTES: usize = 2047;
/// The most tokens in a window.
pub const MAX_TOKENS: usize = WINDOW_BYTES.div_ceil(2);
/// Bytes per bit mask.
const BLOCK_BYTES: usize = 64;
/// A window's blocks, with room for the end of its last token.
const BLOCKS: usize = WINDOW_BYTES / BLOCK_BYTES + 1;
const ROOM: usize = BLOCKS * BLOCK_BYTES;
const KEY_BYTES: usize = size_of::<u128>();
/// Prose has fewer words than this in most blocks.
const EDGES_AT_ONCE: usize = 13;

/// `text` cut at white space. A stretch is longer than a window only if it has no white space.
pub fn stretches(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let bytes = text.as_bytes();
        let length = bytes.get(..WINDOW_BYTES).and_then(|window| {
            let last_space = window.iter().rposition(u8::is_ascii_whitespace);
            last_space.map(|at| at + 1).or_else(|| bytes.iter().position(u8::is_ascii_whitespace))
        });
        let stretch;
        (stretch, text) = text.split_at(length.unwrap_or(text.len()));
        (!stretch.is_empty()).then_some(stretch)
    })
}

/// A token as a number: its bytes if they fit, or else their hash.
pub fn key(token: &[u8]) -> u128 {
    let mut bytes = [0; KEY_BYTES];
    let Some(start) = bytes.get_mut(..token.len()) else {
        return xxhash_rust::xxh3::xxh3_128(token);
    };
    start.copy_from_slice(token);
    u128::from_le_bytes(bytes)
}

/// The tokens and lines of the window that was read last.
pub struct Scanner {
    /// The window with ASCII capitals lowered, then spaces.
    lowered: [u8; ROOM + BLOCK_BYTES],
    /// A bit for each byte of a token.
    in_token: [u64; BLOCKS],
    line_feeds: [u64; BLOCKS],
    /// A bit for each `.` or any of `:;<=>?@` with no space after it: perhaps a sign of noise.
    suspects: [u64; BLOCKS],
    /// Where each token starts and ends.
    edges: [[u16; 2]; MAX_TOKENS + BLOCK_BYTES],
    token_count: usize,
    line_ends: Vec<usize>,
}

impl Scanner {
    pub fn new() -> Self {
        Self {
            lowered: [0; _],
            in_token: [0; _],
            line_feeds: [0; _],
            suspects: [0; _],
            edges: [[0; 2]; _],
            token_count: 0,
            line_ends: Vec::new(),
        }
    }

    /// Reads up to [`WINDOW_BYTES`].
    pub fn read(&mut self, window: &str) {
        let (text, after) = self.lowered.split_at_mut(window.len());
        text.copy_from_slice(window.as_bytes());
        after[..BLOCK_BYTES].fill(b' ');
        let blocks = window.len() / BLOCK_BYTES + 1;
        (0..blocks).for_each(|block| self.classify(block));
        self.join_noise(blocks);
        self.find_edges(blocks);
    }

    fn classify(&mut self, block: usize) {
        let within = |bytes: u8x16, first: u8, last: u8| {
            let offset = bytes - u8x16::splat(first);
            offset.min(u8x16::splat(last - first)).simd_eq(offset)
        };
        let (mut letters, mut signs, mut spaces, mut leads, mut line_feeds) = (0, 0, 0, 0, 0);
        let (sixteens, _) = self.lowered[block * BLOCK_BYTES..][..BLOCK_BYTES].as_chunks_mut();
        for (index, sixteen) in sixteens.iter_mut().enumerate() {
            let bits = |flags: u8x16| u64::from(flags.to_bitmask()) << (16 * index);
            let (bytes, lower_case) = (u8x16::from_array(*sixteen), u8x16::splat(0x20));
            let ascii_letters = within(bytes | lower_case, b'a', b'z');
            *sixteen = (bytes | (ascii_letters & lower_case)).to_array();
            letters |= bits(ascii_letters | bytes);
            signs |= bits(within(bytes, b':', b'@') | bytes.simd_eq(u8x16::splat(b'.')));
            spaces |= bits(within(bytes, 0, b' '));
            leads |= bits((bytes | lower_case).simd_eq(u8x16::splat(0xE2)));
            line_feeds |= bits(bytes.simd_eq(u8x16::splat(b'\n')));
        }
        self.in_token[block] = letters & !self.punctuation(block, leads);
        self.suspects[block] = signs & !(spaces >> 1);
        self.line_feeds[block] = line_feeds;
    }

    /// A bit for each byte of the common marks beyond ASCII, such as curly quotes and dashes, that
    /// lie wholly in a block. `leads` has a bit for each byte that may start one.
    fn punctuation(&self, block: usize, leads: u64) -> u64 {
        let mark = |at: usize| match self.lowered[block * BLOCK_BYTES + at..] {
            [0xE2, 0x80, 0x90..=0xBF, ..] => 0b111 << at,
            [0xC2, 0xA0 | 0xA1 | 0xAB | 0xB0 | 0xBB | 0xBF, ..] => 0b11 << at,
            _ => 0,
        };
        ones(leads & u64::MAX >> 2).map(mark).sum()
    }

    /// Makes one token of each run that holds a sign of noise.
    fn join_noise(&mut self, blocks: usize) {
        let mut joined = 0;
        for block in 0..blocks {
            for at in ones(self.suspects[block]).map(|at| block * BLOCK_BYTES + at) {
                let (before, rest) = self.lowered.split_at(at);
                if at >= joined && noise::is_sign(rest) {
                    let in_run = |byte: &&u8| !byte.is_ascii_whitespace();
                    joined = at + rest.iter().take_while(in_run).count();
                    for byte in at - before.iter().rev().take_while(in_run).count()..joined {
                        self.in_token[byte / BLOCK_BYTES] |= 1 << (byte % BLOCK_BYTES);
                    }
                }
            }
        }
    }

    fn find_edges(&mut self, blocks: usize) {
        let (mut carry, mut count) = (0, 0);
        self.line_ends.clear();
        for (block, &in_token) in self.in_token[..blocks].iter().enumerate() {
            let after_token = in_token << 1 | carry;
            let (starts, ends) = (in_token & !after_token, after_token & !in_token);
            let tokens_before = |at: usize| count + (starts << (63 - at)).count_ones() as usize;
            for at in ones(self.line_feeds[block]) {
                self.line_ends.push(tokens_before(at));
            }
            write_edges::<0>(starts, block, &mut self.edges[count..]);
            write_edges::<1>(ends, block, &mut self.edges[count - carry as usize..]);
            count += starts.count_ones() as usize;
            carry = in_token >> (BLOCK_BYTES - 1);
        }
        self.token_count = count;
    }

    pub fn token_count(&self) -> usize {
        self.token_count
    }

    /// For each line feed, how many tokens come before it.
    pub fn line_ends(&self) -> &[usize] {
        &self.line_ends
    }

    /// The [`key`] of each token, lowered.
    #[inline]
    pub fn keys(&self) -> impl Iterator<Item = u128> {
        self.edges[..self.token_count].iter().map(|&[start, end]| {
            // The remainder changes nothing, but spares a check of the bounds.
            let (start, length) = (usize::from(start) % ROOM, usize::from(end - start));
            let bytes = self.lowered[start..].first_chunk().expect("a block of padding");
            match FIRST_BYTES.get(length) {
                Some(mask) => u128::from_le_bytes(*bytes) & mask,
                None => long_key(&self.lowered[start..][..length]),
            }
        })
    }

    /// Where a token lies in the window.
    #[inline]
    pub fn place(&self, token: usize) -> Range<usize> {
        let [start, end] = self.edges[token];
        start.into()..end.into()
    }
}

/// Writes where the bits of a block are. Writing too many is quicker than a branch that cannot be
/// predicted.
#[inline]
fn write_edges<const SIDE: usize>(mut bits: u64, block: usize, edges: &mut [[u16; 2]]) {
    for some in edges.as_chunks_mut::<EDGES_AT_ONCE>().0 {
        for edge in some {
            edge[SIDE] = (block * BLOCK_BYTES) as u16 + bits.trailing_zeros() as u16;
            bits &= bits.wrapping_sub(1);
        }
        if bits == 0 {
            return;
        }
    }
}

#[cold]
fn long_key(token: &[u8]) -> u128 {
    key(token)
}

/// The places of the bits that are set, lowest first.
#[inline]
fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// Masks for the first 0 to 16 bytes of a key.
static FIRST_BYTES: [u128; KEY_BYTES + 1] = {
    let (mut masks, mut length) = ([0; _], 1);
    while length <= KEY_BYTES {
        masks[length] = u128::MAX >> (8 * (KEY_BYTES - length));
        length += 1;
    }
    masks
};

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::{super::for_each_word, *};

    fn words(text: &str) -> Vec<String> {
        let mut words = Vec::new();
        for_each_word(text, |_, word| words.push(word.to_owned()));
        words
    }

    /// The words of each line, by way of the tokens.
    fn scanned(text: &str) -> Vec<Vec<String>> {
        let (mut scanner, mut lines) = (Scanner::new(), vec![Vec::new()]);
        for stretch in stretches(text) {
            if stretch.len() > WINDOW_BYTES {
                lines.last_mut().unwrap().extend(words(stretch));
                continue;
            }
            scanner.read(stretch);
            let first = lines.len() - 1;
            lines.extend(scanner.line_ends().iter().map(|_| Vec::new()));
            for (index, found) in scanner.keys().enumerate() {
                let token = &stretch[scanner.place(index)];
                assert_eq!(found, key(token.to_ascii_lowercase().as_bytes()));
                let line = scanner.line_ends().partition_point(|&end| end <= index);
                lines[first + line].extend(words(token));
            }
        }
        lines
    }

    #[test]
    fn a_window_may_be_all_edges() {
        for text in ["a ".repeat(3000), "a,".repeat(1023) + "a", "x".repeat(WINDOW_BYTES) + " b"] {
            assert_eq!(scanned(&text), [words(&text)]);
        }
    }

    proptest! {
        #[test]
        fn the_words_of_the_tokens_are_the_words_of_the_text(
            text in "([a-cA-C]{1,20}|[ \n]{1,2}| |[é’«—ª€É中\u{A0}\u{301}\t\x0B]|[ -~]|[.:@/-]|com|www|x{70}){0,400}(|y{2100} a)"
        ) {
            prop_assert_eq!(scanned(&text), Vec::from_iter(text.split('\n').map(words)));
        }
    }
}

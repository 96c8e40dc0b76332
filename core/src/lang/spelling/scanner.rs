//! A quick first cut of a text into tokens, sixteen bytes at a time.
//!
//! A token is a run of ASCII letters and of other characters beyond ASCII. Most are one word, already folded
//! but for ASCII capitals. Whatever they are, the parts hold the same words as the text.

use wide::u8x16;

use super::noise;

/// A text is taken this much at a time, cut at white space.
const WINDOW_BYTES: usize = 256;
/// Bytes per bit mask.
const BLOCK_BYTES: usize = 64;

/// The most tokens that are read at once.
pub const MAX_TOKENS: usize = WINDOW_BYTES / 2;

/// A text cut in three: tokens, then a tangle, then the rest. Any of them may be empty.
pub struct Scanner<'text> {
    /// The stretch that holds the tokens, and no noise.
    text: &'text str,
    /// A run without white space that may hold noise, or is longer than the window.
    pub tangle: &'text str,
    /// What has yet to be read.
    pub rest: &'text str,
    /// The stretch with ASCII capitals lowered, then zeros to the end of its last block.
    lowered: [u8; WINDOW_BYTES + BLOCK_BYTES],
    /// Where tokens start and end, in turn.
    edges: [u8; WINDOW_BYTES],
    edge_count: usize,
}

/// The start of `text`, short enough that every position in it, and its end, fit a byte.
fn window(text: &str) -> &str {
    if text.len() < WINDOW_BYTES { text } else { through_last_space(text, WINDOW_BYTES - 1) }
}

fn through_last_space(text: &str, limit: usize) -> &str {
    let space = text.as_bytes()[..limit].iter().rposition(u8::is_ascii_whitespace);
    &text[..space.map_or(0, |at| at + 1)]
}

impl<'text> Scanner<'text> {
    #[inline]
    pub fn new() -> Self {
        Self { text: "", tangle: "", rest: "", lowered: [0; _], edges: [0; _], edge_count: 0 }
    }

    /// Reads the start of `text`: at least a byte, if it has one.
    #[inline]
    pub fn read(&mut self, text: &'text str) {
        self.text = window(text);
        let (stretch, after) = self.lowered.split_at_mut(self.text.len());
        stretch.copy_from_slice(self.text.as_bytes());
        after[..BLOCK_BYTES].fill(0);
        let is_tangled = self.find_edges() || self.text.is_empty();
        let rest = &text[self.text.len()..];
        let run = || rest.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(rest.len());
        (self.tangle, self.rest) = rest.split_at(if is_tangled { run() } else { 0 });
    }

    /// Says whether it met a sign of noise, and so cut the text short before that run.
    #[inline]
    fn find_edges(&mut self) -> bool {
        let (mut in_token, mut count) = (0, 0);
        for start in (0..=self.text.len()).step_by(BLOCK_BYTES) {
            let (letters, mut suspects) = self.classify(start);
            let mut edges = letters ^ (letters << 1 | in_token);
            in_token = letters >> (BLOCK_BYTES - 1);
            while edges != 0 {
                self.edges[count % WINDOW_BYTES] = start as u8 + edges.trailing_zeros() as u8;
                (count, edges) = (count + 1, edges & (edges - 1));
            }
            while suspects != 0 {
                let at = start + suspects.trailing_zeros() as usize;
                if noise::is_sign(&self.lowered[at..]) {
                    self.text = through_last_space(self.text, at);
                    let kept = |&edge: &u8| usize::from(edge) < self.text.len();
                    self.edge_count = self.edges[..count].partition_point(kept);
                    return true;
                }
                suspects &= suspects - 1;
            }
        }
        self.edge_count = count;
        false
    }

    /// Lowers a block. Gives a bit for each byte of a token, and one for each that may be a sign
    /// of noise: `.` or any of `:;<=>?@`, with no space after it.
    #[inline]
    fn classify(&mut self, start: usize) -> (u64, u64) {
        let within = |bytes: u8x16, first: u8, last: u8| {
            let offset = bytes - u8x16::splat(first);
            offset.min(u8x16::splat(last - first)).simd_eq(offset)
        };
        let (mut letters, mut signs, mut spaces, mut leads) = (0, 0, 0, 0);
        let (sixteens, _) = self.lowered[start..][..BLOCK_BYTES].as_chunks_mut();
        for (index, sixteen) in sixteens.iter_mut().enumerate() {
            let bits = |flags: u8x16| u64::from(flags.to_bitmask()) << (16 * index);
            let (bytes, lower_case) = (u8x16::from_array(*sixteen), u8x16::splat(0x20));
            let ascii_letters = within(bytes | lower_case, b'a', b'z');
            *sixteen = (bytes | (ascii_letters & lower_case)).to_array();
            letters |= bits(ascii_letters | bytes);
            signs |= bits(within(bytes, b':', b'@') | bytes.simd_eq(u8x16::splat(b'.')));
            spaces |= bits(within(bytes, 0, b' '));
            leads |= bits((bytes | lower_case).simd_eq(u8x16::splat(0xE2)));
        }
        (letters & !self.punctuation(start, leads), signs & !(spaces >> 1))
    }

    /// A bit for each byte of the common marks beyond ASCII, such as curly quotes and dashes, that
    /// lie wholly in a block. `leads` has a bit for each byte that may start one.
    #[inline]
    fn punctuation(&self, start: usize, mut leads: u64) -> u64 {
        let mut marks = 0;
        leads &= u64::MAX >> 2;
        while leads != 0 {
            let at = leads.trailing_zeros();
            marks |= match self.lowered[start + at as usize..] {
                [0xE2, 0x80, 0x90..=0xBF, ..] => 0b111 << at,
                [0xC2, 0xA0 | 0xA1 | 0xAB | 0xB0 | 0xBB | 0xBF, ..] => 0b11 << at,
                _ => 0,
            };
            leads &= leads - 1;
        }
        marks
    }

    /// How many tokens it has read.
    #[inline]
    pub fn token_count(&self) -> usize {
        self.edge_count / 2
    }

    /// The first 16 bytes of each token, lowered, as a little-endian number.
    #[inline]
    pub fn keys(&self) -> impl Iterator<Item = u128> {
        self.edges[..self.edge_count].as_chunks().0.iter().map(|&[start, end]| {
            let bytes = self.lowered[start.into()..].first_chunk().expect("16 bytes of padding");
            u128::from_le_bytes(*bytes) & FIRST_BYTES[usize::from(end - start).min(16)]
        })
    }

    /// A token as it was written.
    #[inline]
    pub fn token(&self, index: usize) -> &'text str {
        &self.text[self.edges[2 * index].into()..self.edges[2 * index + 1].into()]
    }
}

/// Masks for the first 0 to 16 bytes of a key.
static FIRST_BYTES: [u128; 17] = {
    let (mut masks, mut length) = ([0; 17], 1);
    while length <= 16 {
        masks[length] = u128::MAX >> (128 - 8 * length);
        length += 1;
    }
    masks
};

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::{super::for_each_word, *};

    proptest! {
        #[test]
        fn the_words_of_the_parts_are_the_words_of_the_text(
            text in "([a-cA-C]{1,20}|[ \n]{1,2}| |[é’«—ª€É中\u{A0}\u{301}]|[ -~]|[.:@/-]|com|www|x{70}){0,150}"
        ) {
            let (mut whole, mut pieced) = (Vec::new(), Vec::new());
            for_each_word(&text, |_, word| whole.push(word.to_owned()));
            let mut read = |part| for_each_word(part, |_, word| pieced.push(word.to_owned()));
            let mut scanner = Scanner::new();
            scanner.rest = &text;
            while !scanner.rest.is_empty() {
                scanner.read(scanner.rest);
                for (index, key) in scanner.keys().enumerate() {
                    let mut lowered = scanner.token(index).to_ascii_lowercase().into_bytes();
                    lowered.resize(16, 0);
                    prop_assert_eq!(&key.to_le_bytes()[..], lowered);
                    read(scanner.token(index));
                }
                read(scanner.tangle);
            }
            prop_assert_eq!(pieced, whole);
        }
    }
}

//! A buffer of a few kilobytes of short texts, which are all cut into tokens at once with SIMD.
//!
//! Each text in it is a *piece*. A *token* is a run of ASCII letters and non-ASCII characters. Most
//! tokens are one word that only needs its ASCII capitals lowered, so they can be looked up without
//! being decoded or folded.

use std::{borrow::Cow, ops::Range};

use wide::u8x16;

use crate::{
    cleaning::{self, noise::next_sign},
    table::hashing::{self, KEY_BYTES},
};

/// The most text in a window. With its tokens, it stays in the processor's second-level cache.
const WINDOW_BYTES: usize = 30_000;
/// Bytes per bit mask.
const BLOCK_BYTES: usize = 64;
/// Prose has fewer words than this in most blocks.
const STARTS_AT_ONCE: usize = 14;

#[derive(Default)]
pub struct Window {
    /// The pieces, each followed by a space.
    text: String,
    pieces: Vec<Piece>,
    /// Where each token starts.
    starts: Vec<u16>,
    /// A bit for each byte of `text`, set if the byte is part of a token.
    in_token: Vec<u8>,
}

/// One of the texts in a window.
pub struct Piece {
    bytes: Range<usize>,
    pub tokens: Range<usize>,
    /// Whether it seems to have letters of another script than Latin.
    pub has_other_script: bool,
    /// Whether it has more than one line. It is set by [`Window::clean`].
    pub has_lines: bool,
}

/// A bit for each byte of a block.
struct Masks {
    in_token: u64,
    other_script: u64,
}

impl Window {
    pub fn has_room_for(&self, piece: &str) -> bool {
        self.text.len() + piece.len() < WINDOW_BYTES
    }

    #[inline]
    pub fn push(&mut self, piece: &str) {
        let bytes = self.text.len()..self.text.len() + piece.len();
        self.pieces.push(Piece { bytes, tokens: 0..0, has_other_script: false, has_lines: false });
        self.text.push_str(piece);
        self.text.push(' ');
    }

    /// Blanks out the addresses, markup, quotations and the like in each piece. Few pieces have
    /// any, and one search through the whole window finds those.
    pub fn clean(&mut self) {
        let mut pieces = self.pieces.iter_mut();
        let mut at = 0;
        while let Some(sign) = next_sign(self.text.as_bytes(), at)
            && let Some(piece) = pieces.find(|piece| sign < piece.bytes.end)
        {
            let text = &self.text[piece.bytes.clone()];
            piece.has_lines = cleaning::has_lines(text);
            if let Cow::Owned(own) = cleaning::own_words(text) {
                self.text.replace_range(piece.bytes.clone(), &own);
            }
            at = piece.bytes.end;
        }
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.pieces.clear();
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    pub fn text(&self, piece: &Piece) -> &str {
        &self.text[piece.bytes.clone()]
    }

    #[inline]
    pub fn token(&self, token: usize) -> &str {
        &self.text[self.place_of(token)]
    }

    /// The bytes of the window's text that a token takes.
    #[inline]
    pub fn place_of(&self, token: usize) -> Range<usize> {
        let start = usize::from(self.starts[token]);
        let mut end = start + self.bytes_in_token(start);
        // Only a token that fills a whole key can go on.
        while (end - start).is_multiple_of(KEY_BYTES)
            && let more @ 1.. = self.bytes_in_token(end)
        {
            end += more;
        }
        start..end
    }

    #[inline(always)]
    pub fn hash(&self, token: usize) -> u64 {
        let start = usize::from(self.starts[token]);
        let key = self.text.as_bytes()[start..].first_chunk().expect("spaces follow the text");
        hashing::of_key(key, self.bytes_in_token(start))
    }

    /// How many bytes from `at` on belong to a token, up to the length of a key.
    #[inline]
    fn bytes_in_token(&self, at: usize) -> usize {
        let bits = self.in_token[at / 8..].first_chunk().expect("zeros follow the last bit");
        (!(u64::from_le_bytes(*bits) >> (at % 8)) | 1 << KEY_BYTES).trailing_zeros() as usize
    }

    /// Finds the tokens of every piece, and returns their number.
    #[inline(always)]
    pub fn cut(&mut self) -> usize {
        const SPACES: &str = match str::from_utf8(&[b' '; BLOCK_BYTES + KEY_BYTES]) {
            Ok(spaces) => spaces,
            Err(_) => unreachable!(),
        };
        let blocks = self.text.len().div_ceil(BLOCK_BYTES);
        self.text.make_ascii_lowercase();
        // So that whole blocks and keys can be read anywhere in the text.
        self.text.push_str(SPACES);
        self.starts.resize(self.starts.len().max((blocks + 2) * BLOCK_BYTES / 2), 0);
        self.in_token.clear();

        let mut pieces = self.pieces.iter_mut().peekable();
        let mut carry = 0;
        let mut count = 0;
        let mut first = 0;
        let mut had_other_script = false;
        let mut spilt = 0;
        for block in 0..blocks {
            let bytes =
                self.text.as_bytes()[block * BLOCK_BYTES..].first_chunk().expect("spaces follow");
            let Masks { in_token, mut other_script } = Masks::of(bytes, &mut spilt);
            let starts = in_token & !(in_token << 1 | carry);
            while let Some(piece) = pieces.next_if(|piece| piece.bytes.end / BLOCK_BYTES == block) {
                let earlier = (1 << (piece.bytes.end % BLOCK_BYTES)) - 1;
                piece.tokens = first..count + (starts & earlier).count_ones() as usize;
                piece.has_other_script = had_other_script | (other_script & earlier != 0);
                first = piece.tokens.end;
                had_other_script = false;
                other_script &= !earlier;
            }
            had_other_script |= other_script != 0;
            write_starts(starts, block, &mut self.starts[count..]);
            self.in_token.extend_from_slice(&in_token.to_le_bytes());
            count += starts.count_ones() as usize;
            carry = in_token >> (BLOCK_BYTES - 1);
        }
        self.in_token.extend_from_slice(&[0; 8]);
        count
    }
}

impl Masks {
    /// The masks of a block without ASCII capitals, which is given with the two bytes after it.
    /// `spilt` carries the bits of a punctuation mark that starts in one block and ends in the next.
    #[inline(always)]
    fn of(block: &[u8; BLOCK_BYTES + 2], spilt: &mut u64) -> Self {
        let mut in_token = 0;
        let mut other_script = 0;
        let mut marks = 0;
        for (index, &sixteen) in block.as_chunks().0.iter().enumerate() {
            let bits = |flags: u8x16| u64::from(flags.to_bitmask()) << (16 * index);
            let bytes = u8x16::from_array(sixteen);
            in_token |= bits(within(bytes, b'a', b'z') | bytes);
            // The UTF-8 lead bytes from Greek up to Hangul, less 0xE2, which starts punctuation.
            // Some Vietnamese letters pass too, which costs only time.
            other_script |= bits(within(bytes, 0xCE, 0xED) & !bytes.simd_eq(u8x16::splat(0xE2)));
            marks |= bits((bytes | u8x16::splat(0x20)).simd_eq(u8x16::splat(0xE2)));
        }
        // Curly quotes, dashes and the like end a token. Any other non-ASCII mark stays in its
        // token, which is then not found in the lexicon, and is cut properly in the last pass.
        let mut punctuation = u128::from(*spilt);
        while marks != 0 {
            let at = marks.trailing_zeros() as usize;
            punctuation |= match block[at..] {
                [0xE2, 0x80, 0x90..=0xBF, ..] => 0b111 << at,
                [0xC2, 0xA0 | 0xA1 | 0xAB | 0xB0 | 0xBB | 0xBF, ..] => 0b11 << at,
                _ => 0,
            };
            marks &= marks - 1;
        }
        *spilt = (punctuation >> BLOCK_BYTES) as u64;
        Self { in_token: in_token & !(punctuation as u64), other_script }
    }
}

/// All ones for each byte from `first` to `last`.
#[inline(always)]
fn within(bytes: u8x16, first: u8, last: u8) -> u8x16 {
    let offset = bytes - u8x16::splat(first);
    offset.min(u8x16::splat(last - first)).simd_eq(offset)
}

/// Writes the offsets of a block's set bits. Writing too many is quicker than a branch that cannot be
/// predicted.
#[inline(always)]
fn write_starts(mut bits: u64, block: usize, starts: &mut [u16]) {
    for some in starts.as_chunks_mut::<STARTS_AT_ONCE>().0 {
        for start in some {
            // The top bit spares a test for zero, and changes only starts that are not used.
            *start = (block * BLOCK_BYTES) as u16 + (bits | 1 << 63).trailing_zeros() as u16;
            bits &= bits.wrapping_sub(1);
        }
        if bits == 0 {
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn words(text: &str) -> Vec<String> {
        let mut words = Vec::new();
        crate::letters::for_each_word(text, &mut String::new(), |_, it| words.push(it.to_owned()));
        words
    }

    /// The words of each piece, by way of its tokens.
    fn scanned(pieces: &[String]) -> Vec<Vec<String>> {
        let mut window = Window::default();
        pieces.iter().for_each(|piece| window.push(piece));
        window.cut();
        let of = |piece: &Piece| {
            assert_eq!(piece.has_other_script, window.text(piece).contains('中'));
            piece.tokens.clone().flat_map(|token| words(window.token(token))).collect()
        };
        window.pieces().iter().map(of).collect()
    }

    #[test]
    fn a_window_may_be_all_edges_or_have_none() {
        for text in
            ["a ".repeat(WINDOW_BYTES / 2 - 1) + "a", "x".repeat(WINDOW_BYTES - 1), String::new()]
        {
            assert_eq!(scanned(std::slice::from_ref(&text)), [words(&text)]);
        }
    }

    proptest! {
        #[test]
        fn the_words_of_the_tokens_are_the_words_of_the_text(
            pieces in prop::collection::vec("([a-cA-C]{1,20}| |[é’«—ª€É中\u{A0}\u{301}\n]|[ -~]){0,30}", 0..6)
        ) {
            prop_assert_eq!(scanned(&pieces), Vec::from_iter(pieces.iter().map(|it| words(it))));
        }
    }
}

//! Looking many tokens up in the lexicon at once.
//!
//! The lexicon is far larger than the processor's cache, and a lookup waits for memory three times:
//! for the perfect hash's *pilot* number, for the word's row of scores, and perhaps for a longer
//! *full row*. So each is prefetched a little before it is needed, and other tokens are worked on
//! while it comes.

use std::hint::select_unpredictable;

use prefetch_index::prefetch_index;

use super::{
    embedded::LEXICON,
    window::{Piece, Window},
};
use crate::table::lexicon::{FullRow, Row, Shelf};

/// Pilots and rows are prefetched this many tokens ahead, and full rows this many pieces ahead. Much
/// further, and their pages would have left the TLB again.
const TOKENS_AHEAD: usize = 16;
const PIECES_AHEAD: usize = 4;
/// The size of the ring buffers: a power of two, with room for every token that is prefetched.
const ON_THE_WAY: usize = 4 * TOKENS_AHEAD;

#[derive(Default)]
pub struct Lookup {
    /// For each token of the window.
    tokens: Vec<Token>,
    /// The tokens of this pass, and where those of each piece end.
    sought: Vec<u16>,
    sought_ends: Vec<usize>,
    /// The rows that were found, in two lists so that adding them up takes no branch. `found_ends`
    /// has, for each piece, where its part of these and of `sought` ends.
    rows: Vec<&'static Row>,
    full_rows: Vec<&'static Row>,
    found_ends: Vec<[usize; 3]>,
}

#[derive(Clone, Copy, Default)]
struct Token {
    is_read: bool,
    /// Whether the token is a word that suits many languages, and so tells little.
    is_vague: bool,
}

/// The rows that a pass found for a piece.
pub struct Found<'a> {
    pub rows: &'a [&'static Row],
    pub full_rows: &'a [&'static Row],
    /// How many tokens were looked for.
    pub sought: usize,
}

impl Found<'_> {
    #[inline]
    pub fn full_gains(&self) -> impl Iterator<Item = &'static FullRow> {
        let all = LEXICON.full_rows;
        self.full_rows.iter().map(move |row| &all[row.full_row()])
    }
}

/// Ring buffers for the tokens whose pilots or rows have been prefetched.
struct Ahead<'a> {
    window: &'a Window,
    shelf: Shelf<'static>,
    sought: &'a [u16],
    hashes: [u64; ON_THE_WAY],
    slots: [usize; ON_THE_WAY],
}

impl Ahead<'_> {
    #[inline(always)]
    fn ask_for_pilot(&mut self, nth: usize) {
        if let Some(&token) = self.sought.get(nth) {
            let hash = self.window.hash(token.into());
            self.shelf.prefetch_pilot(hash);
            self.hashes[nth % ON_THE_WAY] = hash;
        }
    }

    #[inline(always)]
    fn ask_for_row(&mut self, nth: usize) {
        if nth < self.sought.len() {
            let slot = self.shelf.slot(self.hashes[nth % ON_THE_WAY]);
            prefetch_index(self.shelf.rows, slot);
            self.slots[nth % ON_THE_WAY] = slot;
        }
    }
}

impl Lookup {
    /// Makes room for a window with this many `tokens`, none of them read.
    pub fn start(&mut self, tokens: usize) {
        self.tokens.clear();
        self.tokens.resize(tokens, Token::default());
        if self.rows.len() <= tokens {
            self.sought.resize(tokens + ON_THE_WAY, 0);
            self.rows.resize(tokens + 1, &LEXICON.common.rows[0]);
            self.full_rows.resize(tokens + 1, &LEXICON.common.rows[0]);
        }
    }

    /// Chooses every other token of some pieces, from the `first` of each on.
    #[inline(always)]
    pub fn seek_every_other(&mut self, window: &Window, pieces: &[usize], first: usize) {
        let mut count = 0;
        self.sought_ends.clear();
        for tokens in pieces.iter().map(|&piece| &window.pieces()[piece].tokens) {
            let end = count + (tokens.len() + 1 - first) / 2;
            let mut token = (tokens.start + first) as u16;
            // Writing too many is quicker than a branch that cannot be predicted.
            for some in self.sought[count..].as_chunks_mut::<16>().0 {
                *some = std::array::from_fn(|nth| token + 2 * nth as u16);
                token += 32;
                if usize::from(token) >= tokens.end {
                    break;
                }
            }
            self.sought_ends.push(end);
            count = end;
        }
    }

    /// Chooses the tokens of some pieces that have not been read.
    pub fn seek_unread(&mut self, window: &Window, pieces: &[usize]) {
        let mut count = 0;
        self.sought_ends.clear();
        for &piece in pieces {
            for token in window.pieces()[piece].tokens.clone() {
                self.sought[count] = token as u16;
                count += usize::from(!self.tokens[token].is_read);
            }
            self.sought_ends.push(count);
        }
    }

    /// Looks for the chosen tokens in `shelf`, which has the common or the rare words, and hands
    /// `visit` the rows of each piece in turn.
    #[inline(always)]
    pub fn find(
        &mut self,
        window: &Window,
        shelf: Shelf<'static>,
        mut visit: impl FnMut(usize, Found),
    ) {
        let Self { tokens, sought, sought_ends, rows, full_rows, found_ends } = self;
        let Some(&count) = sought_ends.last() else { return };
        let tokens = &mut tokens[..];
        let rows = &mut rows[..];
        let full_rows = &mut full_rows[..];
        let sought = &sought[..count];
        let gains = LEXICON.full_rows;
        let mut ahead = Ahead { window, shelf, sought, hashes: [0; _], slots: [0; _] };
        for nth in 0..count.min(2 * TOKENS_AHEAD) {
            ahead.ask_for_pilot(nth);
        }
        for nth in 0..count.min(TOKENS_AHEAD) {
            ahead.ask_for_row(nth);
        }

        let mut start = 0;
        let mut plain = 0;
        let mut full = 0;
        found_ends.clear();
        found_ends.push([0; 3]);
        for piece in 0..sought_ends.len() + PIECES_AHEAD {
            let end = sought_ends.get(piece).copied().unwrap_or(start);
            for (nth, &token) in (start..end).zip(&sought[start..end]) {
                ahead.ask_for_pilot(nth + 2 * TOKENS_AHEAD);
                ahead.ask_for_row(nth + TOKENS_AHEAD);
                let token = &mut tokens[usize::from(token)];
                let row = &shelf.rows[ahead.slots[nth % ON_THE_WAY]];
                let is_listed = row.is_of(ahead.hashes[nth % ON_THE_WAY]);
                let is_read = is_listed & !row.has(Row::PARTIAL);
                let is_full = is_read & row.has(Row::FULL);
                *token = Token { is_read, is_vague: is_listed & !is_read };
                // Each list is written to every time, and grows only sometimes.
                rows[plain] = row;
                full_rows[full] = row;
                plain += usize::from(is_read & !is_full);
                full += usize::from(is_full);
                prefetch_index(gains, select_unpredictable(is_full, row.full_row(), 0));
            }
            found_ends.push([plain, full, end]);
            start = end;
            if let Some(ready) = piece.checked_sub(PIECES_AHEAD) {
                let from = found_ends[ready];
                let to = found_ends[ready + 1];
                let rows = &rows[from[0]..to[0]];
                let full_rows = &full_rows[from[1]..to[1]];
                visit(ready, Found { rows, full_rows, sought: to[2] - from[2] });
            }
        }
    }

    pub fn unread(&self, piece: &Piece) -> impl Iterator<Item = usize> {
        piece.tokens.clone().filter(|&token| !self.tokens[token].is_read)
    }

    /// The unread token that is likely to tell most, which is the longest that is not vague. From
    /// now on it counts as read.
    pub fn take_most_telling(
        &mut self,
        window: &Window,
        piece: &Piece,
        may_be_vague: bool,
    ) -> Option<usize> {
        let length = |token| window.place_of(token).len();
        let promise = |&token: &usize| (!self.tokens[token].is_vague, length(token));
        let token = self.unread(piece).max_by_key(promise);
        let token = token.filter(|&token| may_be_vague || !self.tokens[token].is_vague)?;
        self.tokens[token].is_read = true;
        Some(token)
    }
}

//! Looking many tokens up in the lexicon at once.
//!
//! The lexicon is far larger than the processor's cache. So memory is asked for a little before it
//! is needed, and other tokens are worked on while it comes.

use std::hint::select_unpredictable;

use prefetch_index::prefetch_index;

use super::{
    embedded::LEXICON,
    window::{Piece, Window},
};
use crate::table::{
    hashing,
    lanes::LANES,
    lexicon::{FullRow, Row, Shelf},
};

/// Rows are asked for this many tokens ahead, and full rows this many pieces ahead. Much further,
/// and the processor would have forgotten where their pages are.
const TOKENS_AHEAD: usize = 20;
const PIECES_AHEAD: usize = 2;

#[derive(Default)]
pub struct Lookup {
    /// For each token of the window.
    tokens: Vec<Token>,
    /// The tokens of this round, each with its slot, and where those of each piece end.
    sought: Vec<(u32, u32)>,
    sought_ends: Vec<usize>,
    /// Their rows, parted by kind so that adding them up takes no branch, and where each piece's end.
    rows: Vec<&'static Row>,
    full_rows: Vec<&'static Row>,
    found_ends: Vec<[usize; 2]>,
}

#[derive(Clone, Copy, Default)]
struct Token {
    hash: u64,
    is_read: bool,
    /// Whether it is a word that suits many lanes, and so tells little.
    is_vague: bool,
}

/// The rows that a round found for a piece.
pub struct Found<'a> {
    pub rows: &'a [&'static Row],
    pub full_rows: &'a [&'static Row],
}

impl Found<'_> {
    #[inline]
    pub fn full_gains(&self) -> impl Iterator<Item = &'static FullRow> {
        let all = LEXICON.full_rows;
        self.full_rows.iter().map(move |row| &all[row.full_row()])
    }
}

impl Lookup {
    /// Makes room for a window of so many tokens, none of them read.
    pub fn start(&mut self, tokens: usize) {
        self.tokens.clear();
        self.tokens.resize(tokens, Token::default());
        if self.rows.len() <= tokens {
            self.sought.resize(tokens + TOKENS_AHEAD, (0, 0));
            self.rows.resize(tokens + 1, &LEXICON.common.rows[0]);
            self.full_rows.resize(tokens + 1, &LEXICON.common.rows[0]);
        }
    }

    /// Chooses every other token of each piece, from its `first` on, to seek among the common words.
    pub fn seek_every_other(&mut self, window: &Window, pieces: &[usize], first: usize) {
        let (common, mut count) = (LEXICON.common, 0);
        self.sought_ends.clear();
        for tokens in pieces.iter().map(|&piece| window.pieces()[piece].tokens.clone()) {
            for token in (tokens.start + first..tokens.end).step_by(2) {
                let hash = window.hash(token);
                self.tokens[token].hash = hash;
                self.sought[count] = (token as u32, common.slot(hash) as u32);
                count += 1;
            }
            self.sought_ends.push(count);
        }
    }

    /// Chooses the tokens of each piece that are not common words, to seek among the rare ones.
    pub fn seek_unread(&mut self, window: &Window, pieces: &[usize]) {
        let (rare, mut count) = (LEXICON.rare, 0);
        self.sought_ends.clear();
        for tokens in pieces.iter().map(|&piece| window.pieces()[piece].tokens.clone()) {
            for token in tokens {
                self.sought[count].0 = token as u32;
                count += usize::from(!self.tokens[token].is_read);
            }
            self.sought_ends.push(count);
        }
        for (token, slot) in &mut self.sought[..count] {
            *slot = rare.slot(self.tokens[*token as usize].hash) as u32;
        }
    }

    /// Looks for the chosen tokens on their shelf, and hands `visit` the rows of each piece in turn.
    #[inline]
    pub fn find(&mut self, shelf: Shelf<'static>, mut visit: impl FnMut(usize, Found)) {
        let Self { tokens, sought, sought_ends, rows, full_rows, found_ends } = self;
        let (tokens, rows, full_rows) = (&mut tokens[..], &mut rows[..], &mut full_rows[..]);
        let gains = LEXICON.full_rows.as_flattened();
        let ask_for = |&(_, slot): &(u32, u32)| prefetch_index(shelf.rows, slot as usize);
        sought[..TOKENS_AHEAD].iter().for_each(ask_for);
        let (mut start, mut plain, mut full) = (0, 0, 0);
        found_ends.clear();
        found_ends.push([0, 0]);
        for piece in 0..sought_ends.len() + PIECES_AHEAD {
            let end = sought_ends.get(piece).copied().unwrap_or(start);
            for (&(token, slot), later) in
                sought[start..end].iter().zip(&sought[start + TOKENS_AHEAD..])
            {
                ask_for(later);
                let (token, row) = (&mut tokens[token as usize], &shelf.rows[slot as usize]);
                let is_listed = row.tag == hashing::tag(token.hash);
                token.is_vague |= is_listed & row.has(Row::PARTIAL);
                token.is_read = is_listed & !row.has(Row::PARTIAL);
                let is_full = token.is_read & row.has(Row::FULL);
                // Each list is written to every time, and grows only sometimes.
                (rows[plain], full_rows[full]) = (row, row);
                plain += usize::from(token.is_read & !is_full);
                full += usize::from(is_full);
                let first_gain = select_unpredictable(is_full, row.full_row() * LANES, 0);
                prefetch_index(gains, first_gain);
                prefetch_index(gains, first_gain + LANES - 1);
            }
            found_ends.push([plain, full]);
            start = end;
            if let Some(ready) = piece.checked_sub(PIECES_AHEAD) {
                let (from, to) = (found_ends[ready], found_ends[ready + 1]);
                visit(
                    ready,
                    Found { rows: &rows[from[0]..to[0]], full_rows: &full_rows[from[1]..to[1]] },
                );
            }
        }
    }

    pub fn unread(&self, piece: &Piece) -> impl Iterator<Item = usize> {
        piece.tokens.clone().filter(|&token| !self.tokens[token].is_read)
    }

    /// The unread token that is likely to tell most, which from now on counts as read.
    pub fn take_most_telling(&mut self, window: &Window, piece: &Piece) -> Option<usize> {
        let promise = |&token: &usize| (!self.tokens[token].is_vague, window.token(token).len());
        let token = self.unread(piece).max_by_key(promise)?;
        self.tokens[token].is_read = true;
        Some(token)
    }
}

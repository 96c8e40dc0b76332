//! Looking up the words of short texts in the table until one language is far enough ahead.
//!
//! A text gets up to four passes, each slower than the last: every other token is looked up among
//! the common words, then the rest of them, then the missing ones among the rare words, and last
//! the chains score what no list has. Each pass spans the whole text, so that its start alone does
//! not decide. A whole window of texts goes through each pass together, which lets their waits for
//! memory overlap.

use std::hint::select_unpredictable;

use multiversion::multiversion;

use super::{
    contest::Contest,
    embedded::LEXICON,
    leader::{Leader, Standings},
    lookup::Lookup,
    sum::Sum,
    window::{Piece, Window},
};
use crate::{
    letters,
    table::{lanes::BANK, lexicon::Shelf, word::MAX_GAIN},
};

/// The longest piece of text. The summed scores of a piece this short fit in 16 bits.
pub const PIECE_BYTES: usize = 640;
/// The leads at which reading stops: after the first pass, after the second, and from then on.
pub const FIRST_MARGIN: Margin = Margin { least: 58, per_unread_token: 2 };
const SECOND_MARGIN: Margin = Margin { least: 50, per_unread_token: 2 };
const LAST_MARGIN: Margin = Margin { least: 40, per_unread_token: 2 };
/// The lead that stops reading in the middle of a token, which in Chinese or Thai may be the whole
/// text.
const INNER_MARGIN: Margin = Margin { least: 120, per_unread_token: 5 };
/// A script without spaces is read this much at a time, which is usually enough to settle it.
const CLAUSE_BYTES: usize = 30;
/// A text of no more words than this is read until the rest could not change its answer.
pub const FEW_WORDS: i64 = 5;
/// See [`fits_closely`].
const CLOSE_FIT_PERCENT: i64 = 62;

/// The lead, in points, at which reading stops.
#[derive(Clone, Copy)]
pub struct Margin {
    least: i64,
    per_unread_token: i64,
}

pub struct Passes {
    standings: Standings,
    has_taught: bool,
    unearned_lead: i64,
}

/// The buffers that the passes work in.
#[derive(Default)]
pub struct Room {
    pub window: Window,
    lookup: Lookup,
    /// One for each piece in the window, and maybe some left from a fuller window.
    sums: Vec<Sum>,
    /// The pieces that are not settled yet.
    open: Vec<usize>,
    folded: String,
}

impl Passes {
    pub fn new(contest: &Contest) -> Self {
        Self {
            standings: Standings::new(&contest.candidates),
            has_taught: !contest.taught.is_empty(),
            unearned_lead: contest.unearned_lead,
        }
    }

    /// Reads each piece in the window until its leader is sure or no informative word is left, and
    /// hands the sums to `visit` in order. The window is left empty.
    pub fn read(&self, room: &mut Room, mut visit: impl FnMut(&Sum, &Window, &Piece)) {
        look_up(self, room);
        while let Some(piece) = room.open.pop() {
            self.score_unlisted(room, piece);
        }
        let Room { window, sums, .. } = room;
        sums.iter().zip(window.pieces()).for_each(|(sum, piece)| visit(sum, window, piece));
        window.clear();
    }

    /// Adds the tokens that this pass has chosen, and closes the pieces that they settle.
    #[inline(always)]
    fn add_sought(&self, room: &mut Room, shelf: Shelf<'static>, margin: Margin) {
        let Room { window, lookup, sums, open, .. } = room;
        let pieces = window.pieces();
        lookup.find(
            window,
            shelf,
            #[inline(always)]
            |nth, found| sums[open[nth]].add_rows(found),
        );
        // Whether a piece stays open cannot be predicted, so this takes no branch on it.
        let mut kept = 0;
        for nth in 0..open.len() {
            let piece = open[nth];
            let sum = &mut sums[piece];
            // This reads the sums as vectors, which would stall straight after `add_rows` wrote them.
            sum.sure = self.sure_leader(sum, margin);
            if pieces[piece].has_other_script {
                sum.sure.take_if(|it| may_be_outweighed(it, window, lookup, &pieces[piece]));
            }
            open[kept] = piece;
            kept += usize::from(sum.sure.is_none());
        }
        open.truncate(kept);
    }

    /// The last pass: folds the unread tokens of a piece and scores them, until it is settled.
    fn score_unlisted(&self, room: &mut Room, piece: usize) {
        let Room { window, lookup, sums, folded, .. } = room;
        let sum = &mut sums[piece];
        let piece = &window.pieces()[piece];
        let has_few_words = piece.tokens.len() as i64 <= FEW_WORDS;
        while sum.sure.is_none()
            && let Some(token) = lookup.take_most_telling(window, piece, has_few_words)
        {
            let mut rest = window.token(token);
            while !rest.is_empty() {
                let part = first_clause(rest);
                let Some(word) = letters::next_word(part, 0, folded) else {
                    rest = &rest[part.len()..];
                    continue;
                };
                sum.add_word(folded);
                rest = &rest[word.end..];
                if sum.has_host && !rest.is_empty() {
                    let leader = self.sure_leader(sum, INNER_MARGIN);
                    sum.sure = leader.filter(|leader| leader.lane >= BANK);
                    if sum.sure.is_some() {
                        return;
                    }
                }
            }
            sum.unread -= 1;
            sum.sure = self
                .sure_leader(sum, LAST_MARGIN)
                .filter(|it| !may_be_outweighed(it, window, lookup, piece));
        }
    }

    #[inline(always)]
    pub fn leader(&self, sum: &Sum) -> Leader {
        let loans = sum.loans * i16::from(sum.has_host);
        match sum.has_other_script {
            true => self.standings.leader(sum.gains(), loans, sum.words),
            false => self.standings.latin_leader(sum.gains(), sum.words),
        }
    }

    #[inline(always)]
    fn sure_leader(&self, sum: &Sum, margin: Margin) -> Option<Leader> {
        let leader = self.leader(sum);
        select_unpredictable(self.is_sure(leader, sum.unread, margin), Some(leader), None)
    }

    /// Whether `leader` is so far ahead that the `unread` tokens need not be read.
    #[inline]
    pub fn is_sure(&self, leader: Leader, unread: i64, margin: Margin) -> bool {
        let lead = leader.lead - self.unearned_lead;
        let has_few_words = leader.words + unread <= FEW_WORDS;
        let per_token = if has_few_words { MAX_GAIN.into() } else { margin.per_unread_token };
        let fits = !self.has_taught || fits_closely(leader, unread);
        (leader.gain > 0) & fits & (lead >= margin.least + per_token * unread)
    }
}

/// The first three passes. What they call is inlined, so that it is compiled for each processor.
#[multiversion(targets(
    "x86_64+avx512bw+avx512vl+bmi1+bmi2+lzcnt+popcnt",
    "x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"
))]
fn look_up(passes: &Passes, room: &mut Room) {
    room.lookup.start(room.window.cut());
    let pieces = room.window.pieces();
    if room.sums.len() < pieces.len() {
        room.sums.resize_with(pieces.len(), Sum::default);
    }
    room.sums.iter_mut().zip(pieces).for_each(|(sum, piece)| sum.start(piece));
    room.open.clear();
    room.open.extend(0..pieces.len());

    for (first, margin) in [(0, FIRST_MARGIN), (1, SECOND_MARGIN)] {
        room.lookup.seek_every_other(&room.window, &room.open, first);
        passes.add_sought(room, LEXICON.common, margin);
    }
    room.lookup.seek_unread(&room.window, &room.open);
    passes.add_sought(room, LEXICON.rare, LAST_MARGIN);
}

/// Whether the leading language has most of the highest possible score. Then only a taught language
/// that is much like it could fit the text better.
#[inline]
pub fn fits_closely(Leader { gain, words, .. }: Leader, unread: i64) -> bool {
    100 * gain >= CLOSE_FIT_PERCENT * i64::from(MAX_GAIN) * (words + unread / 4)
}

/// As much of a token as is scored at once.
fn first_clause(token: &str) -> &str {
    let is_unspaced =
        token.starts_with(|it| matches!(it, '\u{E00}'..='\u{EFF}' | '\u{3000}'..='\u{9FFF}'));
    if is_unspaced { &token[..token.floor_char_boundary(CLAUSE_BYTES)] } else { token }
}

/// Whether `leader` is a language in Latin letters, and a token of another script is still unread.
/// Such a token may be a whole clause, and so outweigh the lead.
#[inline]
fn may_be_outweighed(leader: &Leader, window: &Window, lookup: &Lookup, piece: &Piece) -> bool {
    piece.has_other_script
        && leader.lane < BANK
        && lookup.unread(piece).any(|token| !letters::is_latin(window.token(token)))
}

//! Naming a language without working out every word.
//!
//! A text is read in rounds, each slower than the last, until its leader is far enough ahead: every
//! other token among the common words, then the rest of them, then among the rare words, and last
//! by the chains. Each round goes through the whole text, so no greeting decides a message.

use std::cell::Cell;

use super::{
    Outcome,
    claims::Claims,
    contest::Contest,
    embedded::LEXICON,
    leader::{Leader, Standings},
    lookup::Lookup,
    reading::Totals,
    sum::Sum,
    window::{Piece, Window},
};
use crate::{
    letters, noise,
    table::{
        lanes::{LANES, LATIN_LANES},
        lexicon::Shelf,
        word::MAX_GAIN,
    },
};

/// The gains of a text this short fit in 16 bits. A longer one is taken in pieces.
const PIECE_BYTES: usize = 640;
/// The margins after half of the tokens, after all of the common words, and from then on.
const FIRST_MARGIN: Margin = Margin { least: 75, per_unread_token: 2 };
const SECOND_MARGIN: Margin = Margin { least: 62, per_unread_token: 2 };
const LAST_MARGIN: Margin = Margin { least: 50, per_unread_token: 2 };
/// The margin inside a token of many words, which in Chinese or Thai may be the whole text.
const INNER_MARGIN: Margin = Margin { least: 120, per_unread_token: 5 };
/// A text of no more words than this is read until the rest could not change its answer.
const FEW_WORDS: i64 = 5;
/// A lane that gains this percentage of the most that it could is far more like the text than like
/// any taught language that is not its relative.
const CLOSE_FIT_PERCENT: i64 = 62;

thread_local! {
    /// Making room would take longer than reading a sentence.
    static SPARE_ROOM: Cell<Option<Box<Room>>> = const { Cell::new(None) };
}

/// The lead, in points, at which reading stops.
#[derive(Clone, Copy)]
struct Margin {
    least: i64,
    per_unread_token: i64,
}

/// What an outcome must have. The language is the same either way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Language,
    Confidence,
}

pub struct Glance {
    standings: Standings,
    claims: Claims,
    has_taught: bool,
    unearned_lead: i64,
}

/// Room to work in.
#[derive(Default)]
struct Room {
    window: Window,
    lookup: Lookup,
    /// For each piece in the window, and some to spare.
    sums: Vec<Sum>,
    /// The pieces whose leader is not sure.
    open: Vec<usize>,
    folded: String,
}

impl Glance {
    pub fn new(contest: &Contest) -> Self {
        Self {
            standings: Standings::new(&contest.runners),
            claims: Claims::new(contest),
            has_taught: !contest.taught.is_empty(),
            unearned_lead: contest.unearned_lead,
        }
    }

    /// Calls `answer` for each text in turn.
    pub fn for_each<'t>(
        &self,
        contest: &Contest,
        texts: impl Iterator<Item = &'t str>,
        wanted: Wanted,
        answer: &mut dyn FnMut(Outcome),
    ) {
        let mut room = SPARE_ROOM.take().unwrap_or_default();
        for text in texts.map(noise::blanked) {
            if text.len() > PIECE_BYTES || !room.window.has_room_for(&text) {
                self.answer_window(contest, &mut room, wanted, answer);
            }
            if text.len() > PIECE_BYTES {
                answer(self.of_long(contest, &text, &mut room));
            } else {
                room.window.push(&text);
            }
        }
        self.answer_window(contest, &mut room, wanted, answer);
        SPARE_ROOM.set(Some(room));
    }

    fn answer_window(
        &self,
        contest: &Contest,
        room: &mut Room,
        wanted: Wanted,
        answer: &mut dyn FnMut(Outcome),
    ) {
        self.read_window(room, |sum, text| {
            // Once every telling word is read, any lead will do to name the language.
            let by_a_hair = || Some(self.leader(sum)).filter(|it| it.lead > 0 && it.gain > 0);
            let is_plain = wanted == Wanted::Language && !self.has_taught;
            let leader = sum.sure.or_else(|| is_plain.then(by_a_hair)?);
            answer(
                match leader.filter(|leader| self.claims.is_decisive(contest, leader.lane, text)) {
                    Some(leader) if wanted == Wanted::Confidence => leader.outcome(contest),
                    Some(Leader { lane, .. }) => {
                        Outcome { language: contest.runners[lane].language, confidence: 0.0 }
                    }
                    _ if self.has_taught => contest.judge(&contest.totals(text)),
                    _ => {
                        let mut totals = Totals::new(contest);
                        sum.add_to(&mut totals);
                        contest.judge(&totals)
                    }
                },
            );
        });
    }

    /// Each piece is read as a text of its own. If they do not agree well enough, all is read.
    fn of_long(&self, contest: &Contest, text: &str, room: &mut Room) -> Outcome {
        let mut totals = Totals::new(contest);
        let mut unread = 0;
        let mut has_cut_short = [false; LANES];
        let mut add = |sum: &Sum, _: &str| {
            sum.add_to(&mut totals);
            unread += sum.unread;
            if let Some(leader) = sum.sure.filter(|_| sum.unread > 0) {
                has_cut_short[leader.lane] = true;
            }
        };
        for piece in pieces(text) {
            if !room.window.has_room_for(piece) {
                self.read_window(room, &mut add);
            }
            room.window.push(piece);
        }
        self.read_window(room, add);
        // What was left unread of a piece in another language could outweigh the leader.
        let is_sure = |&leader: &Leader| {
            let is_rival = |lane: usize| has_cut_short[lane] && lane != leader.lane;
            self.is_sure(leader, unread, FIRST_MARGIN)
                && !(0..LANES).any(is_rival)
                && self.claims.is_decisive(contest, leader.lane, text)
        };
        match Leader::of(contest, &totals).filter(is_sure) {
            Some(leader) => leader.outcome(contest),
            None => contest.judge(&contest.totals(text)),
        }
    }

    /// Sums up each piece until its leader is sure, or no telling word is left, and hands the sums
    /// to `visit` in order. The window is left empty.
    fn read_window(&self, room: &mut Room, mut visit: impl FnMut(&Sum, &str)) {
        room.lookup.start(room.window.cut());
        let pieces = room.window.pieces();
        if room.sums.len() < pieces.len() {
            room.sums.resize_with(pieces.len(), Sum::default);
        }
        room.sums.iter_mut().zip(pieces).for_each(|(sum, piece)| sum.start(piece.tokens.len()));
        room.open.clear();
        room.open.extend(0..pieces.len());

        for (first, margin) in [(0, FIRST_MARGIN), (1, SECOND_MARGIN)] {
            room.lookup.seek_every_other(&room.window, &room.open, first);
            self.add_sought(room, LEXICON.common, margin);
        }
        room.lookup.seek_unread(&room.window, &room.open);
        self.add_sought(room, LEXICON.rare, LAST_MARGIN);
        while let Some(piece) = room.open.pop() {
            self.spell_out(room, piece);
        }

        let Room { window, sums, .. } = room;
        sums.iter().zip(window.pieces()).for_each(|(sum, piece)| visit(sum, window.text(piece)));
        window.clear();
    }

    /// Adds the tokens that are being sought, and closes the pieces that they settle.
    fn add_sought(&self, room: &mut Room, shelf: Shelf<'static>, margin: Margin) {
        let Room { window, lookup, sums, open, .. } = room;
        let pieces = window.pieces();
        lookup.find(window, shelf, |nth, found| {
            let sum = &mut sums[open[nth]];
            sum.add_rows(found, pieces[open[nth]].has_other_script);
            sum.sure = self.sure_leader(sum, margin);
        });
        open.retain(|&piece| {
            sums[piece]
                .sure
                .take_if(|leader| may_be_outweighed(leader, window, lookup, &pieces[piece]));
            sums[piece].sure.is_none()
        });
    }

    /// Folds the unread tokens of a piece and takes them through the chains, until it is settled.
    fn spell_out(&self, room: &mut Room, piece: usize) {
        let Room { window, lookup, sums, folded, .. } = room;
        let (piece, sum) = (&window.pieces()[piece], &mut sums[piece]);
        let is_short = piece.tokens.len() as i64 <= FEW_WORDS;
        while sum.sure.is_none()
            && let Some(token) = lookup.take_most_telling(window, piece, is_short)
        {
            let mut rest = window.token(token);
            while let Some(word) = letters::next_word(rest, 0, folded) {
                sum.add_word(folded);
                rest = &rest[word.end..];
                if sum.has_host && !rest.is_empty() {
                    let leader = self.sure_leader(sum, INNER_MARGIN);
                    sum.sure = leader.filter(|leader| leader.lane >= LATIN_LANES);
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

    #[inline]
    fn leader(&self, sum: &Sum) -> Leader {
        self.standings.leader(sum.gains(), sum.loans * i16::from(sum.has_host), sum.words)
    }

    #[inline]
    fn sure_leader(&self, sum: &Sum, margin: Margin) -> Option<Leader> {
        Some(self.leader(sum)).filter(|&leader| self.is_sure(leader, sum.unread, margin))
    }

    #[inline]
    fn is_sure(
        &self,
        Leader { gain, lead, words, .. }: Leader,
        unread: i64,
        margin: Margin,
    ) -> bool {
        let most = i64::from(MAX_GAIN);
        let lead = lead - self.unearned_lead;
        let per_token = if words + unread <= FEW_WORDS { most } else { margin.per_unread_token };
        let fits =
            !self.has_taught || 100 * gain >= CLOSE_FIT_PERCENT * most * (words + unread / 4);
        (gain > 0) & fits & (lead >= margin.least + per_token * unread)
    }
}

/// A token of another script may be a whole clause, so no Latin lane wins before it is read.
#[inline]
fn may_be_outweighed(leader: &Leader, window: &Window, lookup: &Lookup, piece: &Piece) -> bool {
    piece.has_other_script
        && leader.lane < LATIN_LANES
        && lookup.unread(piece).any(|token| !letters::is_latin(window.token(token)))
}

/// `text` cut at white space where it has any.
fn pieces(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let most = text.floor_char_boundary(PIECE_BYTES);
        let space = text.as_bytes()[..most].iter().rposition(u8::is_ascii_whitespace);
        let piece;
        (piece, text) =
            text.split_at(space.filter(|_| most < text.len()).map_or(most, |at| at + 1));
        (!piece.is_empty()).then_some(piece)
    })
}

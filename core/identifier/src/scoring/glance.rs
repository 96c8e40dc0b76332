//! Naming a language without working out every word.
//!
//! A text is read in rounds, each slower than the last, until its leader is far enough ahead: every
//! other token among the common words, then the rest of them, then among the rare words, and last
//! by the chains. Each round goes through the whole text, so no greeting decides a message.

use std::cell::Cell;

use super::{
    Outcome,
    contest::Contest,
    embedded::LEXICON,
    leader::{Leader, Standings},
    lookup::Lookup,
    reading::Totals,
    sum::Sum,
    taught::RELATIVE_LIKENESS,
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
const FIRST_MARGIN: Margin = Margin { least: 90, per_unread_token: 3 };
const SECOND_MARGIN: Margin = Margin { least: 70, per_unread_token: 3 };
const LAST_MARGIN: Margin = Margin { least: 55, per_unread_token: 2 };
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

pub struct Glance {
    standings: Standings,
    /// Whether a win for the lane may really be one for a taught language, or it is out of the race.
    is_contested: [bool; LANES],
    has_taught: bool,
}

/// Room to work in.
#[derive(Default)]
struct Room {
    window: Window,
    lookup: Lookup,
    /// For each piece in the window.
    sums: Vec<Sum>,
    /// The pieces whose leader is not sure.
    open: Vec<usize>,
    folded: String,
}

impl Glance {
    pub fn new(contest: &Contest) -> Self {
        let runners = &contest.runners;
        let is_contested = |lane: usize| {
            runners[lane].handicap.is_none()
                || contest.taught.iter().zip(&runners[LANES..]).any(|(taught, runner)| {
                    let is_alike = taught.chain.likeness[lane] >= RELATIVE_LIKENESS;
                    let is_near =
                        is_alike || taught.relatives[lane] || taught.bases.contains(&lane);
                    is_near && runner.language != runners[lane].language
                })
        };
        Self {
            standings: Standings::new(runners),
            is_contested: std::array::from_fn(is_contested),
            has_taught: !contest.taught.is_empty(),
        }
    }

    /// Calls `answer` for each text in turn.
    pub fn for_each<'t>(
        &self,
        contest: &Contest,
        texts: impl Iterator<Item = &'t str>,
        answer: &mut dyn FnMut(Outcome),
    ) {
        let mut room = SPARE_ROOM.take().unwrap_or_default();
        for text in texts.map(noise::blanked) {
            if text.len() > PIECE_BYTES || !room.window.has_room_for(&text) {
                self.answer_window(contest, &mut room, answer);
            }
            if text.len() > PIECE_BYTES {
                answer(self.of_long(contest, &text, &mut room));
            } else {
                room.window.push(&text);
            }
        }
        self.answer_window(contest, &mut room, answer);
        SPARE_ROOM.set(Some(room));
    }

    fn answer_window(&self, contest: &Contest, room: &mut Room, answer: &mut dyn FnMut(Outcome)) {
        self.read_window(room, |sum, text| {
            answer(match sum.sure {
                Some(leader) if !self.is_contested[leader.lane] => leader.outcome(contest),
                _ if self.has_taught => contest.judge(&contest.totals(text)),
                _ => {
                    let mut totals = Totals::new(contest);
                    sum.add_to(&mut totals);
                    contest.judge(&totals)
                }
            });
        });
    }

    /// Each piece is read as a text of its own. If they do not agree well enough, all is read.
    fn of_long(&self, contest: &Contest, text: &str, room: &mut Room) -> Outcome {
        let (mut totals, mut unread) = (Totals::new(contest), 0);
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
                && !self.is_contested[leader.lane]
                && !(0..LANES).any(is_rival)
        };
        match Leader::of(contest, &totals).filter(is_sure) {
            Some(leader) => leader.outcome(contest),
            None => contest.judge(&contest.totals(text)),
        }
    }

    /// Sums up each piece until its leader is sure, or else to its last word, and hands the sums
    /// to `visit` in order. The window is left empty.
    fn read_window(&self, room: &mut Room, mut visit: impl FnMut(&Sum, &str)) {
        room.lookup.start(room.window.cut());
        let pieces = room.window.pieces();
        room.sums.clear();
        room.sums.extend(pieces.iter().map(|piece| Sum::new(piece.tokens.len())));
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
        lookup.find(shelf, |nth, found| {
            sums[open[nth]].add_rows(found, pieces[open[nth]].has_other_script);
        });
        open.retain(|&piece| {
            sums[piece].sure =
                self.sure_leader(window, lookup, &pieces[piece], &sums[piece], margin);
            sums[piece].sure.is_none()
        });
    }

    /// Folds the unread tokens of a piece and takes them through the chains, until it is settled.
    fn spell_out(&self, room: &mut Room, piece: usize) {
        let Room { window, lookup, sums, folded, .. } = room;
        let (piece, sum) = (&window.pieces()[piece], &mut sums[piece]);
        while sum.sure.is_none()
            && let Some(token) = lookup.take_most_telling(window, piece)
        {
            let mut rest = window.token(token);
            while let Some(word) = letters::next_word(rest, 0, folded) {
                sum.add_word(folded);
                rest = &rest[word.end..];
                if sum.has_host && !rest.is_empty() {
                    let leader = self.sure_leader(window, lookup, piece, sum, INNER_MARGIN);
                    sum.sure = leader.filter(|leader| leader.lane >= LATIN_LANES);
                    if sum.sure.is_some() {
                        return;
                    }
                }
            }
            sum.unread -= 1;
            sum.sure = self.sure_leader(window, lookup, piece, sum, LAST_MARGIN);
        }
    }

    #[inline]
    fn sure_leader(
        &self,
        window: &Window,
        lookup: &Lookup,
        piece: &Piece,
        sum: &Sum,
        margin: Margin,
    ) -> Option<Leader> {
        let leader =
            self.standings.leader(sum.gains(), sum.loans * i16::from(sum.has_host), sum.words);
        // A token of another script may be a whole clause, so no Latin lane wins before it is read.
        let may_be_outweighed = || {
            let mut unread = lookup.unread(piece).map(|token| window.token(token));
            unread.any(|token| !letters::is_latin(token))
        };
        let is_outweighed =
            piece.has_other_script && leader.lane < LATIN_LANES && may_be_outweighed();
        (self.is_sure(leader, sum.unread, margin) && !is_outweighed).then_some(leader)
    }

    #[inline]
    fn is_sure(
        &self,
        Leader { gain, lead, words, .. }: Leader,
        unread: i64,
        margin: Margin,
    ) -> bool {
        let most = i64::from(MAX_GAIN);
        let per_token = if words + unread <= FEW_WORDS { most } else { margin.per_unread_token };
        let fits =
            !self.has_taught || 100 * gain >= CLOSE_FIT_PERCENT * most * (words + unread / 4);
        (gain > 0) & fits & (lead >= margin.least + per_token * unread)
    }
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

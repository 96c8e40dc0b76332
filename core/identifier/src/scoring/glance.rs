//! Naming a text's language without scoring every word.
//!
//! Most sentences are settled by a few of their words. So [`passes`](super::passes) reads a text in
//! the table only until one language is far enough ahead, and this module turns that leader into
//! the answer. It falls back on [reading](super::reading) the whole text in the few cases where the
//! leader may be wrong: a taught language could fit better, or English surrounds the message.

use std::cell::Cell;

use super::{
    Outcome,
    claims::{self, Claims},
    contest::Contest,
    english::{self, MAX_MESSAGE_BYTES},
    leader::Leader,
    passes::{self, FEW_WORDS, FIRST_MARGIN, PIECE_BYTES, Passes, Room},
    reading::{Selection, Totals},
    sum::Sum,
    window::{Piece, Window},
};
use crate::{
    cleaning, script,
    table::lanes::{ENGLISH, LANES},
};

thread_local! {
    /// Kept between calls, since allocating it would take longer than reading a sentence.
    static SPARE_ROOM: Cell<Option<Box<Room>>> = const { Cell::new(None) };
}

/// How much of an `Outcome` the caller needs. The language is the same either way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Language,
    /// The confidence and the script too.
    Everything,
}

pub struct Glance {
    passes: Passes,
    claims: Claims,
}

impl Glance {
    pub fn new(contest: &Contest) -> Self {
        Self { passes: Passes::new(contest), claims: Claims::new(contest) }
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
        for text in texts {
            if text.len() > PIECE_BYTES || !room.window.has_room_for(text) {
                self.answer_window(contest, &mut room, wanted, answer);
            }
            if text.len() > PIECE_BYTES {
                let text = cleaning::own_words(text);
                answer(with_script(self.of_long(contest, &text, &mut room), &text, wanted));
            } else {
                room.window.push(text);
            }
        }
        self.answer_window(contest, &mut room, wanted, answer);
        SPARE_ROOM.set(Some(room));
    }

    /// Calls `answer` for each short text that has gathered in `room.window`, and empties the
    /// window.
    fn answer_window(
        &self,
        contest: &Contest,
        room: &mut Room,
        wanted: Wanted,
        answer: &mut dyn FnMut(Outcome),
    ) {
        room.window.clean();
        self.passes.read(room, |sum, window, piece| {
            let text = window.text(piece);
            let leader = sum.sure.unwrap_or_else(|| self.passes.leader(sum));
            let is_suspect = english::may_surround_message(leader, sum, window, piece);
            let outcome = is_suspect.then(|| english::without_english(contest, text)).flatten();
            let outcome =
                outcome.unwrap_or_else(|| self.of_short(contest, leader, sum, text, wanted));
            answer(with_script(outcome, text, wanted));
        });
    }

    /// The outcome of a short text, of which the passes have read as much as they need.
    #[inline]
    fn of_short(
        &self,
        contest: &Contest,
        leader: Leader,
        sum: &Sum,
        text: &str,
        wanted: Wanted,
    ) -> Outcome {
        if !contest.taught.is_empty() {
            if sum.sure.is_none() && sum.words + sum.unread <= FEW_WORDS {
                return claims::settle(contest, text, None);
            }
            let claimants = match sum.sure.is_some() || passes::fits_closely(leader, sum.unread) {
                true => self.claims.on(contest, leader.lane, text),
                false => claims::on_poor_fit(contest, leader.gain, sum.gains()),
            };
            if !claimants.is_empty() {
                return claims::settle(contest, text, Some(&claimants));
            }
        }
        // No informative word is left unread, so any lead will do to name the language.
        if wanted == Wanted::Language && leader.lead > 0 && leader.gain > 0 {
            let language = contest.candidates[leader.lane].language;
            return Outcome { language, ..Outcome::default() };
        }
        if sum.sure.is_some() {
            return leader.outcome(contest);
        }
        // A column of messages may be mostly gaps.
        if sum.words == 0 {
            return Outcome::default();
        }
        let mut totals = Totals::new(contest);
        sum.add_to(&mut totals);
        contest.judge(&totals)
    }

    /// A long text is cut into pieces, and each is read as if it were a short text. If the pieces
    /// do not agree well enough, the text is read again in full.
    fn of_long(&self, contest: &Contest, text: &str, room: &mut Room) -> Outcome {
        let mut totals = Totals::new(contest);
        let mut unread = 0;
        // The lanes that won a piece before all of its words were read.
        let mut has_won_early = [false; LANES];
        let mut add = |sum: &Sum, _: &Window, _: &Piece| {
            sum.add_to(&mut totals);
            unread += sum.unread;
            if let Some(leader) = sum.sure.filter(|_| sum.unread > 0) {
                has_won_early[leader.lane] = true;
            }
        };
        for piece in pieces(text) {
            if !room.window.has_room_for(piece) {
                self.passes.read(room, &mut add);
            }
            room.window.push(piece);
        }
        self.passes.read(room, add);

        let leader = Leader::of(contest, &totals);
        if leader.is_some_and(|leader| leader.lane == ENGLISH)
            && text.len() <= MAX_MESSAGE_BYTES
            && let Some(outcome) = english::without_english(contest, text)
        {
            return outcome;
        }
        // The unread words of a piece that another lane won could outweigh the leader.
        let is_sure = |&leader: &Leader| {
            let is_rival = |lane: usize| has_won_early[lane] && lane != leader.lane;
            self.passes.is_sure(leader, unread, FIRST_MARGIN) && !(0..LANES).any(is_rival)
        };
        let Some(leader) = leader.filter(is_sure) else {
            return contest.judge(&contest.totals(text, Selection::ALL));
        };
        match &self.claims.on(contest, leader.lane, text)[..] {
            [] => leader.outcome(contest),
            claimants => claims::settle(contest, text, Some(claimants)),
        }
    }
}

/// Fills in the script from the letters of `text`, if no shipped language has supplied it.
#[inline]
fn with_script(mut outcome: Outcome, text: &str, wanted: Wanted) -> Outcome {
    if wanted == Wanted::Everything && outcome.script.is_none() {
        outcome.script = script::commonest(text);
    }
    outcome
}

/// `text` in pieces of at most [`PIECE_BYTES`], cut at white space where it has any.
fn pieces(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let most = text.floor_char_boundary(PIECE_BYTES);
        let space = text.as_bytes()[..most].iter().rposition(u8::is_ascii_whitespace);
        let end = space.filter(|_| most < text.len()).map_or(most, |at| at + 1);
        let piece = &text[..end];
        text = &text[end..];
        (!piece.is_empty()).then_some(piece)
    })
}

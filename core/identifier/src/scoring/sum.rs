//! The running total of each language's score (its *gain*) for one short piece of text, which
//! `passes` adds to.

use super::{embedded, leader::Leader, lookup::Found, reading::Totals, window::Piece};
use crate::table::{
    lanes::{BANK, LANES},
    lexicon::Row,
    word::{self, Writing},
};

/// The length of `gains`. It has room for the dummy lane numbers that pad a lexicon row, and is a
/// power of two so that indexing needs no bounds check.
const ROOM: usize = 128;

pub struct Sum {
    gains: [i16; ROOM],
    /// What the Latin words gain a language that borrows them.
    pub loans: i16,
    /// Whether a word of another script has been read, so that the Latin ones may be loans.
    pub has_host: bool,
    /// Whether the lanes of other scripts than Latin may have gained anything.
    pub has_other_script: bool,
    pub words: i64,
    /// How many tokens have not been read.
    pub unread: i64,
    /// How many tokens have been looked for, whether they were found or not.
    pub sought: i64,
    /// The leader, once it is far enough ahead.
    pub sure: Option<Leader>,
}

impl Default for Sum {
    fn default() -> Self {
        Self {
            gains: [0; _],
            loans: 0,
            has_host: false,
            has_other_script: false,
            words: 0,
            unread: 0,
            sought: 0,
            sure: None,
        }
    }
}

impl Sum {
    /// Resets the sum, ready for `piece`.
    #[inline]
    pub fn start(&mut self, piece: &Piece) {
        self.gains[..LANES].fill(0);
        self.loans = 0;
        self.has_host = false;
        self.has_other_script = piece.has_other_script;
        self.words = 0;
        self.unread = piece.tokens.len() as i64;
        self.sought = 0;
        self.sure = None;
    }

    pub fn gains(&self) -> &[i16; LANES] {
        self.gains.first_chunk().expect("there is room for every lane")
    }

    #[inline(always)]
    pub fn add_rows(&mut self, found: Found) {
        let mut sums: [i16; BANK] = std::array::from_fn(|lane| self.gains[lane]);
        for gains in found.full_gains() {
            (0..BANK).for_each(|lane| sums[lane] += i16::from(gains[lane]));
        }
        self.gains[..BANK].copy_from_slice(&sums);
        for row in found.rows {
            for &[lane, gain] in &row.pairs {
                self.gains[usize::from(lane) % ROOM] += i16::from(gain);
            }
        }
        if self.has_other_script {
            for row in found.rows.iter().chain(found.full_rows) {
                self.loans += word::loan_gain(row.cost.into()) * i16::from(row.has(Row::LATIN));
                self.has_host |= row.has(Row::HOST);
            }
        }
        let read = (found.rows.len() + found.full_rows.len()) as i64;
        self.words += read;
        self.unread -= read;
        self.sought += found.sought as i64;
    }

    /// Scores a folded word.
    pub fn add_word(&mut self, word: &str) {
        let scored = embedded::score(word);
        for (sum, gain) in self.gains.iter_mut().zip(scored.gains) {
            *sum = sum.saturating_add(gain);
        }
        self.loans = self.loans.saturating_add(scored.loan());
        self.has_host |= scored.writing == Writing::Host;
        self.has_other_script |= scored.writing != Writing::Latin;
        self.words += i64::from(scored.size);
    }

    pub fn add_to(&self, totals: &mut Totals) {
        for (total, &gain) in totals.gains.iter_mut().zip(self.gains()) {
            *total += i64::from(gain);
        }
        totals.loans += i64::from(self.loans);
        totals.has_host |= self.has_host;
        totals.words += self.words as u64;
    }
}

//! The sum over a short piece of text, as far as it has been read.

use super::{embedded, leader::Leader, lookup::Found, reading::Totals};
use crate::table::{
    lanes::{BANK, LANES},
    lexicon::Row,
    word::{self, Writing},
};

/// A power of two, with room for the lanes of empty pairs, which spares checks of the bounds.
const ROOM: usize = 128;

pub struct Sum {
    gains: [i16; ROOM],
    /// What the Latin words gain a language that borrows them.
    pub loans: i16,
    pub has_host: bool,
    pub words: i64,
    /// How many tokens have not been read.
    pub unread: i64,
    /// The leader, once it is far enough ahead.
    pub sure: Option<Leader>,
}

impl Default for Sum {
    fn default() -> Self {
        Self { gains: [0; _], loans: 0, has_host: false, words: 0, unread: 0, sure: None }
    }
}

impl Sum {
    /// Starts afresh, on a piece of so many tokens.
    #[inline]
    pub fn start(&mut self, tokens: usize) {
        self.gains[..LANES].fill(0);
        (self.loans, self.has_host, self.words) = (0, false, 0);
        (self.unread, self.sure) = (tokens as i64, None);
    }

    pub fn gains(&self) -> &[i16; LANES] {
        self.gains.first_chunk().expect("there is room for every lane")
    }

    #[inline]
    pub fn add_rows(&mut self, found: Found, may_have_host: bool) {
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
        if may_have_host {
            for row in found.rows.iter().chain(found.full_rows) {
                self.loans += word::loan_gain(row.cost.into()) * i16::from(row.has(Row::LATIN));
                self.has_host |= row.has(Row::HOST);
            }
        }
        let read = (found.rows.len() + found.full_rows.len()) as i64;
        self.words += read;
        self.unread -= read;
    }

    /// Scores a folded word.
    pub fn add_word(&mut self, word: &str) {
        let scored = embedded::score(word);
        for (sum, gain) in self.gains.iter_mut().zip(scored.gains) {
            *sum = sum.saturating_add(gain);
        }
        self.loans = self.loans.saturating_add(scored.loan());
        self.has_host |= scored.writing == Writing::Host;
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

//! A text on its way through a table.
//!
//! The lexicon answers for the common words at a lookup each. The others are put off, and go
//! through the chains letter by letter only while they can still change the answer.

use std::{cell::Cell, ops::Range};

use super::{
    super::spelling::{
        self,
        scanner::{self, WINDOW_BYTES},
    },
    Layout, Strangers, Table,
    lexicon::Lookup,
    tally::{self, Tally},
};

/// No more tokens than this are put off, however long the text.
const MAX_PUT_OFF: usize = 1 << 16;

thread_local! {
    /// Making one would take longer than reading a sentence.
    static SPARE_LOOKUP: Cell<Option<Box<Lookup>>> = const { Cell::new(None) };
}

pub struct Reading<'a> {
    table: &'a Table,
    tally: Tally,
    put_off: Vec<&'a str>,
    /// Room for folded words, each followed by a space.
    rare_words: String,
}

impl<'a> Reading<'a> {
    pub fn new(table: &'a Table) -> Self {
        Self {
            table,
            tally: Tally::new(table.layout.chains.lanes),
            put_off: Vec::new(),
            rare_words: String::new(),
        }
    }

    /// Reads `text`, and calls `at_line_end` at each line feed.
    pub fn read(&mut self, text: &'a str, mut at_line_end: impl FnMut(&mut Self)) {
        let mut lookup = SPARE_LOOKUP.take().unwrap_or_else(Lookup::new);
        for stretch in scanner::stretches(text) {
            if self.put_off.len() > MAX_PUT_OFF {
                self.catch_up();
            }
            if stretch.len() > WINDOW_BYTES {
                self.put_off.push(stretch);
                continue;
            }
            self.table.layout.lexicon.look_up(&self.table.image, stretch, &mut lookup);
            let mut first = 0;
            for line in 0..lookup.scanner.line_ends().len() {
                let end = lookup.scanner.line_ends()[line];
                self.add_tokens(stretch, &mut lookup, first..end);
                at_line_end(self);
                first = end;
            }
            let end = lookup.scanner.token_count();
            self.add_tokens(stretch, &mut lookup, first..end);
        }
        SPARE_LOOKUP.set(Some(lookup));
    }

    /// The tally of every word that was read.
    pub fn into_tally(mut self) -> Tally {
        self.catch_up();
        self.tally
    }

    /// The winner of that tally, from only as many words as settle it. The reading starts afresh.
    pub fn settle(&mut self, strangers: Strangers) -> Option<usize> {
        let most_unread = self.put_off.iter().map(|token| tally::most_short_words(token)).sum();
        let winner = match self.table.judge(&self.tally, most_unread, strangers) {
            (winner, is_settled) if is_settled || most_unread == 0 => winner,
            _ => self.spell_out(strangers),
        };
        self.put_off.clear();
        self.tally.clear();
        winner
    }

    /// Folds the tokens that were put off, which the lexicon may then know, and takes the words
    /// that are left through the chains until the winner is settled.
    fn spell_out(&mut self, strangers: Strangers) -> Option<usize> {
        let Self { table, tally, put_off, rare_words } = self;
        let Layout { chains, lexicon, .. } = &table.layout;
        let mut unread = 0;
        rare_words.clear();
        for token in put_off {
            spelling::for_each_word(token, |_, word| {
                if word == *token || !lexicon.add_word(&table.image, word, tally) {
                    rare_words.extend([word, " "]);
                    unread += tally::short_words(word.chars().count());
                }
            });
        }
        for word in rare_words.split_terminator(' ') {
            if let (winner, true) = table.judge(tally, unread, strangers) {
                return winner;
            }
            chains.add_word(&table.image, word, tally);
            unread -= tally::short_words(word.chars().count());
        }
        table.winner(tally, strangers)
    }

    fn add_tokens(&mut self, window: &'a str, lookup: &mut Lookup, tokens: Range<usize>) {
        let Self { table, tally, put_off, .. } = self;
        let unknown = |place: Range<usize>| put_off.push(&window[place]);
        table.layout.lexicon.add(&table.image, lookup, tokens, tally, unknown);
    }

    fn catch_up(&mut self) {
        while let Some(token) = self.put_off.pop() {
            self.add_token(token);
        }
    }

    fn add_token(&mut self, token: &str) {
        spelling::for_each_word(token, |_, word| self.table.add_word(word, &mut self.tally));
    }
}

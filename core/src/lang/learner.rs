//! Counting the words of texts and of word-frequency lists.

use std::io::{self, BufRead, Read};

use parlor_identifier::WordCounter;

use super::{
    Counts,
    word_list::{self, ListOptions},
};
use crate::{
    Error, FileError,
    spreadsheet::{self, FileOptions},
};

/// Text is read this much at a time, however long its lines are.
const BLOCK_BYTES: usize = 64 << 10;

/// Turns any amount of text into [`Counts`]. Its memory grows with the number of different words.
#[derive(Default)]
pub struct Learner(WordCounter);

impl Learner {
    /// A learner that has read nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// The counts of a text that is at hand, which must have words.
    pub(super) fn counts_in(text: &str) -> crate::Result<Counts> {
        let mut learner = Self::new();
        learner.read_text(text.as_bytes())?;
        learner.finish().ok_or_else(|| Error::Invalid("the text has no words".into()))
    }

    /// Counts a file's words, whether it is a text, a word list or a workbook. Returns one line for
    /// the user, which says how it was read. After an error, a part of the file may have counted.
    pub fn read(
        &mut self,
        file: impl Read + Send,
        options: &ListOptions,
    ) -> Result<String, FileError> {
        let words_before = self.words();
        // Any sheet has words, so nothing would show that the first is only a cover.
        let file_options = FileOptions { asks_for_sheet: true, ..options.file.clone() };
        let mut opened = spreadsheet::open(file, &file_options)?;
        let read_as = opened.read_as();
        let reading = self.read_any(&mut opened.text, opened.sheet.is_some(), options)?;
        if self.words() == words_before {
            return Err(FileError::new("it has no words"));
        }
        Ok(format!("{read_as} {reading}"))
    }

    fn read_any(
        &mut self,
        input: &mut dyn BufRead,
        is_csv: bool,
        options: &ListOptions,
    ) -> Result<String, FileError> {
        let mut start = Vec::new();
        input.take(BLOCK_BYTES as u64).read_to_end(&mut start)?;
        let head = String::from_utf8_lossy(&start);
        let input = start.chain(input);
        let list = if options.takes_all_text() {
            None
        } else if !is_csv && word_list::starts_like_json(&head) {
            return self.read_any(&mut word_list::json_as_csv(input)?.as_bytes(), true, options);
        } else {
            word_list::List::find(&head, is_csv, options)?
        };
        match list {
            Some(list) => list.read(input, &mut |words, times| self.0.count(words, times)),
            None => Ok(self.read_text(input).map(|()| "running text".into())?),
        }
    }

    /// Counts every word of a UTF-8 text.
    pub fn read_text(&mut self, mut text: impl BufRead) -> io::Result<()> {
        let mut block = Vec::new();
        loop {
            let ended = text.by_ref().take(BLOCK_BYTES as u64).read_to_end(&mut block)? == 0;
            let whole = if ended { block.len() } else { whole_words(&block) };
            let words = str::from_utf8(&block[..whole]).map_err(|_| invalid("it is not UTF-8"))?;
            self.0.count(words, 1);
            block.drain(..whole);
            if ended {
                return Ok(());
            }
        }
    }

    /// How many words it has counted so far.
    pub fn words(&self) -> u128 {
        self.0.words()
    }

    /// The counts of all that was read, or `None` if it held no words.
    pub fn finish(self) -> Option<Counts> {
        self.0.finish()
    }
}

/// How much of `block` can be counted without cutting a word, or failing that a character.
fn whole_words(block: &[u8]) -> usize {
    let starts_character = |byte: &u8| byte & 0xC0 != 0x80;
    match block.iter().rposition(u8::is_ascii_whitespace) {
        Some(space) => space + 1,
        None if block.len() < 2 * BLOCK_BYTES => 0,
        None => {
            block.iter().rposition(starts_character).filter(|&at| at > 0).unwrap_or(block.len())
        }
    }
}

fn invalid(cause: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause)
}

#[cfg(test)]
pub fn counts_of(text: &str) -> Counts {
    Learner::counts_in(text).unwrap()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_without_words_teaches_nothing() {
        let mut learner = Learner::new();
        learner.read_text("12 :) https://example.org\n".as_bytes()).unwrap();
        assert_eq!(learner.finish(), None);
    }

    #[test]
    fn no_word_is_cut_where_blocks_meet() {
        let mut list = Learner::new();
        list.read("été 30000\nvögel 30000".as_bytes(), &ListOptions::default()).unwrap();
        assert_eq!(counts_of(&"été Vögel ".repeat(30_000)), list.finish().unwrap());
    }

    #[test]
    fn a_text_without_spaces_is_read_in_blocks() {
        assert!(counts_of(&"中文。".repeat(50_000)).words().abs_diff(50_000) < 5);
    }
}

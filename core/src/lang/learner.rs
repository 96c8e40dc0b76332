//! Counting the words of texts and of word-frequency lists.

use std::io::{self, BufRead, Read};

use parlor_identifier::WordCounter;

use super::{
    Counts,
    word_list::{self, ListOptions, Material},
};

/// Text is read this much at a time, however long its lines are.
const BLOCK_BYTES: usize = 64 << 10;

/// Turns any amount of text into [`Counts`], in memory that follows the vocabulary.
#[derive(Default)]
pub struct Learner(WordCounter);

impl Learner {
    /// A learner that has read nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Counts a text or a word list, whichever its first lines show it to be.
    pub fn read(&mut self, input: impl BufRead) -> io::Result<Material> {
        self.read_with(input, &ListOptions::default())
    }

    /// As [`Self::read`], with what the user knows of the file. A list that is refused gives a
    /// [`ListError`](super::ListError) inside the [`io::Error`].
    pub fn read_with(
        &mut self,
        mut input: impl BufRead,
        options: &ListOptions,
    ) -> io::Result<Material> {
        let mut head = Vec::new();
        input.by_ref().take(BLOCK_BYTES as u64).read_to_end(&mut head)?;
        let list = word_list::recognise(&String::from_utf8_lossy(&head), options)?;
        match list {
            Some(list) => {
                list.read(&mut head.chain(input), &mut |words, times| self.0.count(words, times))
            }
            None => self.read_text(head.chain(input)).map(|()| Material::Text),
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
    let mut learner = Learner::new();
    learner.read_text(text.as_bytes()).unwrap();
    learner.finish().unwrap()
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
        list.read("été 30000\nvögel 30000".as_bytes()).unwrap();
        assert_eq!(counts_of(&"été Vögel ".repeat(30_000)), list.finish().unwrap());
    }

    #[test]
    fn a_text_without_spaces_is_read_in_blocks() {
        assert!(counts_of(&"中文。".repeat(50_000)).words().abs_diff(50_000) < 5);
    }
}

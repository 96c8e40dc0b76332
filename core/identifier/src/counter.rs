//! Turns the text of a lesson into counts of *grams*, which are sequences of up to six letters.
//!
//! It counts whole words first, and cuts each different word into grams only once.

use foldhash::HashMap;

use crate::{Counts, cleaning::noise, gram::Gram};

/// Once the distinct words take up this many bytes, they are cut into grams and forgotten.
const MAX_VOCABULARY_BYTES: usize = 4 << 20;
/// Past this many grams, the rarest are shortened to pairs. Scripts without spaces get this far.
const MAX_GRAMS: usize = 1_500_000;

/// Turns any amount of text into [`Counts`]. Its memory grows with the number of different words.
#[derive(Default)]
pub struct WordCounter {
    vocabulary: HashMap<Box<str>, u64>,
    vocabulary_bytes: usize,
    grams: HashMap<Gram, u64>,
    words: u128,
}

impl WordCounter {
    /// How many words it has counted so far.
    pub fn words(&self) -> u128 {
        self.words
    }

    /// The counts of all that was counted, or `None` if it held no words.
    pub fn finish(mut self) -> Option<Counts> {
        self.spell_out();
        (!self.grams.is_empty()).then(|| Counts::from_grams(self.grams.into_iter().collect()))
    }

    /// Counts each word of `text` as if it had come `times` times.
    pub fn count(&mut self, text: &str, times: u64) {
        noise::for_each_word(text, |_, word| {
            self.words += u128::from(times);
            if let Some(count) = self.vocabulary.get_mut(word) {
                return *count = count.saturating_add(times);
            }
            self.vocabulary.insert(word.into(), times);
            self.vocabulary_bytes += word.len();
            if self.vocabulary_bytes > MAX_VOCABULARY_BYTES {
                self.spell_out();
            }
        });
    }

    fn spell_out(&mut self) {
        // In order, so that what is pruned does not depend on the hasher's seed.
        let mut words: Vec<_> = self.vocabulary.drain().collect();
        words.sort_unstable();
        self.vocabulary_bytes = 0;
        let mut limit = MAX_GRAMS;
        for (word, times) in words {
            Gram::all_in(&word).for_each(|gram| self.add(gram, times));
            if self.grams.len() > limit {
                self.prune();
                limit = MAX_GRAMS.max(2 * self.grams.len());
            }
        }
    }

    fn add(&mut self, gram: Gram, times: u64) {
        let count = self.grams.entry(gram).or_default();
        *count = count.saturating_add(times);
    }

    /// Shortens the rarer half of the grams to pairs, which keeps the first-order chain exact.
    fn prune(&mut self) {
        let mut counts: Vec<u64> = self.grams.values().copied().collect();
        let (_, &mut median, _) = counts.select_nth_unstable(self.grams.len() / 2);
        let rare = self.grams.extract_if(|gram, count| gram.len() > 2 && *count <= median);
        for (gram, times) in rare.collect::<Vec<_>>() {
            self.add(gram.ending(2), times);
        }
    }
}

#[cfg(test)]
pub fn counts_of(text: &str) -> Counts {
    let mut counter = WordCounter::default();
    counter.count(text, 1);
    counter.finish().unwrap()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::FirstOrder;

    #[test]
    fn pruning_keeps_the_first_order_chain() {
        let text = "added bee bee bee cab dad";
        let mut counter = WordCounter::default();
        counter.count(text, 1);
        counter.spell_out();
        counter.prune();
        let pruned = counter.finish().unwrap();
        let whole = counts_of(text);
        assert_ne!(pruned, whole);
        assert_eq!(FirstOrder::new(pruned.grams()), FirstOrder::new(whole.grams()));
    }
}

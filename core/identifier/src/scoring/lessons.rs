//! The Markov chain of a language's lessons, and how alike they are to each shipped language.
//!
//! The chain is made from the counts each time that parlor starts, so making it has to be quick.
//! The likeness is worked out at once, and the chain only when a text may be in this language. The
//! chain keeps plain counts and interpolates them as it scores, where the shipped ones have ready
//! weights.

use std::{collections::HashMap, sync::OnceLock};

use foldhash::{HashSet, fast::FixedState};

use super::{embedded, vocabulary};
use crate::{
    Counts,
    gram::{Gram, ORDER},
    letters,
    table::{
        chains::{NOVELTY, UNSEEN_LETTERS},
        hashing,
        lanes::{self, LANES},
        word::{MAX_GAIN, POINTS_PER_NAT},
    },
};

/// The lessons are compared with the shipped languages on this many of their commonest words.
const WORDS_COMPARED: usize = 200;
/// Lessons of up to this many words are small enough for all their words to be recovered.
const FEW_WORDS: usize = 500;

#[derive(Debug)]
pub struct LessonChain {
    counts: Counts,
    grams: OnceLock<Grams>,
    /// How many words the lessons had.
    pub words: u64,
    /// For each shipped lane, how well the lessons' commonest words score in it, from 0 to 1.
    pub likeness: [f32; LANES],
    pub is_latin: bool,
    /// Every word of the lessons, if they are small.
    pub few_words: Option<HashSet<String>>,
}

/// The grams of every length, by their hashes.
type Grams = HashMap<u64, Sightings, FixedState>;

#[derive(Debug, Clone, Copy, Default)]
struct Sightings {
    /// How often the gram came.
    count: f32,
    /// The sum of the counts of the grams that continue it by one symbol, and their number.
    continued: f32,
    continuations: f32,
}

impl LessonChain {
    pub fn new(counts: Counts) -> Self {
        let is_small = counts.words() <= FEW_WORDS as u64;
        let wanted = if is_small { FEW_WORDS } else { WORDS_COMPARED };
        let words = vocabulary::likeliest(&counts.grams(), wanted);
        let total = words.iter().map(|(_, chance)| chance).sum::<f64>();
        let mut likeness = [0.0; LANES];
        let mut latin = 0.0;
        for (word, chance) in &words {
            let scored = embedded::score(word);
            let each = (chance / total) as f32 / f32::from(MAX_GAIN * scored.size);
            (0..LANES).for_each(|lane| likeness[lane] += each * f32::from(scored.gains[lane]));
            latin += if letters::is_latin(word) { chance / total } else { 0.0 };
        }
        Self {
            grams: OnceLock::new(),
            words: counts.words(),
            likeness,
            is_latin: latin > 0.5,
            few_words: is_small.then(|| words.into_iter().map(|(word, _)| word).collect()),
            counts,
        }
    }

    /// The negative log probability of a folded word, in tenths of a nat, or `None` if the chain
    /// knows none of its letters.
    pub fn cost(&self, word: &str) -> Option<i32> {
        let grams = self.grams.get_or_init(|| of_every_length(&self.counts));
        let find = |gram: Gram| grams.get(&key(gram)).copied().unwrap_or_default();
        // The grams that end before the symbol being scored, by length.
        let mut contexts = [Sightings::default(); ORDER + 1];
        contexts[0] = find(Gram::EMPTY);
        contexts[1] = find(Gram::START);
        let mut nats = 0.0;
        let mut known_symbols = 0;
        for gram in Gram::all_in(word) {
            let mut endings = [Sightings::default(); ORDER + 1];
            endings[0] = contexts[0];
            let mut probability = 1.0 / UNSEEN_LETTERS as f32;
            for length in 1..=gram.len() {
                let context = contexts[length - 1];
                if context.continuations == 0.0 {
                    break;
                }
                // A gram cannot have come if its suffix did not.
                if length == 1 || endings[length - 1].count > 0.0 {
                    endings[length] = find(gram.ending(length));
                }
                let lent = context.continuations * NOVELTY as f32;
                probability =
                    (endings[length].count + lent * probability) / (context.continued + lent);
            }
            nats -= libm::logf(probability.max(f32::MIN_POSITIVE));
            known_symbols += usize::from(endings[1].count > 0.0);
            contexts = endings;
        }
        // The end of the word is one symbol that every chain knows.
        (known_symbols > 1).then_some((nats * POINTS_PER_NAT + 0.5) as i32)
    }

    /// The lane that is most like the lessons.
    pub fn nearest_lane(&self) -> usize {
        let used = 0..lanes::all().count();
        used.max_by(|&a, &b| self.likeness[a].total_cmp(&self.likeness[b])).unwrap_or(0)
    }
}

fn key(gram: Gram) -> u64 {
    hashing::of_number(gram.bits())
}

/// Counts the shorter grams from the longer ones, by the rules of the shipped chains.
fn of_every_length(counts: &Counts) -> Grams {
    let counted = counts.grams();
    // The rarest gram counts as one, so that a frequency list's scale does not matter.
    let unit = counted.iter().map(|&(_, count)| count).min().unwrap_or(1) as f32;
    let mut grams = Grams::with_capacity_and_hasher(2 * counted.len(), FixedState::default());
    let mut by_length: [Vec<Gram>; ORDER + 1] = Default::default();
    for (gram, count) in counted {
        grams.insert(key(gram), Sightings { count: count as f32 / unit, ..Sightings::default() });
        by_length[gram.len()].push(gram);
    }
    for length in (1..=ORDER).rev() {
        for gram in std::mem::take(&mut by_length[length]) {
            let count = grams[&key(gram)].count;
            let context = grams.entry(key(gram.context())).or_default();
            context.continued += count;
            context.continuations += 1.0;
            let suffix = grams.entry(key(gram.suffix())).or_default();
            if suffix.count == 0.0 {
                by_length[length - 1].push(gram.suffix());
            }
            suffix.count += count.sqrt();
        }
    }
    grams
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{counter::counts_of, smoothing::tests};

    proptest! {
        #[test]
        fn a_word_costs_what_it_would_in_a_shipped_chain(
            lesson in "c( [a-c]{1,9}){0,20} d",
            word in "[a-e]{0,9}c",
        ) {
            let wanted = tests::cost(&tests::chain_of(&lesson, 0.0), &word) * POINTS_PER_NAT;
            let cost = LessonChain::new(counts_of(&lesson)).cost(&word).unwrap();
            prop_assert!((cost as f32 - wanted).abs() < 0.6, "{cost} and {wanted}");
        }
    }
}

//! The Markov chain of a language's lessons, and how alike they are to each shipped language.
//!
//! The likeness is worked out at once, and the chain only when a text may be in this language.

use std::sync::OnceLock;

use foldhash::HashSet;

use super::{embedded, gram_trie::GramTrie, memo::CostMemo, vocabulary};
use crate::{
    Counts, letters,
    table::{
        lanes::{self, LANES},
        word::MAX_GAIN,
    },
};

/// The lessons are compared with the shipped languages on this many of their commonest words.
const WORDS_COMPARED: usize = 200;
/// Lessons of up to this many words are small enough for all their words to be recovered.
const FEW_WORDS: usize = 500;

#[derive(Debug)]
pub struct LessonChain {
    counts: Counts,
    scorer: OnceLock<(GramTrie, CostMemo)>,
    /// How many words the lessons had.
    pub words: u64,
    /// For each shipped lane, how well the lessons' commonest words score in it, from 0 to 1.
    pub likeness: [f32; LANES],
    /// The lane that is most like the lessons.
    pub nearest_lane: usize,
    pub is_latin: bool,
    /// Every word of the lessons, if they are small.
    pub few_words: Option<HashSet<String>>,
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
        let used = 0..lanes::all().count();
        Self {
            nearest_lane: used.max_by(|&a, &b| likeness[a].total_cmp(&likeness[b])).unwrap_or(0),
            scorer: OnceLock::new(),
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
        let make = || (GramTrie::new(&self.counts.grams()), CostMemo::new());
        let (trie, memo) = self.scorer.get_or_init(make);
        memo.cost(word, || trie.cost(word))
    }
}

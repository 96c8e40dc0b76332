//! The chain of a language's lessons, and which shipped lanes are like it.

use foldhash::{HashMap, HashSet};

use super::{embedded, vocabulary};
use crate::{
    Counts, Shipped,
    gram::Gram,
    letters, smoothing,
    table::{
        lanes::{self, GIBBERISH, LANES},
        word::{MAX_GAIN, POINTS_PER_NAT},
    },
};

/// A language is compared with the lanes on this many of its commonest words.
const WORDS_COMPARED: usize = 500;
/// Fewer words than this do not show what tongue they are in.
const FEWEST_WORDS_FOR_A_TWIN: u64 = 50;
/// The likeness from which a lane speaks the same tongue, if it has another name or the same one.
const TWIN_LIKENESS: f32 = 0.8;
const NAMESAKE_LIKENESS: f32 = 0.6;
/// The likeness from which a lane is a relative.
pub const RELATIVE_LIKENESS: f32 = 0.45;

#[derive(Debug)]
pub struct TaughtChain {
    weights: HashMap<Gram, f32>,
    /// How many words it was taught from.
    pub words: u64,
    /// What its words gain each lane, as a share of the most that they could.
    pub likeness: [f32; LANES],
    pub is_latin: bool,
    /// Every word that it was taught, if there are few.
    pub few_words: Option<HashSet<String>>,
}

impl TaughtChain {
    pub fn new(counts: &Counts) -> Self {
        let grams = counts.grams();
        // The rarest gram counts as one, so that a list's scale does not matter.
        let unit = grams.iter().map(|&(_, count)| count).min().unwrap_or(1) as f64;
        let scaled = Vec::from_iter(grams.iter().map(|&(gram, count)| (gram, count as f64 / unit)));
        let weights = smoothing::chain(&scaled, 0.0).into_iter().collect();

        let words = vocabulary::likeliest(&grams, WORDS_COMPARED);
        let total = words.iter().map(|(_, chance)| chance).sum::<f64>();
        let mut likeness = [0.0; LANES];
        let mut latin = 0.0;
        for (word, chance) in &words {
            let scored = embedded::score(word);
            let each = (chance / total) as f32 / f32::from(MAX_GAIN * scored.size);
            (0..LANES).for_each(|lane| likeness[lane] += each * f32::from(scored.gains[lane]));
            latin += if letters::is_latin(word) { chance / total } else { 0.0 };
        }
        let is_small = counts.words() <= WORDS_COMPARED as u64;
        let few_words = is_small.then(|| words.into_iter().map(|(word, _)| word).collect());
        Self { weights, words: counts.words(), likeness, is_latin: latin > 0.5, few_words }
    }

    /// What a folded word costs, in points, or `None` if the chain knows none of its letters.
    pub fn cost(&self, word: &str) -> Option<i32> {
        let weight = |gram| self.weights.get(&gram);
        word.chars().find(|&letter| weight(Gram::EMPTY.then(letter)).is_some())?;
        let unseen = weight(Gram::EMPTY)?;
        let mut nats = *weight(Gram::START)?;
        for gram in Gram::all_in(word) {
            let known = (1..=gram.len()).map_while(|length| weight(gram.ending(length)));
            nats += unseen + known.sum::<f32>();
        }
        Some((nats * POINTS_PER_NAT + 0.5) as i32)
    }

    /// The lane that is most like it.
    pub fn nearest_lane(&self) -> usize {
        (0..LANES).max_by(|&a, &b| self.likeness[a].total_cmp(&self.likeness[b])).unwrap_or(0)
    }

    /// The lane that speaks the same tongue as this chain, which is taught under `name`.
    pub fn twin(&self, name: &str) -> Option<lanes::Lane> {
        let code = Shipped::named(name).map(|language| language.code);
        let is_namesake = |&(index, lane): &(usize, lanes::Lane)| {
            code.is_some() && lane.code() == code && self.likeness[index] >= NAMESAKE_LIKENESS
        };
        let nearest = Some(self.nearest_lane()).filter(|&index| {
            let is_sure = self.words >= FEWEST_WORDS_FOR_A_TWIN;
            is_sure && index != GIBBERISH && self.likeness[index] >= TWIN_LIKENESS
        });
        let namesake = lanes::listed().enumerate().find(is_namesake).map(|(_, lane)| lane);
        namesake.or_else(|| lanes::listed().nth(nearest?).filter(|lane| !lane.is_pool()))
    }
}

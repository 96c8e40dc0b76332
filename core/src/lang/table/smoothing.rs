//! From counts to the smoothed chain, by Witten-Bell interpolation.
//!
//! The chain comes out as weights that add up: a word costs the sum of the weights of every gram
//! in it, of every length. A gram's weight is what knowing it changes about the cost of its last
//! symbol, plus the cost of backing off from it for the next.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::super::gram::{Gram, ORDER};

/// A letter that a language has never seen is taken to be one of this many.
pub const UNSEEN_LETTERS: f64 = 10_000.0;
/// How many sightings each distinct follower of a context lends to the shorter context.
const NOVELTY: f64 = 4.0;

/// Each gram's weight in nats.
pub type Weights = Vec<(Gram, f32)>;

/// The smoothed chain of sorted counts.
pub fn chain(counts: &[(Gram, u64)]) -> Weights {
    let mut weights = vec![(Gram::EMPTY, UNSEEN_LETTERS.ln() as f32)];
    let mut shorter = HashMap::from_iter([(Gram::EMPTY, 1.0 / UNSEEN_LETTERS)]);
    for level in levels(counts) {
        let mut probabilities = HashMap::default();
        probabilities.reserve(level.len());
        for followers in level.chunk_by(|a, b| a.0.context() == b.0.context()) {
            let seen: f64 = followers.iter().map(|(_, count)| count).sum();
            let lent = NOVELTY * followers.len() as f64;
            weights.push((followers[0].0.context(), (seen / lent).ln_1p() as f32));
            for &(gram, count) in followers {
                let backed_off = lent * shorter[&gram.suffix()];
                probabilities.insert(gram, (count + backed_off) / (seen + lent));
                weights.push((gram, -(count / backed_off).ln_1p() as f32));
            }
        }
        shorter = probabilities;
    }
    Gram::merge(&mut weights, |a, b| a + b);
    weights
}

/// How common each letter is, in several languages that count alike.
#[derive(Default)]
pub struct Letters(BTreeMap<char, f64>);

impl Letters {
    pub fn of(counts: &[(Gram, u64)]) -> Self {
        let total: f64 = counts.iter().map(|&(_, count)| count as f64).sum();
        let mut shares = BTreeMap::new();
        for &(gram, count) in counts {
            *shares.entry(gram.last()).or_default() += count as f64 / total;
        }
        Self(shares)
    }

    pub fn add(&mut self, other: Self) {
        other.0.into_iter().for_each(|(letter, share)| *self.0.entry(letter).or_default() += share);
    }

    /// The chain that knows only that, and nothing of the letters' order.
    pub fn chain(&self) -> Weights {
        let total: f64 = self.0.values().sum();
        let weight = |share: f64| -(share / total * UNSEEN_LETTERS).ln_1p() as f32;
        let letters =
            self.0.iter().map(|(&letter, &share)| (Gram::EMPTY.then(letter), weight(share)));
        letters.chain([(Gram::EMPTY, UNSEEN_LETTERS.ln() as f32)]).collect()
    }
}

/// The sorted counts of the grams of each length, from single symbols up.
///
/// The rarest gram counts as one, so a list's scale does not matter. A gram passes only the square
/// root of its count to its suffix: shorter grams judge unfamiliar words, which resemble the many
/// rare words more than the few common ones.
fn levels(counts: &[(Gram, u64)]) -> [Vec<(Gram, f64)>; ORDER] {
    let unit = counts.iter().map(|&(_, count)| count).min().unwrap_or(1) as f64;
    let mut levels: [Vec<_>; ORDER] = Default::default();
    for &(gram, count) in counts {
        levels[gram.len() - 1].push((gram, count as f64 / unit));
    }
    for length in (1..ORDER).rev() {
        let (shorter, longer) = levels.split_at_mut(length);
        let level = &mut shorter[length - 1];
        level.extend(longer[0].iter().map(|&(gram, count)| (gram.suffix(), count.sqrt())));
        Gram::merge(level, |a, b| a + b);
    }
    levels
}

/// What a word costs, straight from the definition.
#[cfg(test)]
pub fn cost(chain: &Weights, word: &str) -> f32 {
    let endings = |gram: Gram| (0..=gram.len()).map(move |length| gram.ending(length));
    let weight = |gram| chain.iter().filter(|own| own.0 == gram).map(|own| own.1).sum::<f32>();
    Gram::all_in(word).flat_map(endings).chain([Gram::START]).map(weight).sum()
}

#[cfg(test)]
mod tests {
    use super::{super::super::learner::counts_of, *};

    fn chain_of(text: &str) -> Weights {
        chain(&counts_of(text).grams())
    }

    #[test]
    fn the_chances_of_all_words_add_up_to_one() {
        let chain = chain_of(&format!("b ba {}", "a ab b bb ".repeat(500)));
        let mut words = vec![String::new()];
        let mut total = 0.0;
        for _ in 0..7 {
            total += words.iter().map(|word| (-cost(&chain, word)).exp()).sum::<f32>();
            words =
                words.iter().flat_map(|word| ["a", "b"].map(|end| word.clone() + end)).collect();
        }
        assert!((0.998..=1.0001).contains(&total), "{total}");
    }

    #[test]
    fn an_unseen_pair_or_letter_costs_more_but_rules_nothing_out() {
        let chain = chain_of("added bee cab dad");
        let costs = ["cab", "cba", "cxb"].map(|word| cost(&chain, word));
        assert!(costs.is_sorted() && costs[2].is_finite(), "{costs:?}");
    }

    #[test]
    fn the_scale_of_the_counts_does_not_matter() {
        assert_eq!(chain_of(&"bee bee cab ".repeat(100)), chain_of("bee bee cab"));
    }
}

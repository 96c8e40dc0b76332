//! From counts to the smoothed chain, by Witten-Bell interpolation.
//!
//! The chain comes out as weights that add up: a word costs the sum of the weights of every gram
//! in it, of every length. A gram's weight is what knowing it changes about the cost of its last
//! symbol, plus the cost of backing off from it for the next.
//!
//! Logarithms come from `libm`, so that every machine builds the same table.

use foldhash::HashMap;

use crate::{
    gram::{Gram, ORDER},
    table::chains::{NOVELTY, UNSEEN_LETTERS},
};

/// Each gram's weight in nats, in the order of the grams.
pub type Weights = Vec<(Gram, f32)>;

/// The smoothed chain of sorted counts, in which one sighting counts as 1. Of the longest grams,
/// those seen fewer than `fewest` times are left out.
pub fn chain(counts: &[(Gram, f64)], fewest: f64) -> Weights {
    let longest = counts.last().map_or(0, |(gram, _)| gram.len());
    let mut weights = vec![(Gram::EMPTY, libm::log(UNSEEN_LETTERS) as f32)];
    let mut shorter = HashMap::from_iter([(Gram::EMPTY, 1.0 / UNSEEN_LETTERS)]);
    for level in levels(counts) {
        let mut probabilities = HashMap::default();
        let mut contexts = Vec::new();
        for followers in level.chunk_by(|a, b| a.0.context() == b.0.context()) {
            let is_kept =
                |&&(gram, count): &&(Gram, f64)| gram.len() < longest.max(2) || count >= fewest;
            let total = followers.iter().map(|(_, count)| count + NOVELTY).sum::<f64>();
            let kept = followers.iter().filter(is_kept).map(|(_, count)| count).sum::<f64>();
            let lent = total - kept;
            contexts.push((followers[0].0.context(), libm::logf((total / lent) as f32)));
            for &(gram, count) in followers.iter().filter(is_kept) {
                let backed_off = lent * shorter[&gram.suffix()];
                if gram.len() < longest {
                    probabilities.insert(gram, (count + backed_off) / total);
                }
                weights.push((gram, -libm::logf((1.0 + count / backed_off) as f32)));
            }
        }
        weights.append(&mut contexts);
        shorter = probabilities;
    }
    Gram::merge(&mut weights, |a, b| a + b);
    weights
}

/// The sorted counts of the grams of each length, from single symbols up.
///
/// A gram passes only the square root of its count to its suffix: shorter grams judge unfamiliar
/// words, which resemble the many rare words more than the few common ones.
fn levels(counts: &[(Gram, f64)]) -> [Vec<(Gram, f64)>; ORDER] {
    let mut levels: [Vec<_>; ORDER] = Default::default();
    for &(gram, count) in counts {
        levels[gram.len() - 1].push((gram, count));
    }
    for length in (1..ORDER).rev() {
        let (shorter, longer) = levels.split_at_mut(length);
        let level = &mut shorter[length - 1];
        level.extend(longer[0].iter().map(|&(gram, count)| (gram.suffix(), count.sqrt())));
        Gram::merge(level, |a, b| a + b);
    }
    levels
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::counter::counts_of;

    pub fn chain_of(text: &str, fewest: f64) -> Weights {
        let counts = counts_of(text).grams().into_iter().map(|(gram, count)| (gram, count as f64));
        chain(&Vec::from_iter(counts), fewest)
    }

    /// What a word costs, straight from the definition.
    pub fn cost(chain: &Weights, word: &str) -> f32 {
        let endings = |gram: Gram| (0..=gram.len()).map(move |length| gram.ending(length));
        let weight = |gram| chain.iter().filter(|own| own.0 == gram).map(|own| own.1).sum::<f32>();
        Gram::all_in(word).flat_map(endings).chain([Gram::START]).map(weight).sum()
    }

    #[test]
    fn the_chances_of_all_words_add_up_to_one_with_or_without_the_rare_grams() {
        for fewest in [0.0, 2.0] {
            let chain = chain_of(&format!("b ba {}", "a ab b bb ".repeat(500)), fewest);
            let mut words = vec![String::new()];
            let mut total = 0.0;
            for _ in 0..7 {
                total += words.iter().map(|word| (-cost(&chain, word)).exp()).sum::<f32>();
                let longer = words.iter().flat_map(|word| ["a", "b"].map(|end| word.clone() + end));
                words = longer.collect();
            }
            assert!((0.998..=1.0001).contains(&total), "{total}");
        }
    }

    #[test]
    fn an_unseen_pair_or_letter_costs_more_but_rules_nothing_out() {
        let chain = chain_of("added bee cab dad", 0.0);
        let costs = ["cab", "cba", "cxb"].map(|word| cost(&chain, word));
        assert!(costs.is_sorted() && costs[2].is_finite(), "{costs:?}");
    }
}

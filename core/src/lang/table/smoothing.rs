//! From counts to the smoothed chain, by Witten-Bell interpolation.
//!
//! The chain comes out as weights that add up: a word costs the sum of the weights of every gram
//! in it, of every length. A gram's weight is what knowing it changes about the cost of its last
//! symbol, plus the cost of backing off from it for the next.

use super::super::{
    Counts, counts,
    gram::{Gram, ORDER},
};

/// A letter that a language has never seen is taken to be one of this many.
const UNSEEN_LETTERS: f64 = 1000.0;
/// How many sightings each distinct follower of a context lends to the shorter context.
const NOVELTY: f64 = 16.0;

/// Each gram's weight in nats. A gram may come twice, and then its weights add up.
pub fn weights(counts: &Counts) -> Vec<(Gram, f32)> {
    let levels = levels(counts);
    let unit = levels.iter().flatten().map(|&(_, count)| count).min().unwrap_or(1) as f64;
    let mut weights = vec![(Gram::EMPTY, UNSEEN_LETTERS.ln() as f32)];
    let mut shorter = foldhash::HashMap::from_iter([(Gram::EMPTY, 1.0 / UNSEEN_LETTERS)]);
    for level in &levels {
        let mut probabilities = foldhash::HashMap::default();
        probabilities.reserve(level.len());
        for followers in level.chunk_by(|a, b| a.0.context() == b.0.context()) {
            let seen: f64 = followers.iter().map(|&(_, count)| count as f64).sum();
            let lent = NOVELTY * unit * followers.len() as f64;
            weights.push((followers[0].0.context(), ((seen + lent) / lent).ln() as f32));
            for &(gram, count) in followers {
                let backed_off = lent * shorter[&gram.suffix()];
                probabilities.insert(gram, (count as f64 + backed_off) / (seen + lent));
                weights.push((gram, -(count as f64 / backed_off).ln_1p() as f32));
            }
        }
        shorter = probabilities;
    }
    weights
}

/// The sorted counts of the grams of each length, from single symbols up.
fn levels(counts: &Counts) -> [Vec<(Gram, u64)>; ORDER] {
    let mut levels: [Vec<_>; ORDER] = Default::default();
    for (gram, count) in counts.grams() {
        levels[gram.len() - 1].push((gram, count));
    }
    for length in (1..ORDER).rev() {
        let (shorter, longer) = levels.split_at_mut(length);
        let level = &mut shorter[length - 1];
        level.extend(longer[0].iter().map(|&(gram, count)| (gram.suffix(), count)));
        counts::merge(level);
    }
    levels
}

//! Predicts a thing's answers from those of the most similar things (k-nearest neighbours). If
//! nobody has said whether a wolf has fur, the fox and the dog suggest that it does.
//!
//! Similarity is measured on *traits*. A trait is the rarer answer to a question, such as a yes to
//! "Does it have wings?". Sharing a rare answer says much more than sharing the common one.

use std::cmp::Reverse;

use super::chance::Chance;
use crate::twenty::knowledge::{Cell, Knowledge, ThingId};

/// The weight of each neighbour in a suggestion, nearest first.
const NEIGHBOUR_WEIGHTS: [u16; 16] = [30, 23, 19, 16, 14, 12, 11, 10, 9, 8, 8, 7, 7, 6, 6, 5];
/// The weight of the question's overall yes rate in a suggestion, beside the neighbours'.
const YES_RATE_WEIGHT: u16 = 30;
/// How many buckets [`Neighbours::nearest`] spreads the sample over, to avoid sorting all of it.
const BUCKETS: usize = 64;

/// A sample of things, laid out for finding those most similar to a given thing.
pub(super) struct Neighbours {
    yes_rates: Vec<Chance>,
    /// For each question, its rarer answer.
    unusual: Vec<bool>,
    sample: Vec<ThingId>,
    /// For each question and sampled thing, 1 if the thing has the rarer answer, and otherwise 0.
    traits: Vec<Vec<u8>>,
    /// For each sampled thing, how many traits it has.
    trait_counts: Vec<u8>,
    /// For each sampled thing and question, the share of yes votes, or the yes rate if there are
    /// none.
    shares: Vec<Vec<Chance>>,
}

impl Neighbours {
    pub fn new(knowledge: &Knowledge, sample: &[ThingId], yes_rates: &[f32]) -> Self {
        let unusual: Vec<_> = yes_rates.iter().map(|&rate| rate < 0.5).collect();
        let yes_rates: Vec<_> = yes_rates.iter().copied().map(Chance::new).collect();
        let mut traits = vec![vec![0; sample.len()]; yes_rates.len()];
        let mut shares = vec![yes_rates.clone(); sample.len()];
        for (place, &thing) in sample.iter().enumerate() {
            for cell in knowledge.row(thing) {
                shares[place][cell.question.index()] = Chance::new(cell.votes.yes_share());
                if is_trait(cell, &unusual) {
                    traits[cell.question.index()][place] = 1;
                }
            }
        }
        let trait_counts = add_up(traits.iter(), sample.len());
        Self { yes_rates, unusual, sample: sample.to_vec(), traits, trait_counts, shares }
    }

    /// The chance of a yes that the thing's neighbours suggest, for each question that the sample
    /// was taken with. `knowledge` may have grown since then.
    pub fn suggest(&self, knowledge: &Knowledge, thing: ThingId) -> Box<[Chance]> {
        let row = knowledge.row(thing);
        let row = &row[..row.partition_point(|cell| cell.question.index() < self.unusual.len())];
        let nearest = self.nearest(thing, row).into_iter().map(|place| &self.shares[place][..]);
        Chance::means(
            nearest.zip(NEIGHBOUR_WEIGHTS).chain([(&self.yes_rates[..], YES_RATE_WEIGHT)]),
        )
    }

    /// The places in the sample of the thing's nearest neighbours, nearest first. A thing is not
    /// its own neighbour.
    fn nearest(&self, thing: ThingId, row: &[Cell]) -> Vec<usize> {
        let mut similarity = self.similarity(row);
        if let Ok(itself) = self.sample.binary_search(&thing) {
            similarity[itself] = 0.0;
        }
        // To find the best 16 without a full sort, take the best similarity in each bucket. At
        // least 16 things reach the 16th highest of those, so only things that reach it need
        // sorting.
        let mut bests = [f32::MIN_POSITIVE; BUCKETS];
        for chunk in similarity.chunks(BUCKETS) {
            for (best, &next) in bests.iter_mut().zip(chunk) {
                *best = if next > *best { next } else { *best };
            }
        }
        let mut ranked = bests;
        let threshold =
            *ranked.select_nth_unstable_by(BUCKETS - NEIGHBOUR_WEIGHTS.len(), f32::total_cmp).1;
        let good_buckets = (0..BUCKETS).filter(|&bucket| bests[bucket] >= threshold);
        let members = good_buckets.flat_map(|bucket| (bucket..similarity.len()).step_by(BUCKETS));
        let mut nearest = Vec::from_iter(members.filter(|&at| similarity[at] >= threshold));
        nearest.sort_unstable_by_key(|&at| (Reverse(similarity[at].to_bits()), at));
        nearest.truncate(NEIGHBOUR_WEIGHTS.len());
        nearest
    }

    /// How similar each sampled thing is to the one with this row: the traits that they share, over the traits
    /// that the two have in all (half the Dice coefficient).
    fn similarity(&self, row: &[Cell]) -> Vec<f32> {
        let sampled = self.sample.len();
        let column = |cell: &Cell| &self.traits[cell.question.index()];
        let own =
            Vec::from_iter(row.iter().filter(|cell| is_trait(cell, &self.unusual)).map(column));
        let shared = add_up(own.iter().copied(), sampled);
        // If the thing has votes on under half the questions, compare on those questions alone.
        let is_little_known = 2 * row.len() < self.yes_rates.len();
        let theirs = if is_little_known {
            &add_up(row.iter().map(column), sampled)
        } else {
            &self.trait_counts
        };
        let own = own.len() as f32 + 1.0;
        // Adding 0.1 ranks things that share no trait too: the fewer traits, the nearer.
        let dice = |(&shared, &theirs)| (f32::from(shared) + 0.1) / (own + f32::from(theirs));
        shared.iter().zip(theirs).map(dice).collect()
    }
}

fn is_trait(cell: &Cell, unusual: &[bool]) -> bool {
    cell.votes.verdict() == Some(unusual[cell.question.index()])
}

/// The sum of the columns, element by element. A sum stops at 255.
fn add_up<'a>(columns: impl Iterator<Item = &'a Vec<u8>>, length: usize) -> Vec<u8> {
    let mut sums = vec![0_u8; length];
    for column in columns {
        sums.iter_mut().zip(column).for_each(|(sum, &one)| *sum = sum.saturating_add(one));
    }
    sums
}

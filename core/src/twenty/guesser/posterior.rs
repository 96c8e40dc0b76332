//! The posterior: how probable each thing is, and each kind of player, given a round's turns.
//!
//! The two are inferred together. An answer that does not fit a thing makes the thing less likely,
//! but also makes it likelier that the player is careless.

use super::{
    model::Model,
    player::{Likelihoods, PerPlayer, priors},
    turn::Turn,
};
use crate::twenty::knowledge::{Knowledge, ThingId};

/// No weight falls below this. Zero would rule a thing out, and subnormal floats are slow.
const MIN_WEIGHT: f32 = 1e-25;
/// Roughly the most things that are considered when choosing a question.
const SAMPLE_SIZE: f32 = 400.0;

/// A thing and its probability.
pub(super) type WeightedThing = (ThingId, f32);

/// The posterior after some turns.
pub(super) struct Posterior {
    /// The things that have not been guessed wrongly, in order of id.
    things: Vec<WeightedThing>,
    /// The probability of each kind of player.
    pub players: PerPlayer,
}

impl Posterior {
    /// Applies Bayes' rule for each answer, to every pair of a thing and a kind of player.
    pub fn after(knowledge: &Knowledge, model: &Model, turns: &[Turn]) -> Self {
        let priors = priors(model.vagueness());
        let things = knowledge.things().filter(|&thing| !turns.contains(&Turn::Rejected(thing)));
        let mut weights: Vec<_> =
            things.map(|thing| (thing, model.prior[thing.index()] * priors)).collect();
        let mut players: PerPlayer = weights.iter().map(|(_, weights)| weights).sum();
        for (question, answer) in turns.iter().filter_map(Turn::answered) {
            let likelihoods = Likelihoods::of(answer);
            let estimates = model.column(question);
            let scale = players.reduce_add().recip();
            players = PerPlayer::ZERO;
            for (thing, weights) in &mut weights {
                let likelihood = likelihoods.at(estimates[thing.index()]);
                *weights = (*weights * scale * likelihood).fast_max(MIN_WEIGHT.into());
                players += *weights;
            }
        }
        let scale = players.reduce_add().recip();
        let share = |(thing, weights): (_, PerPlayer)| (thing, scale * weights.reduce_add());
        Self { things: weights.into_iter().map(share).collect(), players: scale * players }
    }

    /// The probability of one thing, which is 0 if it was guessed wrongly.
    pub fn of(&self, thing: ThingId) -> f32 {
        let place = self.things.binary_search_by_key(&thing, |&(thing, _)| thing);
        place.map_or(0.0, |place| self.things[place].1)
    }

    /// Up to `count` things, likeliest first.
    pub fn leaders(&self, count: usize) -> Vec<WeightedThing> {
        let order = |a: &WeightedThing, b: &WeightedThing| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0));
        let mut leaders = self.things.clone();
        if count < leaders.len() {
            leaders.select_nth_unstable_by(count, order);
            leaders.truncate(count);
        }
        leaders.sort_unstable_by(order);
        leaders
    }

    /// Approximates the posterior with about [`SAMPLE_SIZE`] things or fewer, by systematic
    /// resampling.
    ///
    /// A thing with a probability of at least `1 / SAMPLE_SIZE` is kept as it is. The smaller
    /// probabilities are added up, and each time the sum reaches that much, the thing at hand is
    /// kept to stand for them all.
    pub fn sample(&self) -> Vec<WeightedThing> {
        let least = SAMPLE_SIZE.recip();
        let mut sample = Vec::new();
        let mut passed_over = least / 2.0;
        for &(thing, share) in &self.things {
            if share >= least {
                sample.push((thing, share));
                continue;
            }
            passed_over += share;
            if passed_over >= least {
                passed_over -= least;
                sample.push((thing, least));
            }
        }
        let total: f32 = sample.iter().map(|(_, share)| share).sum();
        sample.into_iter().map(|(thing, share)| (thing, share / total)).collect()
    }
}

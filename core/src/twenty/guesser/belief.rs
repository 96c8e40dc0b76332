//! What a round's turns say about the thing, and about the player.

use super::{
    model::Model,
    player::{Likelihoods, PerPlayer, priors},
    turn::Turn,
};
use crate::twenty::knowledge::{Knowledge, ThingId};

/// No weight falls below this, since smaller floats are slow and none may reach zero.
const MIN_WEIGHT: f32 = 1e-25;
/// About how many things have a say in what is asked.
const CONTENDERS: f32 = 400.0;

/// A thing and its probability.
pub(super) type Share = (ThingId, f32);

/// The posterior after some turns.
pub(super) struct Belief {
    /// The things not yet rejected, in order.
    things: Vec<Share>,
    /// The probability of each kind of player.
    pub players: PerPlayer,
}

impl Belief {
    /// Weighs every pair of a thing and a kind of player, so that each is judged with the other.
    pub fn after(knowledge: &Knowledge, model: &Model, turns: &[Turn]) -> Self {
        let priors = priors(model.vagueness);
        let things = knowledge.things().filter(|&thing| !turns.contains(&Turn::Rejected(thing)));
        let mut weights: Vec<_> =
            things.map(|thing| (thing, model.popularity[thing.index()] * priors)).collect();
        let mut players: PerPlayer = weights.iter().map(|(_, weights)| weights).sum();
        for (question, answer) in turns.iter().filter_map(Turn::answered) {
            let likelihoods = Likelihoods::of(answer);
            let scale = players.reduce_add().recip();
            players = PerPlayer::ZERO;
            for (thing, weights) in &mut weights {
                let likelihood = likelihoods.at(model.estimate(knowledge, *thing, question));
                *weights = (*weights * scale * likelihood).fast_max(MIN_WEIGHT.into());
                players += *weights;
            }
        }
        let scale = players.reduce_add().recip();
        let share = |(thing, weights): (_, PerPlayer)| (thing, scale * weights.reduce_add());
        Self { things: weights.into_iter().map(share).collect(), players: scale * players }
    }

    /// Up to `count` things, likeliest first.
    pub fn leaders(&self, count: usize) -> Vec<Share> {
        let order = |a: &Share, b: &Share| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0));
        let mut leaders = self.things.clone();
        if count < leaders.len() {
            leaders.select_nth_unstable_by(count, order);
            leaders.truncate(count);
        }
        leaders.sort_unstable_by(order);
        leaders
    }

    /// The belief in fewer things: an unlikely one stands in for those passed over before it.
    pub fn contenders(&self) -> Vec<Share> {
        let least = CONTENDERS.recip();
        let mut contenders = Vec::new();
        let mut passed_over = least / 2.0;
        for &(thing, share) in &self.things {
            if share >= least {
                contenders.push((thing, share));
                continue;
            }
            passed_over += share;
            if passed_over >= least {
                passed_over -= least;
                contenders.push((thing, least));
            }
        }
        let total: f32 = contenders.iter().map(|(_, share)| share).sum();
        contenders.into_iter().map(|(thing, share)| (thing, share / total)).collect()
    }
}

//! What a round's turns say about the thing, and about the player.

use super::{
    Guesser, Turn,
    chance::{ByChance, Chance, entropy_bits},
    model::Estimate,
    player::Player,
};
use crate::twenty::{answer::Answer, knowledge::ThingId};

/// How often "probably" and "probably not" point the way that a firm answer would.
const HEDGED: f32 = 0.8;
/// How likely "don't know" is where someone has known the answer, next to where nobody has.
const UNSURE_OF_THE_KNOWN: f32 = 0.4;

/// The posterior after some turns.
pub(super) struct Belief {
    /// The things not yet rejected, with their probabilities, likeliest first.
    pub ranking: Vec<(ThingId, f32)>,
    players: Vec<(Player, f32)>,
}

impl Belief {
    /// Weighs every pair of a thing and a kind of player, so that each is judged with the other.
    pub fn after(Guesser { knowledge, model }: &Guesser, turns: &[Turn]) -> Self {
        let kinds = Player::KINDS.map(|(player, _)| (player, ByChance::new(|c| player.yes(c))));
        let answers: Vec<_> = turns.iter().filter_map(Turn::answered).collect();
        let mut by_thing = Vec::new();
        let mut by_player = Player::KINDS.map(|(player, _)| (player, 0.0));
        for thing in knowledge.things().filter(|&thing| !turns.contains(&Turn::Rejected(thing))) {
            // A thing that many people have taught is likelier to be thought of again.
            let popularity = f64::from(knowledge.leaves(thing).max(1));
            let mut weights = Player::KINDS.map(|(_, share)| popularity * f64::from(share));
            for &(question, answer) in &answers {
                let estimate = model.estimate(thing, question);
                for (weight, (player, yes)) in weights.iter_mut().zip(&kinds) {
                    let yes = yes.at(player.reading(estimate));
                    *weight *= f64::from(likelihood(answer, yes, estimate));
                }
            }
            by_thing.push((thing, weights.iter().sum()));
            by_player.iter_mut().zip(weights).for_each(|((_, sum), weight)| *sum += weight);
        }
        let mut ranking = shares(&by_thing);
        ranking.sort_by(|a, b| b.1.total_cmp(&a.1));
        Self { ranking, players: shares(&by_player) }
    }

    /// How this player is expected to answer from here on.
    pub fn forecast(&self) -> Forecast {
        let loose = self.players.iter().filter(|(kind, _)| matches!(kind, Player::Loose { .. }));
        let outlooks = ByChance::new(|chance| {
            let yes = self.players.iter().map(|(player, share)| share * player.yes(chance)).sum();
            Outlook { yes, noise_bits: entropy_bits(yes) }
        });
        Forecast { looseness: Chance::new(loose.map(|(_, share)| share).sum()), outlooks }
    }
}

/// The chance of an answer, up to a factor that is the same for all things.
fn likelihood(answer: Answer, yes: f32, estimate: Estimate) -> f32 {
    let no = 1.0 - yes;
    match answer {
        Answer::Yes => yes,
        Answer::No => no,
        Answer::Probably => HEDGED * yes + (1.0 - HEDGED) * no,
        Answer::ProbablyNot => HEDGED * no + (1.0 - HEDGED) * yes,
        Answer::DontKnow if estimate.is_blank => 1.0,
        Answer::DontKnow => UNSURE_OF_THE_KNOWN,
    }
}

/// The weights, scaled to add up to 1.
fn shares<T: Copy>(weights: &[(T, f64)]) -> Vec<(T, f32)> {
    let total = weights.iter().map(|(_, weight)| weight).sum::<f64>().max(f64::MIN_POSITIVE);
    weights.iter().map(|&(item, weight)| (item, (weight / total) as f32)).collect()
}

/// The kinds of player, blended into one by their probabilities.
pub(super) struct Forecast {
    looseness: Chance,
    outlooks: ByChance<Outlook>,
}

impl Forecast {
    pub fn of(&self, estimate: Estimate) -> Outlook {
        self.outlooks.at(estimate.literal.towards(estimate.loose, self.looseness))
    }
}

/// What to expect of an answer.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    /// The chance of a yes.
    pub yes: f32,
    /// The uncertainty that would remain if the thing were known.
    pub noise_bits: f32,
}

impl Outlook {
    /// What the answer tells about the thing, if this is the mean outlook over the things.
    pub fn gain_bits(self) -> f32 {
        entropy_bits(self.yes) - self.noise_bits
    }
}

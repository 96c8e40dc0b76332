//! What a round's turns say about the thing, and about the player.

use super::{Guesser, Turn, model::ByChance, player::Player};
use crate::twenty::{answer::Answer, knowledge::ThingId};

pub(super) struct Belief {
    /// The things not yet rejected, with their probabilities, likeliest first.
    pub ranking: Vec<(ThingId, f32)>,
    players: Vec<(Player, f32)>,
}

impl Belief {
    pub fn after(guesser: &Guesser, turns: &[Turn]) -> Self {
        let Guesser { knowledge, model } = guesser;
        let things: Vec<_> =
            knowledge.things().filter(|&thing| !turns.contains(&Turn::Rejected(thing))).collect();
        let mut players: Vec<_> = Player::kinds().collect();
        let mut joint: Vec<_> =
            players.iter().map(|&(_, share)| vec![f64::from(share); things.len()]).collect();
        for turn in turns {
            let &Turn::Answered(question, answer) = turn else { continue };
            let chances: Vec<_> =
                things.iter().map(|&thing| model.chance(knowledge, thing, question)).collect();
            for ((player, _), weights) in players.iter().zip(&mut joint) {
                let fit = ByChance::new(|usual| likelihood(answer, player.yes(usual)));
                for (weight, &chance) in weights.iter_mut().zip(&chances) {
                    *weight *= f64::from(fit.at(chance));
                }
            }
        }
        let total: f64 = joint.iter().flatten().sum();
        for ((_, share), weights) in players.iter_mut().zip(&joint) {
            *share = (weights.iter().sum::<f64>() / total) as f32;
        }
        let share = |at: usize| (joint.iter().map(|row| row[at]).sum::<f64>() / total) as f32;
        let mut ranking: Vec<_> =
            things.iter().enumerate().map(|(at, &thing)| (thing, share(at))).collect();
        ranking.sort_by(|a, b| b.1.total_cmp(&a.1));
        Self { ranking, players }
    }

    /// The chance that this player says yes, where people at large do with chance `usual`.
    pub fn yes(&self, usual: f32) -> f32 {
        self.players.iter().map(|(player, share)| share * player.yes(usual)).sum()
    }
}

fn likelihood(answer: Answer, yes: f32) -> f32 {
    let sureness = match answer {
        Answer::Yes => 1.0,
        Answer::Probably => 0.8,
        Answer::DontKnow => 0.5,
        Answer::ProbablyNot => 0.2,
        Answer::No => 0.0,
    };
    sureness * yes + (1.0 - sureness) * (1.0 - yes)
}

//! The prior: how likely each thing is to be the player's, before any answer.

use std::sync::Arc;

use super::estimator::Row;
use crate::twenty::{
    deck::Popularity,
    knowledge::{Knowledge, ThingId},
};

/// The weight of a thing that the deck marks as often picked. An ordinary thing weighs 1.
const OFTEN_WEIGHT: f32 = 3.0;
/// The weight of a thing that the deck marks as seldom picked.
const SELDOM_WEIGHT: f32 = 0.4;
/// The deck's idea of what players pick counts as much as this many things that they did pick.
const DECK_PICKS: f32 = 30.0;
/// The weight that the things from lessons share, as a fraction of the weight of all others.
const TAUGHT_SHARE: f32 = 0.1;

/// A weight for each thing. `kinds` is the number of kinds that the rows can have.
pub(super) fn prior(knowledge: &Knowledge, rows: &[Arc<Row>], kinds: usize) -> Vec<f32> {
    let weight = |(thing, row): (ThingId, &Arc<Row>)| match row.popularity {
        Some(Popularity::Often) => OFTEN_WEIGHT,
        Some(Popularity::Seldom) => SELDOM_WEIGHT,
        Some(Popularity::Usual) | None => knowledge.leaves(thing).max(1) as f32,
    };
    let mut weights = Vec::from_iter(knowledge.things().zip(rows).map(weight));
    follow_taste(&mut weights, knowledge, rows, kinds);
    favour_lessons(&mut weights, knowledge);
    weights
}

/// Whether the thing is known only from lessons and rounds.
pub(super) fn is_from_lesson(knowledge: &Knowledge, thing: ThingId) -> bool {
    !knowledge.is_in_table(thing) && knowledge.leaves(thing) == 0
}

/// Shifts weight to the kinds from which this log's players have picked more than was expected.
/// Where a class keeps thinking of footballers, all real people become likelier.
fn follow_taste(weights: &mut [f32], knowledge: &Knowledge, rows: &[Arc<Row>], kinds: usize) {
    let in_deck = knowledge.things().filter(|&thing| knowledge.is_in_deck(thing));
    let members = in_deck.map(|thing| (thing, rows[thing.index()].kind.index()));
    let mut kind_weights = vec![0.0; kinds];
    let mut picks = vec![0.0; kinds];
    for (thing, kind) in members.clone() {
        kind_weights[kind] += weights[thing.index()];
        picks[kind] += f32::from(!knowledge.round_votes(thing).is_empty());
    }
    let total: f32 = kind_weights.iter().sum();
    let all_picks: f32 = picks.iter().sum();
    for (thing, kind) in members {
        let expected_share = kind_weights[kind] / total;
        weights[thing.index()] *=
            (DECK_PICKS + picks[kind] / expected_share) / (DECK_PICKS + all_picks);
    }
}

/// Shares [`TAUGHT_SHARE`] among the things from lessons, so that the few answers known of one can
/// find it.
///
/// A player soon tries what they have just taught, so the newest thing gets most, the one before it
/// half as much, the next a third, and so on. None weighs less than an ordinary thing.
fn favour_lessons(weights: &mut [f32], knowledge: &Knowledge) {
    let lessons = Vec::from_iter(knowledge.things().filter(|&it| is_from_lesson(knowledge, it)));
    let others = weights.iter().sum::<f32>() - lessons.len() as f32;
    let parts = (1..=lessons.len()).map(|rank| (rank as f32).recip());
    // The extra part keeps a first lesson from taking the whole share.
    let part_weight = TAUGHT_SHARE * others / (1.0 + parts.clone().sum::<f32>());
    for (thing, part) in lessons.iter().rev().zip(parts) {
        weights[thing.index()] = (part * part_weight).max(1.0);
    }
}

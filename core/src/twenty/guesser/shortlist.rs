//! Which questions would tell the most.

use super::{
    Guesser, Turn,
    belief::{Belief, Forecast, Outlook},
    model::Model,
    obvious::Premises,
};
use crate::twenty::knowledge::QuestionId;

const LENGTH: usize = 12;
/// A question that tells less than this is not worth the player's time.
const MIN_GAIN_BITS: f32 = 0.01;
/// A thing less likely than this, next to the leader, has no say in what is asked.
const NEGLIGIBLE: f32 = 0.001;
/// The share of its worth that a question keeps if its answer follows from an earlier one.
const OBVIOUS: f32 = 0.5;

/// The most telling questions not yet asked, best first. The belief must have a leader.
pub(super) fn shortlist(
    guesser: &Guesser,
    turns: &[Turn],
    belief: &Belief,
    forecast: &Forecast,
) -> Vec<QuestionId> {
    let asked: Vec<_> = turns.iter().filter_map(Turn::answered).map(|(id, _)| id).collect();
    let gains = mean_outlooks(&guesser.model, belief, forecast).into_iter().map(Outlook::gain_bits);
    let mut worths: Vec<_> = guesser.knowledge.questions().zip(gains).collect();
    worths.retain(|(question, gain)| *gain > MIN_GAIN_BITS && !asked.contains(question));
    // Finding out what is obvious is slow, so only the front of the field is checked.
    keep_best(&mut worths, 3 * LENGTH);
    let premises = Premises::new(&guesser.knowledge, turns, belief.ranking[0].0);
    for (_, worth) in worths.iter_mut().filter(|(question, _)| premises.settle(*question)) {
        *worth *= OBVIOUS;
    }
    keep_best(&mut worths, LENGTH);
    worths.into_iter().map(|(question, _)| question).collect()
}

fn keep_best(worths: &mut Vec<(QuestionId, f32)>, count: usize) {
    worths.sort_by(|a, b| b.1.total_cmp(&a.1));
    worths.truncate(count);
}

/// For each question, its outlook averaged over the things by their probabilities.
fn mean_outlooks(model: &Model, belief: &Belief, forecast: &Forecast) -> Vec<Outlook> {
    let floor = belief.ranking[0].1 * NEGLIGIBLE;
    let contenders = belief.ranking.iter().take_while(|&&(_, share)| share > floor);
    let total: f32 = contenders.clone().map(|(_, share)| share).sum();
    // Each mean starts at its default, so a sparse row costs only the cells that it has.
    let defaults: Vec<_> = model.defaults().iter().map(|&default| forecast.of(default)).collect();
    let mut means = defaults.clone();
    for &(thing, share) in contenders {
        let share = share / total;
        for &estimate in model.row(thing) {
            let (at, outlook) = (estimate.question.index(), forecast.of(estimate));
            means[at].yes += share * (outlook.yes - defaults[at].yes);
            means[at].noise_bits += share * (outlook.noise_bits - defaults[at].noise_bits);
        }
    }
    means
}

//! Which questions would tell the most.

use super::{
    belief::{Belief, Share},
    forecast::{Forecast, Outlook},
    implied::Premises,
    model::Model,
    turn::Turn,
};
use crate::twenty::knowledge::{Knowledge, QuestionId};

const LENGTH: usize = 24;
/// A question that tells less than this is not worth the player's time.
const MIN_GAIN_BITS: f32 = 0.01;

/// The most telling questions that are neither asked nor settled, best first.
pub(super) fn shortlist(
    knowledge: &Knowledge,
    model: &Model,
    turns: &[Turn],
    belief: &Belief,
    forecast: &Forecast,
) -> Vec<QuestionId> {
    let contenders = belief.contenders();
    let asked: Vec<_> = turns.iter().filter_map(Turn::answered).map(|(id, _)| id).collect();
    let gains =
        mean_outlooks(knowledge, model, &contenders, forecast).into_iter().map(Outlook::gain_bits);
    let mut gains: Vec<_> = knowledge.questions().zip(gains).collect();
    gains.retain(|(question, gain)| *gain > MIN_GAIN_BITS && !asked.contains(question));
    gains.sort_by(|a, b| b.1.total_cmp(&a.1));
    let premises =
        Premises { knowledge, verdicts: &model.verdicts, turns, contenders: &contenders };
    let questions = gains.into_iter().map(|(question, _)| question);
    questions.filter(|&question| !premises.settle(question)).take(LENGTH).collect()
}

/// For each question, its outlook averaged over the things by their probabilities.
fn mean_outlooks(
    knowledge: &Knowledge,
    model: &Model,
    contenders: &[Share],
    forecast: &Forecast,
) -> Vec<Outlook> {
    // Sparse rows count as the defaults and are then put right, so each costs only its cells.
    let defaults: Vec<_> = model.defaults.iter().map(|&default| forecast.of(default)).collect();
    let mut means = vec![Outlook::default(); defaults.len()];
    let mut sparse_share = 0.0;
    for &(thing, share) in contenders {
        let row = model.row(thing);
        if row.len() == means.len() {
            means.iter_mut().zip(row).for_each(|(mean, &it)| mean.add(share, forecast.of(it)));
            continue;
        }
        sparse_share += share;
        for (cell, &estimate) in knowledge.row(thing).iter().zip(row) {
            let at = cell.question.index();
            means[at].add(share, forecast.of(estimate));
            means[at].add(-share, defaults[at]);
        }
    }
    means.iter_mut().zip(defaults).for_each(|(mean, default)| mean.add(sparse_share, default));
    means
}

//! Ranks the questions by expected information gain: how much the answer is expected to lower the
//! entropy of the posterior over the things.

use super::{
    forecast::{Forecast, Outlook},
    implied::Premises,
    model::Model,
    posterior::{Posterior, WeightedThing},
    turn::Turn,
};
use crate::twenty::knowledge::{Knowledge, QuestionId};

/// The most questions on the shortlist.
const LENGTH: usize = 24;
/// A question with less information gain than this is not worth the player's time.
const MIN_GAIN_BITS: f32 = 0.01;

/// The most informative questions, best first. It leaves out those that have been asked, and those
/// whose answer follows from an earlier one.
pub(super) fn shortlist(
    knowledge: &Knowledge,
    model: &Model,
    turns: &[Turn],
    posterior: &Posterior,
    forecast: &Forecast,
) -> Vec<QuestionId> {
    let sample = posterior.sample();
    let asked: Vec<_> = turns.iter().filter_map(Turn::answered).map(|(id, _)| id).collect();
    let gains =
        mean_outlooks(knowledge, model, &sample, forecast).into_iter().map(Outlook::gain_bits);
    let mut gains: Vec<_> = knowledge.questions().zip(gains).collect();
    gains.retain(|(question, gain)| *gain > MIN_GAIN_BITS && !asked.contains(question));
    gains.sort_by(|a, b| b.1.total_cmp(&a.1));
    let premises = Premises { knowledge, answer_sets: &model.answer_sets, turns, sample: &sample };
    let questions = gains.into_iter().map(|(question, _)| question);
    questions.filter(|&question| !premises.imply_answer_to(question)).take(LENGTH).collect()
}

/// For each question, its outlook averaged over the things by their probabilities.
fn mean_outlooks(
    knowledge: &Knowledge,
    model: &Model,
    sample: &[WeightedThing],
    forecast: &Forecast,
) -> Vec<Outlook> {
    // A sparse row is counted as if it held every question's default, and then corrected in the
    // cells that it does have. So the work for it grows with its cells, and not with all questions.
    let defaults: Vec<_> = model.defaults.iter().map(|&default| forecast.of(default)).collect();
    let mut means = vec![Outlook::default(); defaults.len()];
    let mut sparse_share = 0.0;
    for &(thing, share) in sample {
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

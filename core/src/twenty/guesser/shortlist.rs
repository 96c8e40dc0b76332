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
/// A question is not asked if it would be rude to more than this share of the suspects. It cannot be
/// 0, since no thing is ever ruled out.
const MAX_RUDE_SHARE: f32 = 0.01;

/// The most informative questions, best first. It leaves out those that have been asked, those that
/// do not suit the suspects, and those whose answer follows from an earlier one.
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
    let sense = model.sense();
    let suspects = sense.suspects(sample.iter().map(|&(it, share)| (model.row(it).kind, share)));
    gains.retain(|&(question, gain)| {
        gain > MIN_GAIN_BITS
            && !asked.contains(&question)
            && !sense.is_odd(question, &suspects)
            && sense.rudeness(question, &suspects) <= MAX_RUDE_SHARE
    });
    // Texts settle ties, since the ids of taught questions depend on how the knowledge was built up.
    let text = |question| knowledge.question_text(question);
    gains.sort_by(|a, b| b.1.total_cmp(&a.1).then_with(|| text(a.0).cmp(text(b.0))));
    let answer_sets = model.answer_sets();
    let kind = suspects.main_kind();
    let premises = Premises { knowledge, answer_sets, turns, sample: &sample, kind };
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
    // Beyond its dense part, a row is counted as if it held every question's default, and then
    // corrected in the cells that it does have. So the work for it does not grow with the questions
    // that other things were taught with.
    let outlook = |at, estimate| forecast.of(model.calibration.correct(at, estimate));
    let defaults = Vec::from_iter(knowledge.questions().map(|it| forecast.of(model.default(it))));
    let dense = sample.first().map_or(0, |&(thing, _)| model.row(thing).dense.len());
    let mut means = defaults.clone();
    means[..dense].fill(Outlook::default());
    for &(thing, share) in sample {
        let row = model.row(thing);
        for (at, (mean, &estimate)) in means.iter_mut().zip(&row.dense).enumerate() {
            mean.add(share, outlook(at, estimate));
        }
        for &(question, estimate) in &row.sparse {
            let at = question.index();
            means[at].add(share, outlook(at, estimate));
            means[at].add(-share, defaults[at]);
        }
    }
    means
}

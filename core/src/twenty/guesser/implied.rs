//! Spots questions that a player would find foolish, such as "Does it have four legs?" after a no
//! to "Does it have legs?".
//!
//! An answer may follow for all things, or only for the kind that the suspects are of: a real
//! person who is not a man is a woman, but a table that is not a man is no woman either.
//!
//! Such a question does have some information gain, since the earlier answer may have been a slip.
//! It is left off the shortlist all the same, because other questions reveal a slip nearly as well.

use super::{overlap::AnswerSets, posterior::WeightedThing, turn::Turn};
use crate::twenty::{
    knowledge::{Knowledge, QuestionId},
    sense::Kind,
};

/// One answer rules out another if the things that have both number at most this fraction of what
/// independent questions would give.
const RARELY: f32 = 0.05;
/// The question is still asked if the exceptions to the rule are together this probable. After a no
/// to "Is it an animal?", it is fair to ask about wings while a plane is likely.
const LIKELY_EXCEPTION: f32 = 0.05;
/// If independent questions would give fewer things than this with both answers, finding none may
/// be a coincidence, and proves no rule.
const MIN_BY_CHANCE: f32 = 3.0;

/// The round so far, and the statistics that show which answers follow from which.
pub(super) struct Premises<'a> {
    pub knowledge: &'a Knowledge,
    pub answer_sets: &'a AnswerSets,
    pub turns: &'a [Turn],
    pub sample: &'a [WeightedThing],
    /// The kind that most of the suspects are of, if any.
    pub kind: Option<Kind>,
}

impl Premises<'_> {
    /// Whether some firm yes or no in the round already rules out one answer to this question.
    pub fn imply_answer_to(&self, question: QuestionId) -> bool {
        let answers = self.turns.iter().filter_map(Turn::answered);
        let mut firm = answers.filter_map(|(earlier, answer)| Some((earlier, answer.certainty()?)));
        firm.any(|(earlier, said)| {
            let overlap = |among| self.answer_sets.overlap([earlier, question], among);
            let of_kind = self.kind.and_then(|kind| overlap(Some(kind)));
            overlap(None).into_iter().chain(of_kind).any(|overlap| {
                [true, false].into_iter().any(|answer| {
                    let by_chance = overlap.count_by_chance(said, answer);
                    let both = [(earlier, said), (question, answer)];
                    by_chance >= MIN_BY_CHANCE
                        && overlap.count(said, answer) <= RARELY * by_chance
                        && self.probability_of(both) < LIKELY_EXCEPTION
                })
            })
        })
    }

    /// The posterior probability that the thing has both of these answers.
    fn probability_of(&self, verdicts: [(QuestionId, bool); 2]) -> f32 {
        let has_all = |&&(thing, _): &&WeightedThing| {
            verdicts
                .iter()
                .all(|&(question, yes)| self.knowledge.clear_verdict(thing, question) == Some(yes))
        };
        self.sample.iter().filter(has_all).map(|(_, share)| share).sum()
    }
}

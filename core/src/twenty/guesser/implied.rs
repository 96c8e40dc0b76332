//! Spots questions that a player would find foolish, such as "Does it have four legs?" after a no
//! to "Does it have legs?".
//!
//! They do tell something, since the earlier answer may have been a slip. But other questions bring
//! a slip to light nearly as well.

use super::{belief::Share, overlap::Verdicts, turn::Turn};
use crate::twenty::knowledge::{Knowledge, QuestionId};

/// An answer rules out another if they go together this seldom, next to what chance would bring.
const RARELY: f32 = 0.05;
/// With this much belief in exceptions it is fair to ask: a plane is no animal, but has wings.
const LIKELY_EXCEPTION: f32 = 0.05;
/// A pair of answers that chance would bring fewer times than this may be absent by coincidence.
const MIN_BY_CHANCE: f32 = 3.0;

/// The firm answers so far, and the evidence of what follows from them.
pub(super) struct Premises<'a> {
    pub knowledge: &'a Knowledge,
    pub verdicts: &'a Verdicts,
    pub turns: &'a [Turn],
    pub contenders: &'a [Share],
}

impl Premises<'_> {
    /// Whether one answer is enough to tell this question's.
    pub fn settle(&self, question: QuestionId) -> bool {
        let answers = self.turns.iter().filter_map(Turn::answered);
        let mut firm = answers.filter_map(|(earlier, answer)| Some((earlier, answer.certainty()?)));
        firm.any(|(earlier, said)| {
            let overlap = self.verdicts.overlap(earlier, question);
            [true, false].into_iter().any(|answer| {
                let by_chance = overlap.count_by_chance(said, answer);
                by_chance >= MIN_BY_CHANCE
                    && overlap.count(said, answer) <= RARELY * by_chance
                    && self.belief_in([(earlier, said), (question, answer)]) < LIKELY_EXCEPTION
            })
        })
    }

    /// The belief in the things that have both these verdicts.
    fn belief_in(&self, verdicts: [(QuestionId, bool); 2]) -> f32 {
        let has_all = |&&(thing, _): &&Share| {
            verdicts
                .iter()
                .all(|&(question, yes)| self.knowledge.verdict(thing, question) == Some(yes))
        };
        self.contenders.iter().filter(has_all).map(|(_, share)| share).sum()
    }
}

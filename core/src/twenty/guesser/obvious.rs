//! Spots questions that a player would find silly, such as "Is it a fish?" of a mammal.
//!
//! They do tell something, since the earlier answer may have been a slip. But checking is worth
//! the player's patience only once there is a reason for doubt.

use super::Turn;
use crate::twenty::knowledge::{Knowledge, QuestionId, ThingId};

/// Fewer things than this may well agree by coincidence.
const MIN_WITNESSES: usize = 10;
/// If this many agree, the rest are not heard.
const MAX_WITNESSES: usize = 300;

/// The answers that there is no reason to doubt.
pub(super) struct Premises<'a> {
    knowledge: &'a Knowledge,
    /// For each answer, things of which it is true.
    witnesses: Vec<Vec<ThingId>>,
}

impl<'a> Premises<'a> {
    /// All firm answers, or none if one of them goes against what is known of the `leader`.
    pub fn new(knowledge: &'a Knowledge, turns: &[Turn], leader: ThingId) -> Self {
        let answers = turns.iter().filter_map(Turn::answered);
        let firm = answers.filter_map(|(question, answer)| Some((question, answer.certainty()?)));
        let holds = |thing, (question, yes)| knowledge.verdict(thing, question) == Some(yes);
        if firm.clone().any(|(question, yes)| holds(leader, (question, !yes))) {
            return Self { knowledge, witnesses: Vec::new() };
        }
        let witnesses = |answer| {
            knowledge.things().filter(|&thing| holds(thing, answer)).take(MAX_WITNESSES).collect()
        };
        Self { knowledge, witnesses: firm.map(witnesses).collect() }
    }

    /// Whether one answer is enough to tell this question's.
    pub fn settle(&self, question: QuestionId) -> bool {
        self.witnesses.iter().any(|things| {
            let mut verdicts = things.iter().filter_map(|&id| self.knowledge.verdict(id, question));
            let first = verdicts.next();
            let agreeing =
                verdicts.try_fold(1, |count, next| (Some(next) == first).then_some(count + 1));
            agreeing.is_some_and(|count| count >= MIN_WITNESSES)
        })
    }
}

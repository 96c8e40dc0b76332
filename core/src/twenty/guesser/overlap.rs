//! Counts how the answers to two questions go together over a sample of things. `implied` uses the
//! counts to tell when one answer follows from another.

use crate::twenty::knowledge::{Knowledge, QuestionId, ThingId};

/// For each question, the sampled things whose votes favour no and those whose votes favour yes, as
/// two bit sets.
#[derive(Debug, Clone)]
pub(super) struct AnswerSets(Vec<[Vec<u64>; 2]>);

impl AnswerSets {
    pub fn new(knowledge: &Knowledge, sample: &[ThingId]) -> Self {
        let mut columns = vec![[Vec::new(), Vec::new()]; knowledge.questions().len()];
        for (place, &thing) in sample.iter().enumerate() {
            for cell in knowledge.row(thing) {
                let Some(yes) = cell.votes.verdict() else { continue };
                let words = &mut columns[cell.question.index()][usize::from(yes)];
                if words.len() <= place / 64 {
                    words.resize(place / 64 + 1, 0);
                }
                words[place / 64] |= 1 << (place % 64);
            }
        }
        Self(columns)
    }

    pub fn overlap(&self, first: QuestionId, second: QuestionId) -> Overlap {
        let both = |one: &[u64], other: &[u64]| {
            one.iter().zip(other).map(|(a, b)| (a & b).count_ones()).sum::<u32>() as f32
        };
        let [first, second] = [first, second].map(|question| self.0[question.index()].each_ref());
        Overlap(first.map(|one| second.map(|other| both(one, other))))
    }
}

/// The 2×2 contingency table of two questions: how many things have each pair of answers.
#[derive(Clone, Copy)]
pub(super) struct Overlap([[f32; 2]; 2]);

impl Overlap {
    pub fn count(self, first: bool, second: bool) -> f32 {
        self.0[usize::from(first)][usize::from(second)]
    }

    /// What [`Self::count`] would be if the two questions were independent.
    pub fn count_by_chance(self, first: bool, second: bool) -> f32 {
        let all: f32 = self.0.as_flattened().iter().sum();
        let firsts = self.count(first, false) + self.count(first, true);
        firsts * (self.count(false, second) + self.count(true, second)) / all.max(1.0)
    }
}

//! Counts how the answers to two questions go together over a sample of things. `implied` uses the
//! counts to tell when one answer follows from another.

use crate::twenty::{
    knowledge::{Cell, Knowledge, QuestionId, ThingId},
    sense::{Kind, Sense},
};

/// A set of sampled things, with a bit for each. Missing words at the end are zero.
type BitSet = Vec<u64>;

/// The sampled things by their answers and by their kinds.
pub(super) struct AnswerSets {
    /// For each question, the things with a clear no and those with a clear yes.
    by_answer: Vec<[BitSet; 2]>,
    by_kind: Vec<BitSet>,
}

impl AnswerSets {
    pub fn new(knowledge: &Knowledge, sample: &[ThingId], sense: &Sense) -> Self {
        let mut by_answer = vec![[Vec::new(), Vec::new()]; knowledge.questions().len()];
        let mut by_kind = vec![Vec::new(); sense.kinds()];
        for (place, &thing) in sample.iter().enumerate() {
            for &Cell { question, votes } in knowledge.row(thing) {
                if let Some(yes) = votes.clear_verdict(knowledge.passes(question)) {
                    insert(&mut by_answer[question.index()][usize::from(yes)], place);
                }
            }
            let kind = sense.kind(|question| knowledge.verdict(thing, question) == Some(true));
            insert(&mut by_kind[kind.index()], place);
        }
        Self { by_answer, by_kind }
    }

    /// How the answers go together among the things of one kind, or else among all. There is no
    /// overlap for a question that was taught after the sample was taken.
    pub fn overlap(&self, questions: [QuestionId; 2], among: Option<Kind>) -> Option<Overlap> {
        let [first, second] = questions.map(|question| self.by_answer.get(question.index()));
        let (first, second) = first.zip(second)?;
        let count = |one: &BitSet, other: &BitSet| -> u32 {
            let both = one.iter().zip(other).map(|(a, b)| a & b);
            match among.map(|kind| &self.by_kind[kind.index()]) {
                Some(kind) => both.zip(kind).map(|(a, b)| (a & b).count_ones()).sum(),
                None => both.map(u64::count_ones).sum(),
            }
        };
        let counts = |one| second.each_ref().map(|other| count(one, other) as f32);
        Some(Overlap(first.each_ref().map(counts)))
    }
}

fn insert(set: &mut BitSet, place: usize) {
    if set.len() <= place / 64 {
        set.resize(place / 64 + 1, 0);
    }
    set[place / 64] |= 1 << (place % 64);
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

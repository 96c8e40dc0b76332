//! How the people who play have departed from what was expected of them, question by question.
//!
//! A few dozen answers are lost among a table's thousands of votes. Held against the forecast, they
//! soon show that these players read a question otherwise than its table does.

use crate::twenty::knowledge::QuestionId;

/// Each count starts from this, so that a single answer changes little.
const HEAD_START: f32 = 1.5;

/// For each question, the record where the votes favour no, and where they favour yes.
pub(super) struct Leanings(Vec<[Record; 2]>);

/// The numbers of no and of yes answers.
#[derive(Clone, Copy)]
struct Record {
    heard: [f32; 2],
    expected: [f32; 2],
}

impl Leanings {
    pub fn new(questions: usize) -> Self {
        Self(vec![[Record { heard: [HEAD_START; 2], expected: [HEAD_START; 2] }; 2]; questions])
    }

    /// Notes the share of yes that was `heard` for one cell, and the chance that was `expected`.
    pub fn note(&mut self, question: QuestionId, favours_yes: bool, heard: f32, expected: f32) {
        let record = &mut self.0[question.index()][usize::from(favours_yes)];
        for (counts, share) in [(&mut record.heard, heard), (&mut record.expected, expected)] {
            *counts = [counts[0] + 1.0 - share, counts[1] + share];
        }
    }

    /// The chance of a yes, with its odds put right by as much as they have been out.
    pub fn correct(&self, question: QuestionId, favours_yes: bool, chance: f32) -> f32 {
        let Record { heard, expected } = self.0[question.index()][usize::from(favours_yes)];
        let yes = chance * heard[1] * expected[0];
        let no = (1.0 - chance) * heard[0] * expected[1];
        yes / (yes + no)
    }
}

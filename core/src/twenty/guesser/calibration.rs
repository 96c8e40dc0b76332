//! Corrects the model's predictions by how this log's players have really answered each question.
//!
//! Players may read a question differently from the table's author. Their few dozen answers would
//! be lost among a table's thousands of votes, so they are compared with the predictions instead.
//! If players said yes to "Is it big?" at twice the predicted odds, its odds are doubled for other
//! things too.

use crate::twenty::knowledge::QuestionId;

/// Every count starts from this, so that a single answer changes little.
const PSEUDO_COUNT: f32 = 1.5;

/// Two records for each question: one over the cells whose votes favour no, and one over those
/// whose votes favour yes.
pub(super) struct Calibration(Vec<[Record; 2]>);

/// How many answers were observed, and how many the model expected, each as `[no, yes]`.
#[derive(Clone, Copy)]
struct Record {
    observed: [f32; 2],
    expected: [f32; 2],
}

impl Calibration {
    pub fn new(questions: usize) -> Self {
        Self(vec![
            [Record { observed: [PSEUDO_COUNT; 2], expected: [PSEUDO_COUNT; 2] }; 2];
            questions
        ])
    }

    /// Records one cell: the share of yes that was `observed` in rounds, and the chance of a yes
    /// that the model `expected`.
    pub fn note(&mut self, question: QuestionId, favours_yes: bool, observed: f32, expected: f32) {
        let record = &mut self.0[question.index()][usize::from(favours_yes)];
        for (counts, share) in [(&mut record.observed, observed), (&mut record.expected, expected)]
        {
            *counts = [counts[0] + 1.0 - share, counts[1] + share];
        }
    }

    /// Multiplies the odds of a yes by the ratio of the observed odds to the expected odds.
    pub fn correct(&self, question: QuestionId, favours_yes: bool, chance: f32) -> f32 {
        let Record { observed, expected } = self.0[question.index()][usize::from(favours_yes)];
        let yes = chance * observed[1] * expected[0];
        let no = (1.0 - chance) * observed[0] * expected[1];
        yes / (yes + no)
    }
}

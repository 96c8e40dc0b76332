//! Corrects the model's predictions by how this log's players have really answered each question.
//!
//! Players may read a question differently from the table's author. Their few dozen answers would
//! be lost among a table's thousands of votes, so they are compared with the predictions instead.
//! If players said yes to "Is it big?" at twice the predicted odds, its odds are doubled for other
//! things too.

use std::{collections::BTreeSet, sync::Arc};

use super::{
    chance::{ByChance, Chance},
    estimate::Estimate,
};
use crate::twenty::knowledge::QuestionId;

/// Every count starts from this, so that a single answer changes little.
const PSEUDO_COUNT: f32 = 1.5;

/// One cell's prediction, beside what players then said in rounds.
pub(super) struct Check {
    pub question: QuestionId,
    pub predicted: Estimate,
    /// The share of their answers that were yes.
    pub observed: Chance,
}

/// The corrections for each question. Clones share those that they do not change.
#[derive(Clone)]
pub(super) struct Calibration(Vec<Arc<Corrections>>);

/// Cells whose votes favour no are corrected apart from those that favour yes, so each of these is
/// indexed by a cell's leaning.
#[derive(Clone)]
struct Corrections {
    records: [Record; 3],
    corrected: [ByChance<Chance>; 3],
}

/// Sums over some checks. The chances are added up in whole steps, so that taking a check away
/// again leaves no rounding error.
#[derive(Clone, Copy, Default)]
struct Record {
    checks: i32,
    observed_steps: i32,
    predicted_steps: i32,
}

impl Calibration {
    pub fn new(questions: usize) -> Self {
        let corrected = [(); 3].map(|()| ByChance::new(|chance| chance));
        let none = Arc::new(Corrections { records: Default::default(), corrected });
        Self(vec![none; questions])
    }

    /// Forgets the `old` checks, and takes in the `new` ones.
    pub fn replace<'a>(
        &mut self,
        old: impl IntoIterator<Item = &'a Check>,
        new: impl IntoIterator<Item = &'a Check>,
    ) {
        let old = old.into_iter().map(|check| (check, -1));
        let mut changed = BTreeSet::new();
        for (check, sign) in old.chain(new.into_iter().map(|check| (check, 1))) {
            let question = check.question.index();
            let leaning = check.predicted.leaning as usize;
            let record = &mut Arc::make_mut(&mut self.0[question]).records[leaning];
            record.checks += sign;
            record.observed_steps += sign * check.observed.steps();
            record.predicted_steps += sign * check.predicted.loose.steps();
            changed.insert((question, leaning));
        }
        for (question, leaning) in changed {
            let corrections = Arc::make_mut(&mut self.0[question]);
            corrections.corrected[leaning] = corrections.records[leaning].correction();
        }
    }

    /// Corrects an estimate for the question with this index.
    #[inline]
    pub fn correct(&self, question: usize, estimate: Estimate) -> Estimate {
        let Some(corrections) = self.0.get(question) else { return estimate };
        let loose = corrections.corrected[estimate.leaning as usize].at(estimate.loose);
        Estimate { loose, ..estimate }
    }
}

impl Record {
    /// Multiplies the odds of a yes by the ratio of the observed odds to the predicted odds.
    fn correction(self) -> ByChance<Chance> {
        let odds = |steps: i32| {
            let yes = steps as f32 / Chance::STEPS;
            (PSEUDO_COUNT + yes) / (PSEUDO_COUNT + self.checks as f32 - yes)
        };
        let ratio = odds(self.observed_steps) / odds(self.predicted_steps);
        ByChance::new(|chance| {
            let yes = ratio * chance.get();
            Chance::new(yes / (yes + 1.0 - chance.get()))
        })
    }
}

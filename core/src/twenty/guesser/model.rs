//! The guesser's model: for each thing and question, the chance that a player says yes.
//!
//! It has three parts. The [`Estimator`] holds what is true of the questions over all things, and
//! makes a [`Row`] of estimates from each thing's votes. The [`Calibration`] then corrects those
//! for how this log's players have really answered.
//!
//! Where a tree has the deck, the estimator is fitted to the deck alone. A round, a lesson or its
//! undoing then changes only a few things' rows and the calibration, so [`Model::revised`] is cheap,
//! and gives exactly what a new fit would.

use std::sync::{Arc, OnceLock};

use super::{
    calibration::Calibration,
    estimate::Estimate,
    estimator::{Estimator, Row},
    overlap::AnswerSets,
    prior::prior,
};
use crate::twenty::{
    knowledge::{Knowledge, QuestionId, ThingId},
    sense::Sense,
};

/// An estimate for every thing and question.
pub(super) struct Model {
    estimator: Arc<Estimator>,
    rows: Vec<Arc<Row>>,
    pub calibration: Calibration,
    /// For each thing, how likely it is before any answer. The weights are not normalised.
    pub prior: Vec<f32>,
    /// See [`Self::column`].
    columns: Vec<OnceLock<Box<[Estimate]>>>,
}

impl Model {
    pub fn fit(knowledge: &Knowledge) -> Self {
        let basis = if knowledge.has_deck() { &knowledge.deck_part() } else { knowledge };
        let (estimator, suggested) = Estimator::fit(basis);
        let rows = knowledge.map_things(|thing| {
            let is_unchanged = knowledge.has_same_row_as(basis, thing);
            let suggested = suggested[thing.index()].as_deref().filter(|_| is_unchanged);
            Arc::new(estimator.row(knowledge, thing, suggested))
        });
        let mut calibration = Calibration::new(basis.questions().len());
        calibration.replace([], rows.iter().flat_map(|row| &row.checks));
        Self::new(knowledge, Arc::new(estimator), rows, calibration)
    }

    /// The model for `knowledge`, if `self` is the one for `earlier`. Both must have the same deck.
    pub fn revised(&self, earlier: &Knowledge, knowledge: &Knowledge) -> Self {
        let mut calibration = self.calibration.clone();
        let rows_gone = self.rows.iter().skip(knowledge.things().len());
        calibration.replace(rows_gone.flat_map(|row| &row.checks), []);
        let row = |thing: ThingId| {
            if knowledge.has_same_row_as(earlier, thing) {
                return self.rows[thing.index()].clone();
            }
            let row = self.estimator.row(knowledge, thing, None);
            let old_row = self.rows.get(thing.index());
            calibration.replace(old_row.into_iter().flat_map(|it| &it.checks), &row.checks);
            Arc::new(row)
        };
        let rows = knowledge.things().map(row).collect();
        Self::new(knowledge, self.estimator.clone(), rows, calibration)
    }

    fn new(
        knowledge: &Knowledge,
        estimator: Arc<Estimator>,
        rows: Vec<Arc<Row>>,
        calibration: Calibration,
    ) -> Self {
        let prior = prior(knowledge, &rows, estimator.sense.kinds());
        let columns = knowledge.questions().map(|_| OnceLock::new()).collect();
        Self { estimator, rows, calibration, prior, columns }
    }

    /// The thing's estimates, before calibration.
    pub fn row(&self, thing: ThingId) -> &Row {
        &self.rows[thing.index()]
    }

    /// The estimate for a question that a thing's row lacks.
    pub fn default(&self, question: QuestionId) -> Estimate {
        self.estimator.default(question)
    }

    #[inline]
    pub fn estimate(&self, thing: ThingId, question: QuestionId) -> Estimate {
        self.estimate_in(self.row(thing), question)
    }

    /// Every thing's estimate for one question. Gathering it from the rows takes a cache miss for each,
    /// and every later move of a round needs it again, so it is kept.
    pub fn column(&self, question: QuestionId) -> &[Estimate] {
        let gather = || self.rows.iter().map(|row| self.estimate_in(row, question)).collect();
        self.columns[question.index()].get_or_init(gather)
    }

    #[inline]
    fn estimate_in(&self, row: &Row, question: QuestionId) -> Estimate {
        match row.get(question) {
            Some(estimate) => self.calibration.correct(question.index(), estimate),
            None => self.default(question),
        }
    }

    /// How vague the questions are on average: 0 if people always agree, 1 if they answer at random.
    pub fn vagueness(&self) -> f32 {
        self.estimator.vagueness
    }

    pub fn sense(&self) -> &Sense {
        &self.estimator.sense
    }

    pub fn answer_sets(&self) -> &AnswerSets {
        &self.estimator.answer_sets
    }
}

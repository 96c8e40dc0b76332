//! Turns votes into the chance that the next person says yes.

use super::{chance::Chance, column::Column, lookalikes::Lookalikes};
use crate::twenty::knowledge::{Cell, Knowledge, QuestionId, ThingId};

/// The chance of a yes to one question about one thing, on two readings of the votes.
#[derive(Debug, Clone, Copy)]
pub(super) struct Estimate {
    pub question: QuestionId,
    /// For a player who sees things as the voters did.
    pub literal: Chance,
    /// For a player with views of their own, to whom the votes are only a sample.
    pub loose: Chance,
    /// Whether nobody has ever answered this.
    pub is_blank: bool,
}

impl Estimate {
    fn blank(question: QuestionId, column: Column, expected: f32) -> Self {
        let chance = Chance::new(column.predict_blank(expected));
        Self { question, literal: chance, loose: chance, is_blank: true }
    }

    fn voted(Cell { question, tally }: Cell, column: Column, expected: f32) -> Self {
        let (literal, loose) = (tally.yes_share(), column.predict(tally, expected));
        Self { question, literal: Chance::new(literal), loose: Chance::new(loose), is_blank: false }
    }
}

/// An estimate for every thing and question.
#[derive(Debug, Clone)]
pub(super) struct Model {
    /// For each thing, estimates sorted by question.
    rows: Vec<Vec<Estimate>>,
    /// For each question, the estimate for a thing whose row lacks it.
    defaults: Vec<Estimate>,
}

impl Model {
    pub fn fit(knowledge: &Knowledge) -> Self {
        let columns = Column::fit_all(knowledge);
        let yes_rates: Vec<_> = columns.iter().map(|column| column.yes_rate).collect();
        let blanks = |expected: &[f32]| -> Vec<_> {
            let blank =
                |id: QuestionId| Estimate::blank(id, columns[id.index()], expected[id.index()]);
            knowledge.questions().map(blank).collect()
        };
        let voted = |cell: &Cell, expected: &[f32]| {
            let at = cell.question.index();
            Estimate::voted(*cell, columns[at], expected[at])
        };
        let lookalikes = Lookalikes::new(knowledge, &yes_rates);
        let row = |thing| {
            let cells = knowledge.row(thing).iter();
            let Some(lookalikes) = &lookalikes else {
                return cells.map(|cell| voted(cell, &yes_rates)).collect();
            };
            let suggested = lookalikes.suggest(thing);
            let mut row = blanks(&suggested);
            cells.for_each(|cell| row[cell.question.index()] = voted(cell, &suggested));
            row
        };
        Self { rows: knowledge.things().map(row).collect(), defaults: blanks(&yes_rates) }
    }

    pub fn row(&self, thing: ThingId) -> &[Estimate] {
        &self.rows[thing.index()]
    }

    pub fn defaults(&self) -> &[Estimate] {
        &self.defaults
    }

    pub fn estimate(&self, thing: ThingId, question: QuestionId) -> Estimate {
        let row = self.row(thing);
        if row.len() == self.defaults.len() {
            return row[question.index()];
        }
        let at = row.binary_search_by_key(&question, |estimate| estimate.question);
        at.map_or(self.defaults[question.index()], |at| row[at])
    }
}

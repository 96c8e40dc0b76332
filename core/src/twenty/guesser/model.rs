//! Turns votes into the chance that the next person says yes.

use crate::twenty::knowledge::{Knowledge, QuestionId, Tally, ThingId};

/// A probability in 256 steps, so that any function of it is a small table.
#[derive(Debug, Clone, Copy)]
pub(super) struct Chance(u8);

impl Chance {
    fn new(probability: f32) -> Self {
        Self((probability * 255.0 + 0.5) as u8)
    }
}

/// A function of a [`Chance`], worked out in advance.
pub(super) struct ByChance<T>([T; 256]);

impl<T: Copy> ByChance<T> {
    pub fn new(function: impl Fn(f32) -> T) -> Self {
        Self(std::array::from_fn(|step| function(step as f32 / 255.0)))
    }

    pub fn at(&self, chance: Chance) -> T {
        self.0[usize::from(chance.0)]
    }
}

/// The chance of a yes for every thing and question.
#[derive(Debug, Clone)]
pub(super) struct Model {
    /// For each thing, a chance per cell of its row in the knowledge.
    pub rows: Vec<Vec<Chance>>,
    /// For each question, the chance for a thing without votes.
    pub blanks: Vec<Chance>,
}

impl Model {
    pub fn fit(knowledge: &Knowledge) -> Self {
        let mut columns = vec![Column::default(); knowledge.questions().len()];
        for (question, tally) in knowledge.things().flat_map(|thing| knowledge.row(thing)) {
            columns[question.index()].count(*tally);
        }
        let split: f32 = columns.iter().map(|column| column.split).sum();
        let by_chance: f32 = columns.iter().map(Column::split_by_chance).sum();
        let usual = (split + 0.5) / (by_chance + 5.0);
        let priors: Vec<_> = columns.iter().map(|column| column.prior(usual)).collect();
        let chance = |&(question, tally): &(QuestionId, Tally)| {
            let (rate, weight) = priors[question.index()];
            Chance::new((tally.yes as f32 + weight * rate) / (tally.votes() as f32 + weight))
        };
        let row = |thing| knowledge.row(thing).iter().map(chance).collect();
        Self {
            rows: knowledge.things().map(row).collect(),
            blanks: priors.iter().map(|&(rate, _)| Chance::new(rate)).collect(),
        }
    }

    pub fn chance(&self, knowledge: &Knowledge, thing: ThingId, question: QuestionId) -> Chance {
        let at = knowledge.position(thing, question);
        at.map_or(self.blanks[question.index()], |at| self.rows[thing.index()][at])
    }
}

#[derive(Clone, Default)]
struct Column {
    cells: f32,
    yes: f32,
    repeats: f32,
    split: f32,
}

impl Column {
    fn count(&mut self, tally: Tally) {
        let votes = tally.votes() as f32;
        self.cells += 1.0;
        self.yes += tally.yes as f32 / votes;
        self.repeats += votes - 1.0;
        self.split += tally.yes as f32 * tally.no as f32 / votes;
    }

    fn rate(&self) -> f32 {
        (self.yes + 0.5) / (self.cells + 1.0)
    }

    fn split_by_chance(&self) -> f32 {
        self.repeats * self.rate() * (1.0 - self.rate())
    }

    fn prior(&self, usual: f32) -> (f32, f32) {
        let noise = ((self.split + 2.0 * usual) / (self.split_by_chance() + 2.0)).min(0.95);
        (self.rate(), noise / (1.0 - noise))
    }
}

//! What the votes say about each question as a whole.

use crate::twenty::{knowledge::Knowledge, tally::Tally};

/// The vagueness of questions at large, until some cells have a second vote.
const USUAL_VAGUENESS: Assumption = Assumption { share: 0.3, weight: 5.0 };
/// Even the vaguest question says a little.
const MAX_VAGUENESS: f32 = 0.9;
const YES_RATE: Assumption = Assumption { share: 0.4, weight: 2.0 };
/// The next player strays further from the voters than they do from each other, because the
/// guesser picks the questions on which they happened to agree.
const CAUTION: f32 = 2.0;
/// The share of players who would take an utterly vague question in a sense of their own.
const OWN_SENSE: f32 = 0.25;
/// A question that was put to few things was chosen to suit them. Other things lose up to this
/// share of their chance of a yes: a shark is no plant, though half of what was asked is one.
const OUT_OF_PLACE: f32 = 0.4;

/// A question's habits over all things.
#[derive(Debug, Clone, Copy)]
pub(super) struct Column {
    /// The share of things for which the answer is yes.
    pub yes_rate: f32,
    /// From 0, where people always agree, towards 1, where they answer regardless of the thing.
    vagueness: f32,
    /// The share of things that have no vote.
    blank_rate: f32,
}

impl Column {
    /// A beta-binomial fit for each question, by the method of moments.
    pub fn fit_all(knowledge: &Knowledge) -> Vec<Self> {
        let mut columns = vec![Sums::default(); knowledge.questions().len()];
        for cell in knowledge.things().flat_map(|thing| knowledge.row(thing)) {
            columns[cell.question.index()].count(cell.tally);
        }
        let disputes = columns.iter().map(|column| column.disputes).sum();
        let by_chance = columns.iter().map(Sums::disputes_by_chance).sum();
        let usual = USUAL_VAGUENESS.revise(disputes, by_chance);
        let fit = |sums: &Sums| Self {
            yes_rate: sums.yes_rate(),
            vagueness: sums.vagueness(usual),
            blank_rate: 1.0 - sums.cells / knowledge.things().len() as f32,
        };
        columns.iter().map(fit).collect()
    }

    /// The chance of a yes where nobody has voted.
    pub fn predict_blank(self, expected: f32) -> f32 {
        expected * (1.0 - OUT_OF_PLACE * self.blank_rate)
    }

    /// The chance of a yes from someone new, given a cell's votes and what was `expected` of it.
    /// The vaguer the question, the less the votes count.
    pub fn predict(self, tally: Tally, expected: f32) -> f32 {
        let doubt_votes = CAUTION * self.vagueness / (1.0 - self.vagueness);
        let (yes, no) = (tally.yes as f32, tally.no as f32);
        let chance = (yes + doubt_votes * expected) / (yes + no + doubt_votes);
        chance + OWN_SENSE * self.vagueness * (self.yes_rate - chance)
    }
}

/// A share that is taken on trust until the evidence outweighs it.
struct Assumption {
    share: f32,
    weight: f32,
}

impl Assumption {
    /// The share once `part` has been seen out of `whole`.
    fn revise(self, part: f32, whole: f32) -> f32 {
        (part + self.weight * self.share) / (whole + self.weight)
    }
}

#[derive(Clone, Default)]
struct Sums {
    cells: f32,
    yes: f32,
    /// The votes that were not the first in their cell.
    further_votes: f32,
    /// The squared distances of votes from their cell's mean.
    disputes: f32,
}

impl Sums {
    fn count(&mut self, tally: Tally) {
        let (votes, share) = (tally.votes() as f32, tally.yes_share());
        self.cells += 1.0;
        self.yes += share;
        self.further_votes += votes - 1.0;
        self.disputes += tally.no as f32 * share;
    }

    fn yes_rate(&self) -> f32 {
        YES_RATE.revise(self.yes, self.cells)
    }

    fn variance(&self) -> f32 {
        self.yes_rate() * (1.0 - self.yes_rate())
    }

    fn disputes_by_chance(&self) -> f32 {
        self.further_votes * self.variance()
    }

    /// The disputes, as a share of those that answering at random would bring.
    fn vagueness(&self, usual: f32) -> f32 {
        // As good as twenty votes or more, so that one slip does not condemn a question.
        let assumed = Assumption { share: usual, weight: 0.3 + 20.0 * self.variance() };
        assumed.revise(self.disputes, self.disputes_by_chance()).min(MAX_VAGUENESS)
    }
}

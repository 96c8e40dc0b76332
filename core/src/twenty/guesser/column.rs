//! What the votes say about each question as a whole.

use std::sync::LazyLock;

use super::chance::{ByChance, Chance};
use crate::twenty::{knowledge::Knowledge, votes::Votes};

/// The vagueness of questions at large, until some cells have a second vote.
const USUAL_VAGUENESS: Assumption = Assumption { share: 0.95, weight: 5.0 };
const YES_RATE: Assumption = Assumption { share: 0.4, weight: 2.0 };
/// A question's caprice is the share of its variation that lookalikes fail to foresee.
const USUAL_CAPRICE: Assumption = Assumption { share: 0.5, weight: 1.0 };
/// The share of a question's vagueness that is judged by its caprice, if one person voted.
const CAPRICE_WEIGHT: f32 = 0.5;
/// A question that singles out about this many things, or fewer, is seldom vague: "Does it quack?"
const FEW_THINGS: f32 = 3.0;
/// What lookalikes suggest counts as this many votes, times the odds that a question is vague.
const LOOKALIKE_VOTES: f32 = 3.0;
/// Those odds are taken as if vagueness went this far, so that they stay finite.
const MAX_VAGUENESS: f32 = 1.5;
/// The share of players who would take an utterly vague question in a sense of their own.
const OWN_SENSE: f32 = 0.2;
/// The share of players who would deny all that one person affirmed on an utterly vague question.
const NAYSAYERS: f32 = 0.8;
/// A question that was put to few things was chosen to suit them. Other things lose up to this
/// share of their chance of a yes: a shark is no plant, though half of what was asked is one.
const OUT_OF_PLACE: f32 = 0.4;

/// For each question, the share of things for which the answer is yes.
pub(super) fn yes_rates(knowledge: &Knowledge) -> Vec<f32> {
    let mut sums = vec![[0.0; 2]; knowledge.questions().len()];
    for thing in knowledge.things() {
        for cell in knowledge.row(thing) {
            let [yes, cells] = &mut sums[cell.question.index()];
            *yes += cell.votes.yes_share();
            *cells += 1.0;
        }
    }
    sums.into_iter().map(|[yes, cells]| YES_RATE.revise(yes, cells)).collect()
}

/// A question's habits over all things.
#[derive(Debug, Clone, Copy)]
pub(super) struct Column {
    yes_rate: f32,
    /// From 0, where people always agree, to 1, where they answer regardless of the thing.
    vagueness: f32,
    /// The share of things that have no vote.
    blank_rate: f32,
    /// How many votes the lookalikes' suggestion counts as.
    lookalike_votes: f32,
    /// One over the number of people who voted on a thing, whose quirks its lookalikes share.
    quirkiness: f32,
}

impl Column {
    /// `suggested` has, for each thing, what lookalikes suggest for each question, if it is known.
    /// With the columns comes the vagueness of questions at large.
    pub fn fit_all(
        knowledge: &Knowledge,
        yes_rates: &[f32],
        suggested: &[Vec<Chance>],
    ) -> (Vec<Self>, f32) {
        let mut columns: Vec<_> =
            yes_rates.iter().map(|&yes_rate| Sums { yes_rate, ..Sums::default() }).collect();
        for thing in knowledge.things() {
            let suggested = suggested.get(thing.index());
            for cell in knowledge.row(thing) {
                let at = cell.question.index();
                columns[at].count(cell.votes, suggested.map(|row| row[at].get()));
            }
        }
        let disputes = columns.iter().map(|column| column.disputes).sum();
        let by_chance = columns.iter().map(Sums::disputes_by_chance).sum();
        let usual = USUAL_VAGUENESS.revise(disputes, by_chance);
        let fit = |(question, sums): (_, Sums)| {
            // The passes over a deck had one author.
            let passes = knowledge.passes(question).max(1) as f32;
            let quirkiness = (passes / (1.0 + sums.further_votes / sums.cells.max(1.0))).min(1.0);
            let vagueness = sums.vagueness(usual, quirkiness);
            Self {
                yes_rate: sums.yes_rate,
                vagueness,
                blank_rate: 1.0 - sums.cells / knowledge.things().len() as f32,
                lookalike_votes: LOOKALIKE_VOTES * vagueness / (MAX_VAGUENESS - vagueness),
                quirkiness,
            }
        };
        (knowledge.questions().zip(columns).map(fit).collect(), usual)
    }

    /// The chance of a yes where nobody has voted.
    pub fn predict_blank(&self, suggested: Chance) -> f32 {
        suggested.get() * (1.0 - OUT_OF_PLACE * self.blank_rate)
    }

    /// The chance of a yes from someone new, given a cell's weighted votes and what its lookalikes
    /// suggest. The vaguer the question, the less the votes count.
    pub fn predict(&self, (yes, no): (f32, f32), suggested: Chance) -> f32 {
        let expected = suggested.get() + self.quirkiness * (temper(suggested) - suggested.get());
        let chance = (yes + self.lookalike_votes * expected) / (yes + no + self.lookalike_votes);
        let naysayers = NAYSAYERS * self.vagueness.powi(2) * self.quirkiness;
        let chance = (1.0 - naysayers) * chance;
        chance + OWN_SENSE * self.vagueness * (self.yes_rate - chance)
    }
}

/// Takes the square root of the odds.
fn temper(chance: Chance) -> f32 {
    static TEMPERED: LazyLock<ByChance<f32>> = LazyLock::new(|| {
        ByChance::new(|chance| {
            let [yes, no] = [chance.get(), 1.0 - chance.get()].map(|side| side.max(0.005).sqrt());
            yes / (yes + no)
        })
    });
    TEMPERED.at(chance)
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
    yes_rate: f32,
    cells: f32,
    yes: f32,
    /// The votes that were not the first in their cell.
    further_votes: f32,
    /// The squared distances of votes from their cell's mean.
    disputes: f32,
    /// The squared distances of cells from what lookalikes suggest.
    unforeseen: f32,
    /// The squared distances of the same cells from the yes rate.
    variation: f32,
}

impl Sums {
    fn count(&mut self, votes: Votes, suggested: Option<f32>) {
        let share = votes.yes_share();
        self.cells += 1.0;
        self.yes += share;
        self.further_votes += votes.yes as f32 + votes.no as f32 - 1.0;
        self.disputes += votes.no as f32 * share;
        if let Some(suggested) = suggested {
            self.unforeseen += (share - suggested).powi(2);
            self.variation += (share - self.yes_rate).powi(2);
        }
    }

    fn variance(&self) -> f32 {
        self.yes_rate * (1.0 - self.yes_rate)
    }

    fn disputes_by_chance(&self) -> f32 {
        self.further_votes * self.variance()
    }

    /// The disputes, as a share of those that answering at random would bring (a beta-binomial fit,
    /// by the method of moments). It is raised where like things get unlike answers, which shows
    /// even in one person's table.
    fn vagueness(&self, usual: f32, quirkiness: f32) -> f32 {
        // From 0 for a question about one thing towards 1 for one about many.
        let singled_out = self.yes.min(self.cells - self.yes);
        let breadth = singled_out / (singled_out + FEW_THINGS);
        // As good as twenty votes or more, so that one slip does not condemn a question.
        let assumed = Assumption { share: usual * breadth, weight: 0.3 + 20.0 * self.variance() };
        let disputed = assumed.revise(self.disputes, self.disputes_by_chance());
        let caprice = breadth * USUAL_CAPRICE.revise(self.unforeseen, self.variation);
        (disputed + CAPRICE_WEIGHT * quirkiness * (caprice - disputed)).min(1.0)
    }
}

//! Statistics of each question over all things: how often its answer is yes, and how vague it is.
//!
//! People agree on "Does it have wings?" and differ on "Is it cute?". The vaguer a question is, the
//! less one vote on it says about the next player's answer, and the more the estimate relies on
//! similar things.

use std::sync::LazyLock;

use super::{
    chance::{ByChance, Chance},
    estimate::Estimate,
};
use crate::twenty::{
    knowledge::{Knowledge, ThingId},
    votes::Votes,
};

/// The prior for the average vagueness of all questions. Only cells with several votes can show
/// that people agree, so with a single table this stays high.
const USUAL_VAGUENESS: Prior = Prior { mean: 0.95, weight: 5.0 };
/// The prior for the share of things to which a question's answer is yes.
const YES_RATE: Prior = Prior { mean: 0.4, weight: 2.0 };
/// The prior for a question's unpredictability: the share of the variance in its answers that the
/// things' neighbours do not explain.
const USUAL_UNPREDICTABILITY: Prior = Prior { mean: 0.5, weight: 1.0 };
/// When all votes come from one person, there is no disagreement to measure. Unpredictability then
/// makes up this share of a question's vagueness.
const UNPREDICTABILITY_WEIGHT: f32 = 0.5;
/// A question that singles out about this many things, or fewer, is seldom vague: "Does it quack?"
const FEW_THINGS: f32 = 3.0;
/// The neighbours' suggestion counts as `NEIGHBOUR_VOTES * v / (MAX_VAGUENESS - v)` votes, for a
/// question of vagueness `v`. That is none for a clear question, and six for the vaguest.
const NEIGHBOUR_VOTES: f32 = 3.0;
/// Part of the formula at [`NEIGHBOUR_VOTES`]. It is above 1 so that the divisor is never 0.
const MAX_VAGUENESS: f32 = 1.5;
/// The share of players who read the vaguest question in a way of their own, so that the votes say
/// nothing about their answer.
const OWN_SENSE: f32 = 0.2;
/// The share of players who say no to the vaguest question even where the only voter said yes.
const NAYSAYERS: f32 = 0.8;
/// The most by which the chance of a yes is cut in a cell with no votes.
///
/// A question that was put to few things was chosen to suit them, so its yes rate is too high for
/// the rest. "Is it a plant?" may be true of half the things that it was asked about, but a shark,
/// which was never asked, is far less likely to be one.
const BLANK_DISCOUNT: f32 = 0.4;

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
    sums.into_iter().map(|[yes, cells]| YES_RATE.posterior_mean(yes, cells)).collect()
}

/// What is known of one question over all things.
#[derive(Debug, Clone, Copy)]
pub(super) struct Column {
    pub yes_rate: f32,
    /// From 0, where people always agree, to 1, where they answer regardless of the thing.
    vagueness: f32,
    /// The share of things that have no vote.
    blank_rate: f32,
    /// How many votes the neighbours' suggestion counts as.
    neighbour_votes: f32,
    /// The share of a typical cell's votes that one person cast: 1 for a single table, a third for
    /// three. The higher it is, the more a cell and its neighbours repeat one person's quirks.
    author_share: f32,
}

impl Column {
    /// Stands in for a question that was taught after the fit. Its teacher wrote it to tell two
    /// things apart, so it is taken to be clear, and it has been put to hardly any others.
    pub const TAUGHT: Self = Self {
        yes_rate: YES_RATE.mean,
        vagueness: 0.1,
        blank_rate: 1.0,
        neighbour_votes: 0.2,
        author_share: 1.0,
    };

    /// Returns a column for each question, and the average vagueness of all questions.
    ///
    /// `things` are those with votes. `suggested` has the neighbours' suggestions, if any, by thing.
    pub fn fit_all(
        knowledge: &Knowledge,
        things: &[ThingId],
        yes_rates: &[f32],
        suggested: &[Option<Box<[Chance]>>],
    ) -> (Vec<Self>, f32) {
        let mut columns: Vec<_> =
            yes_rates.iter().map(|&yes_rate| Sums { yes_rate, ..Sums::default() }).collect();
        for &thing in things {
            let suggested = suggested[thing.index()].as_deref();
            for cell in knowledge.row(thing) {
                let at = cell.question.index();
                columns[at].count(cell.votes, suggested.map(|row| row[at].get()));
            }
        }
        let disputes = columns.iter().map(|column| column.disputes).sum();
        let by_chance = columns.iter().map(Sums::disputes_by_chance).sum();
        let usual = USUAL_VAGUENESS.posterior_mean(disputes, by_chance);
        let fit = |(question, sums): (_, Sums)| {
            // All passes over the deck had the same author, so together they count as one person.
            let passes = knowledge.passes(question).max(1) as f32;
            let author_share = (passes / (1.0 + sums.further_votes / sums.cells.max(1.0))).min(1.0);
            let vagueness = sums.vagueness(usual, author_share);
            Self {
                yes_rate: sums.yes_rate,
                vagueness,
                blank_rate: 1.0 - sums.cells / things.len().max(1) as f32,
                neighbour_votes: NEIGHBOUR_VOTES * vagueness / (MAX_VAGUENESS - vagueness),
                author_share,
            }
        };
        (knowledge.questions().zip(columns).map(fit).collect(), usual)
    }

    /// The estimate for a cell where nobody has voted.
    pub fn estimate_blank(&self, suggested: Chance) -> Estimate {
        Estimate::blank(Chance::new(suggested.get() * (1.0 - BLANK_DISCOUNT * self.blank_rate)))
    }

    /// The chance that a new player says yes, given a cell's weighted votes and what the thing's
    /// neighbours suggest. The vaguer the question, the less the votes count.
    pub fn predict(&self, (yes, no): (f32, f32), suggested: Chance) -> f32 {
        let expected = suggested.get() + self.author_share * (temper(suggested) - suggested.get());
        let chance = (yes + self.neighbour_votes * expected) / (yes + no + self.neighbour_votes);
        let naysayers = NAYSAYERS * self.vagueness.powi(2) * self.author_share;
        let chance = (1.0 - naysayers) * chance;
        chance + OWN_SENSE * self.vagueness * (self.yes_rate - chance)
    }
}

/// Makes a chance less extreme by taking the square root of its odds: 90% becomes 75%.
fn temper(chance: Chance) -> f32 {
    static TEMPERED: LazyLock<ByChance<f32>> = LazyLock::new(|| {
        ByChance::new(|chance| {
            let [yes, no] = [chance.get(), 1.0 - chance.get()].map(|side| side.max(0.005).sqrt());
            yes / (yes + no)
        })
    });
    TEMPERED.at(chance)
}

/// A beta prior for a share. It counts as `weight` observations whose average is `mean`.
struct Prior {
    mean: f32,
    weight: f32,
}

impl Prior {
    /// The estimate of the share after observing `part` out of `whole`.
    fn posterior_mean(self, part: f32, whole: f32) -> f32 {
        (part + self.weight * self.mean) / (whole + self.weight)
    }
}

/// Running totals over one question's cells, from which its [`Column`] is made.
#[derive(Clone, Default)]
struct Sums {
    yes_rate: f32,
    cells: f32,
    yes: f32,
    /// The number of votes beyond the first in each cell. Only those can show disagreement.
    further_votes: f32,
    /// How much voters disagree: the sum of squared differences between votes and their cell's
    /// mean.
    disputes: f32,
    /// The sum of squared differences between cells and what their neighbours suggest.
    unexplained: f32,
    /// The sum of squared differences between those cells and the question's yes rate.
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
            self.unexplained += (share - suggested).powi(2);
            self.variation += (share - self.yes_rate).powi(2);
        }
    }

    fn variance(&self) -> f32 {
        self.yes_rate * (1.0 - self.yes_rate)
    }

    /// What `disputes` would be if everyone answered at random, at the question's yes rate.
    fn disputes_by_chance(&self) -> f32 {
        self.further_votes * self.variance()
    }

    /// The question's vagueness, from 0 to 1.
    ///
    /// It is the voters' disagreement as a share of what random answers would give (a beta-binomial
    /// fit by the method of moments). A single table shows no disagreement, so this is blended with
    /// how often similar things get different answers.
    fn vagueness(&self, usual: f32, author_share: f32) -> f32 {
        // `breadth` is near 0 for a question that singles out one thing, and near 1 for one that
        // splits many.
        let singled_out = self.yes.min(self.cells - self.yes);
        let breadth = singled_out / (singled_out + FEW_THINGS);
        // The prior weighs as much as twenty votes or more, so that one slip does not make a
        // question look vague.
        let assumed = Prior { mean: usual * breadth, weight: 0.3 + 20.0 * self.variance() };
        let disputed = assumed.posterior_mean(self.disputes, self.disputes_by_chance());
        let unpredictability =
            breadth * USUAL_UNPREDICTABILITY.posterior_mean(self.unexplained, self.variation);
        (disputed + UNPREDICTABILITY_WEIGHT * author_share * (unpredictability - disputed)).min(1.0)
    }
}

//! The guesser's model: for each thing and question, the chance that a player says yes.
//!
//! The votes alone would be a poor estimate, since most cells have one vote or none. Fitting blends
//! a cell's votes with what similar things suggest (`neighbours`), trusts them less for a vague
//! question (`column`), and corrects for how players have really answered (`calibration`).

use super::{
    calibration::Calibration,
    chance::{ByChance, Chance},
    column::{Column, yes_rates},
    neighbours::suggest_all,
    overlap::AnswerSets,
};
use crate::twenty::{
    deck,
    knowledge::{Cell, Knowledge, QuestionId, ThingId},
    votes::Votes,
};

/// The most things that are sampled to serve as neighbours, and to show how questions overlap.
/// Comparing every thing with every other would take quadratic time.
const MAX_SAMPLE: usize = 2500;
/// The weight of a no from a pass over the deck, where a yes weighs 1. A pass says no by leaving a
/// thing out, so its noes include oversights.
const DECK_NO_WEIGHT: f32 = 0.2;
/// The prior weight that all things from lessons share, as a fraction of the number of things.
const TAUGHT_SHARE: f32 = 0.1;
/// The prior weight of a thing that the deck marks as often picked. Its other things weigh 1, so a
/// dog is twice as likely as a yak.
const FAVOURITE_WEIGHT: f32 = 2.0;

/// The chance of a yes to one question about one thing, for two sorts of player.
#[derive(Debug, Clone, Copy)]
pub(super) struct Estimate {
    /// For a player who sees things as the voters did.
    pub literal: Chance,
    /// For a player with views of their own, for whom the votes are only a sample of opinion.
    pub loose: Chance,
    pub answered_by: AnsweredBy,
}

/// How many of the people who taught a thing have answered a question about it. A thing with two
/// leaves in a tree had two teachers, and each answered only the questions on their own path.
#[derive(Debug, Clone, Copy)]
pub(super) enum AnsweredBy {
    Nobody,
    Some,
    All,
}

impl AnsweredBy {
    pub const CASES: [Self; 3] = [Self::Nobody, Self::Some, Self::All];
}

/// An estimate for every thing and question.
#[derive(Debug, Clone)]
pub(super) struct Model {
    /// Each thing's estimates. A dense row has one for every question. When the knowledge is too
    /// large for that, a sparse row has one for each cell of [`Knowledge::row`], in the same order.
    rows: Vec<Vec<Estimate>>,
    /// For each question, the estimate for a thing whose sparse row lacks it.
    pub defaults: Vec<Estimate>,
    /// For each thing, how likely it is before any answer. The weights are not normalised.
    pub prior: Vec<f32>,
    /// How vague the questions are on average: 0 if people always agree, 1 if they answer at
    /// random.
    pub vagueness: f32,
    pub answer_sets: AnswerSets,
}

impl Model {
    pub fn fit(knowledge: &Knowledge) -> Self {
        let stride = knowledge.things().len().div_ceil(MAX_SAMPLE).max(1);
        let sample: Vec<_> = knowledge.things().step_by(stride).collect();
        let yes_rates = yes_rates(knowledge);
        let suggested = suggest_all(knowledge, &sample, &yes_rates);
        let (columns, vagueness) = Column::fit_all(knowledge, &yes_rates, &suggested);
        let yes_rates: Vec<_> = yes_rates.into_iter().map(Chance::new).collect();
        let calibration = Calibration::new(yes_rates.len());
        let mut fit = Fit { knowledge, columns, calibration, plain_noes: Vec::new() };
        for thing in knowledge.things() {
            fit.calibrate(thing, suggested.get(thing.index()).unwrap_or(&yes_rates));
        }
        fit.precompute_plain_noes();
        let row = |thing: ThingId| match suggested.get(thing.index()) {
            Some(suggested) => fit.full_row(thing, suggested),
            None => fit.voted(thing, &yes_rates).collect(),
        };
        // Without a table, each question was written by a player to fit their own thing, so the
        // questions are taken to be clear.
        let has_table = knowledge.things().any(|thing| knowledge.is_in_table(thing));
        Self {
            rows: knowledge.map_things(row),
            defaults: fit.blanks(&yes_rates),
            prior: prior(knowledge),
            vagueness: if has_table { vagueness } else { 0.0 },
            answer_sets: AnswerSets::new(knowledge, &sample),
        }
    }

    pub fn row(&self, thing: ThingId) -> &[Estimate] {
        &self.rows[thing.index()]
    }

    #[inline]
    pub fn estimate(
        &self,
        knowledge: &Knowledge,
        thing: ThingId,
        question: QuestionId,
    ) -> Estimate {
        let row = self.row(thing);
        if row.len() == self.defaults.len() {
            return row[question.index()];
        }
        knowledge.position(thing, question).map_or(self.defaults[question.index()], |at| row[at])
    }
}

/// The working state of [`Model::fit`], which makes the estimates one thing at a time.
///
/// Its methods take `expected`: the chance of a yes before the thing's own votes are seen. That is
/// what its neighbours suggest or, in a sparse model, the question's yes rate.
struct Fit<'a> {
    knowledge: &'a Knowledge,
    columns: Vec<Column>,
    calibration: Calibration,
    /// For each of the deck's questions, the estimate for a cell whose only votes are a no from
    /// every pass, by expected chance. Most cells are like that, so a lookup saves most of the
    /// work.
    plain_noes: Vec<Option<Box<ByChance<Estimate>>>>,
}

impl Fit<'_> {
    /// Compares what players said about the thing in rounds with what its other votes predicted.
    fn calibrate(&mut self, thing: ThingId, expected: &[Chance]) {
        for &Cell { question, votes: from_rounds } in self.knowledge.round_votes(thing) {
            let all = self.knowledge.votes(thing, question);
            let votes = Votes { yes: all.yes - from_rounds.yes, no: all.no - from_rounds.no };
            if votes.count() > 0 {
                let passes = self.passes(thing, question);
                let expected = expected[question.index()];
                let (favours_yes, chance) =
                    self.predict(Cell { question, votes }, passes, expected);
                self.calibration.note(question, favours_yes, from_rounds.yes_share(), chance);
            }
        }
    }

    fn precompute_plain_noes(&mut self) {
        let of = |question| {
            let passes = Some(self.knowledge.passes(question)).filter(|&passes| passes > 0)?;
            let cell = Cell { question, votes: Votes { yes: 0, no: passes } };
            Some(Box::new(ByChance::new(|expected| self.estimate(cell, passes, 0, expected))))
        };
        self.plain_noes = self.knowledge.questions().map(of).collect();
    }

    /// Returns whether the cell's votes favour yes, and the chance that a new player says yes.
    #[inline]
    fn predict(&self, cell: Cell, passes: u32, expected: Chance) -> (bool, f32) {
        let (yes, no) = weigh(cell.votes, passes);
        (yes > no, self.columns[cell.question.index()].predict((yes, no), expected))
    }

    /// How many passes over the deck covered this cell: none for a thing from elsewhere.
    fn passes(&self, thing: ThingId, question: QuestionId) -> u32 {
        if self.knowledge.is_in_deck(thing) { self.knowledge.passes(question) } else { 0 }
    }

    /// The thing's estimate for every question, with or without votes.
    fn full_row(&self, thing: ThingId, expected: &[Chance]) -> Vec<Estimate> {
        let cells = self.knowledge.row(thing);
        if cells.len() == expected.len() {
            return self.voted(thing, expected).collect();
        }
        let mut row = self.blanks(expected);
        for (cell, estimate) in cells.iter().zip(self.voted(thing, expected)) {
            row[cell.question.index()] = estimate;
        }
        row
    }

    /// For each question, the estimate for a cell that has no votes.
    fn blanks(&self, expected: &[Chance]) -> Vec<Estimate> {
        let blank = |(column, expected): (&Column, &Chance)| {
            let chance = Chance::new(column.predict_blank(*expected));
            Estimate { literal: chance, loose: chance, answered_by: AnsweredBy::Nobody }
        };
        self.columns.iter().zip(expected).map(blank).collect()
    }

    /// An estimate for each of the thing's cells that has a vote.
    fn voted(&self, thing: ThingId, expected: &[Chance]) -> impl Iterator<Item = Estimate> {
        let teachers = self.knowledge.leaves(thing);
        self.knowledge.row(thing).iter().map(move |&cell| {
            let at = cell.question.index();
            let passes = self.passes(thing, cell.question);
            let is_plain_no = cell.votes == Votes { yes: 0, no: passes } && teachers <= passes;
            match self.plain_noes[at].as_ref().filter(|_| is_plain_no) {
                Some(estimates) => estimates.at(expected[at]),
                None => self.estimate(cell, passes, teachers, expected[at]),
            }
        })
    }

    fn estimate(&self, cell: Cell, passes: u32, teachers: u32, expected: Chance) -> Estimate {
        let Cell { question, votes } = cell;
        let (favours_yes, chance) = self.predict(cell, passes, expected);
        let is_by_all = votes.count() >= teachers.into();
        // Where voters disagree, a literal player sides with one of them at random. The deck's
        // passes all had one author, so there the player sides with the majority.
        let literal = match passes {
            0 => votes.yes_share(),
            _ => votes.verdict().map_or(0.5, f32::from),
        };
        Estimate {
            literal: Chance::new(literal),
            loose: Chance::new(self.calibration.correct(question, favours_yes, chance)),
            answered_by: if is_by_all { AnsweredBy::All } else { AnsweredBy::Some },
        }
    }
}

/// A cell's votes as weights for yes and for no.
///
/// A pass over the deck that cast no vote meant that people would disagree, and counts as half a
/// yes and half a no. A pass's no counts [`DECK_NO_WEIGHT`]. So three passes that said yes, no and
/// nothing give 1.5 for yes and 0.7 for no.
fn weigh(votes: Votes, passes: u32) -> (f32, f32) {
    let yes = votes.yes as f32;
    let no = votes.no as f32;
    let passes = passes as f32;
    let halves = 0.5 * (passes - yes - no).max(0.0);
    (yes + halves, no + halves - (1.0 - DECK_NO_WEIGHT) * no.min(passes))
}

/// Each thing's prior weight, which is at least 1. Things that players have taught, or often pick,
/// are likelier to be thought of than an ordinary row of a table.
fn prior(knowledge: &Knowledge) -> Vec<f32> {
    let is_from_lesson =
        |&thing: &ThingId| !knowledge.is_in_table(thing) && knowledge.leaves(thing) == 0;
    let lessons = knowledge.things().filter(is_from_lesson).count();
    let lesson = TAUGHT_SHARE * knowledge.things().len() as f32 / (lessons + 1) as f32;
    let weight = |thing| {
        if is_from_lesson(&thing) {
            lesson
        } else if knowledge.is_in_deck(thing) && deck::is_favourite(knowledge.thing_text(thing)) {
            FAVOURITE_WEIGHT
        } else {
            knowledge.leaves(thing) as f32
        }
    };
    knowledge.things().map(|thing| weight(thing).max(1.0)).collect()
}

//! Turns a thing's votes into its row of estimates.
//!
//! The votes alone would be a poor estimate, since most cells have one vote or none. So they are
//! blended with what similar things suggest (`neighbours`), and trusted less for a vague question
//! (`column`).

use super::{
    calibration::Check,
    chance::{ByChance, Chance},
    column::{Column, yes_rates},
    estimate::{AnsweredBy, Estimate, Leaning},
    neighbours::Neighbours,
    overlap::AnswerSets,
};
use crate::twenty::{
    deck::{self, Popularity},
    knowledge::{Cell, Knowledge, QuestionId, ThingId},
    sense::{Kind, Sense},
    votes::Votes,
};

/// The most things that are sampled to serve as neighbours, and to show how questions overlap.
/// Comparing every thing with every other would take quadratic time.
const MAX_SAMPLE: usize = 2500;
/// With more things times questions than this, no neighbours are sought and the rows are sparse.
const MAX_DENSE_CELLS: usize = 2_000_000;
/// The weight of a no from a pass over the deck, where a yes weighs 1. A pass says no by leaving a
/// thing out, so its noes include oversights.
const DECK_NO_WEIGHT: f32 = 0.2;
/// The share of players who do not know the answer to one of the deck's hard questions, and say
/// what is usual for such things.
const HARD_SHARE: f32 = 0.4;

/// For each question, the chance of a yes before a thing's own votes are seen.
type Expected = [Chance];

/// All that the model holds about one thing.
pub(super) struct Row {
    /// An estimate for each of the first questions. It is empty if the knowledge is too large.
    pub dense: Vec<Estimate>,
    /// An estimate for each later question on which the thing has a vote, in order.
    pub sparse: Vec<(QuestionId, Estimate)>,
    /// What players said about the thing in rounds, beside what its other votes predicted.
    pub checks: Vec<Check>,
    pub kind: Kind,
    /// Absent for a thing that is not the deck's.
    pub popularity: Option<Popularity>,
}

impl Row {
    #[inline]
    pub fn get(&self, question: QuestionId) -> Option<Estimate> {
        self.dense.get(question.index()).copied().or_else(|| {
            let at = self.sparse.binary_search_by_key(&question, |&(question, _)| question).ok()?;
            Some(self.sparse[at].1)
        })
    }
}

/// What the knowledge that it was fitted to shows about the questions. It also serves for things
/// and questions that were taught later.
pub(super) struct Estimator {
    columns: Vec<Column>,
    neighbours: Option<Neighbours>,
    /// For each of the deck's questions, the estimate for a cell whose only votes are a no from
    /// every pass, by expected chance. Most cells are like that, so a lookup saves most of the work.
    plain_noes: Vec<Option<Box<ByChance<Estimate>>>>,
    pub vagueness: f32,
    pub sense: Sense,
    pub answer_sets: AnswerSets,
}

impl Estimator {
    /// Also returns what the neighbours suggest for each thing that has votes, which saves finding
    /// them again for its row.
    pub fn fit(knowledge: &Knowledge) -> (Self, Vec<Option<Box<Expected>>>) {
        let has_votes = |&thing: &ThingId| !knowledge.row(thing).is_empty();
        let things = Vec::from_iter(knowledge.things().filter(has_votes));
        let stride = things.len().div_ceil(MAX_SAMPLE).max(1);
        let sample = Vec::from_iter(things.iter().copied().step_by(stride));
        let yes_rates = yes_rates(knowledge);
        let is_dense = things.len().saturating_mul(yes_rates.len()) <= MAX_DENSE_CELLS;
        let neighbours = is_dense.then(|| Neighbours::new(knowledge, &sample, &yes_rates));
        let suggested = knowledge.map_things(|thing| {
            Some(neighbours.as_ref().filter(|_| has_votes(&thing))?.suggest(knowledge, thing))
        });
        let (columns, vagueness) = Column::fit_all(knowledge, &things, &yes_rates, &suggested);
        // Without a table, each question was written by a player to fit their own thing, so the
        // questions are taken to be clear.
        let has_table = things.iter().any(|&thing| knowledge.is_in_table(thing));
        let sense = Sense::of(knowledge);
        let mut estimator = Self {
            columns,
            neighbours,
            plain_noes: Vec::new(),
            vagueness: if has_table { vagueness } else { 0.0 },
            answer_sets: AnswerSets::new(knowledge, &sample, &sense),
            sense,
        };
        estimator.plain_noes =
            knowledge.questions().map(|question| estimator.plain_no(knowledge, question)).collect();
        (estimator, suggested)
    }

    /// The thing's row. `suggested` is what its neighbours suggest, if that is already known.
    pub fn row(&self, knowledge: &Knowledge, thing: ThingId, suggested: Option<&Expected>) -> Row {
        let suggested = match (suggested, &self.neighbours) {
            (Some(suggested), _) => suggested,
            (None, Some(neighbours)) => &neighbours.suggest(knowledge, thing),
            (None, None) => &[],
        };
        let cells = knowledge.row(thing);
        let (first_cells, later_cells) =
            cells.split_at(cells.partition_point(|cell| cell.question.index() < suggested.len()));
        let voted = |&cell: &Cell| self.voted(knowledge, thing, cell, suggested);
        let dense = if first_cells.len() == suggested.len() {
            first_cells.iter().map(voted).collect()
        } else {
            let blanks = self.columns.iter().zip(suggested);
            let mut dense = Vec::from_iter(blanks.map(|(column, &it)| column.estimate_blank(it)));
            first_cells.iter().for_each(|cell| dense[cell.question.index()] = voted(cell));
            dense
        };
        let is_yes = |question: QuestionId| {
            let is_suggested = || suggested.get(question.index()).is_some_and(|it| it.get() > 0.5);
            knowledge.verdict(thing, question).unwrap_or_else(is_suggested)
        };
        let is_in_deck = knowledge.is_in_deck(thing);
        Row {
            dense,
            sparse: later_cells.iter().map(|cell| (cell.question, voted(cell))).collect(),
            checks: self.checks(knowledge, thing, suggested),
            kind: self.sense.kind(is_yes),
            popularity: is_in_deck.then(|| deck::popularity(knowledge.thing_text(thing))),
        }
    }

    /// The estimate for a cell that has neither votes nor a suggestion.
    pub fn default(&self, question: QuestionId) -> Estimate {
        self.column(question).estimate_blank(self.expected(question, &[]))
    }

    fn column(&self, question: QuestionId) -> &Column {
        self.columns.get(question.index()).unwrap_or(&Column::TAUGHT)
    }

    /// What the neighbours suggest or, failing that, the question's yes rate.
    fn expected(&self, question: QuestionId, suggested: &Expected) -> Chance {
        let yes_rate = || Chance::new(self.column(question).yes_rate);
        suggested.get(question.index()).copied().unwrap_or_else(yes_rate)
    }

    /// Compares what players said about the thing in rounds with what its other votes predicted.
    fn checks(&self, knowledge: &Knowledge, thing: ThingId, suggested: &Expected) -> Vec<Check> {
        let check = |&Cell { question, votes: from_rounds }: &Cell| {
            let mut votes = knowledge.votes(thing, question);
            votes -= from_rounds;
            (votes.count() > 0 && question.index() < self.columns.len()).then(|| {
                let passes = knowledge.passes_over(thing, question);
                let expected = self.expected(question, suggested);
                let predicted = self.estimate(Cell { question, votes }, passes, 0, expected);
                Check { question, predicted, observed: Chance::new(from_rounds.yes_share()) }
            })
        };
        knowledge.round_votes(thing).iter().filter_map(check).collect()
    }

    fn plain_no(
        &self,
        knowledge: &Knowledge,
        question: QuestionId,
    ) -> Option<Box<ByChance<Estimate>>> {
        let passes = Some(knowledge.passes(question)).filter(|&passes| passes > 0)?;
        let cell = Cell { question, votes: Votes { yes: 0, no: passes } };
        Some(Box::new(ByChance::new(|expected| self.estimate(cell, passes, 0, expected))))
    }

    /// The estimate for one of the thing's cells that has a vote.
    #[inline]
    fn voted(
        &self,
        knowledge: &Knowledge,
        thing: ThingId,
        cell: Cell,
        suggested: &Expected,
    ) -> Estimate {
        let teachers = knowledge.leaves(thing);
        let passes = knowledge.passes_over(thing, cell.question);
        let expected = self.expected(cell.question, suggested);
        let is_plain_no = cell.votes == Votes { yes: 0, no: passes } && teachers <= passes;
        match self.plain_noes.get(cell.question.index()) {
            Some(Some(estimates)) if is_plain_no => estimates.at(expected),
            _ => self.estimate(cell, passes, teachers, expected),
        }
    }

    fn estimate(&self, cell: Cell, passes: u32, teachers: u32, expected: Chance) -> Estimate {
        let Cell { question, votes } = cell;
        let (yes, no) = weigh(votes, passes);
        // Where voters disagree, a literal player sides with one of them at random. The deck's
        // passes all had one author, so there the player sides with the majority.
        let literal = match passes {
            0 => votes.yes_share(),
            _ => votes.verdict().map_or(0.5, f32::from),
        };
        let loose = self.column(question).predict((yes, no), expected);
        let guessers = if self.sense.is_hard(question) { HARD_SHARE } else { 0.0 };
        let blend = |chance: f32| Chance::new(chance + guessers * (expected.get() - chance));
        let is_by_all = votes.count() >= teachers.into();
        Estimate {
            literal: blend(literal),
            loose: blend(loose),
            answered_by: if is_by_all { AnsweredBy::All } else { AnsweredBy::Some },
            leaning: if yes > no { Leaning::Yes } else { Leaning::No },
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

//! Turns votes into the chance that the next person says yes.

use super::{
    chance::{ByChance, Chance},
    column::{Column, yes_rates},
    halves::for_each_thing,
    leanings::Leanings,
    lookalikes::suggest_all,
    overlap::Verdicts,
};
use crate::twenty::{
    deck,
    knowledge::{Cell, Knowledge, QuestionId, ThingId},
    votes::Votes,
};

/// The most things that serve as lookalikes and as witnesses, which keeps a fit linear.
const SAMPLE: usize = 2500;
/// What a no counts for in a pass over the deck, where all that goes unmentioned is a no.
const UNMENTIONED: f32 = 0.2;
/// The things that players have taught share up to this much weight, next to all others.
const TAUGHT_SHARE: f32 = 0.1;
/// How many of the deck's other things a favourite counts as: a dog is likelier than a yak.
const FAVOURITE: f32 = 2.0;

/// The chance of a yes to one question about one thing, on two readings of the votes.
#[derive(Debug, Clone, Copy)]
pub(super) struct Estimate {
    /// For a player who sees things as the voters did.
    pub literal: Chance,
    /// For a player with views of their own, to whom the votes are only a sample.
    pub loose: Chance,
    pub answered_by: AnsweredBy,
}

/// Who has answered a question, of those who taught a thing.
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
    /// For each thing, an estimate per question, or else one per cell of its row of votes.
    rows: Vec<Vec<Estimate>>,
    /// For each question, the estimate for a thing whose row lacks it.
    pub defaults: Vec<Estimate>,
    /// For each thing, how likely it is to be thought of, up to a common factor.
    pub popularity: Vec<f32>,
    /// How vague the tables' questions are as a rule, from 0 to 1.
    pub vagueness: f32,
    pub verdicts: Verdicts,
}

impl Model {
    pub fn fit(knowledge: &Knowledge) -> Self {
        let stride = knowledge.things().len().div_ceil(SAMPLE).max(1);
        let sample: Vec<_> = knowledge.things().step_by(stride).collect();
        let yes_rates = yes_rates(knowledge);
        let suggested = suggest_all(knowledge, &sample, &yes_rates);
        let (columns, vagueness) = Column::fit_all(knowledge, &yes_rates, &suggested);
        let yes_rates: Vec<_> = yes_rates.into_iter().map(Chance::new).collect();
        let leanings = Leanings::new(yes_rates.len());
        let mut fit = Fit { knowledge, columns, leanings, plain_noes: Vec::new() };
        for thing in knowledge.things() {
            fit.note_leanings(thing, suggested.get(thing.index()).unwrap_or(&yes_rates));
        }
        fit.work_out_plain_noes();
        let row = |thing: ThingId| match suggested.get(thing.index()) {
            Some(suggested) => fit.full_row(thing, suggested),
            None => fit.voted(thing, &yes_rates).collect(),
        };
        // Whoever teaches a tree picks a question that they find clear for their thing.
        let has_table = knowledge.things().any(|thing| knowledge.is_in_table(thing));
        Self {
            rows: for_each_thing(knowledge, row),
            defaults: fit.blanks(&yes_rates),
            popularity: popularity(knowledge),
            vagueness: if has_table { vagueness } else { 0.0 },
            verdicts: Verdicts::new(knowledge, &sample),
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

/// What is needed to make a thing's estimates from what is expected of it for each question.
struct Fit<'a> {
    knowledge: &'a Knowledge,
    columns: Vec<Column>,
    leanings: Leanings,
    /// For each question of a deck, the estimate where all its passes say no and nobody else spoke.
    /// Most cells are such, and differ only in what is expected of them.
    plain_noes: Vec<Option<Box<ByChance<Estimate>>>>,
}

impl Fit<'_> {
    /// Holds what players said of the thing against what the other votes would have foretold.
    fn note_leanings(&mut self, thing: ThingId, expected: &[Chance]) {
        for &Cell { question, votes: heard } in self.knowledge.heard(thing) {
            let all = self.knowledge.votes(thing, question);
            let votes = Votes { yes: all.yes - heard.yes, no: all.no - heard.no };
            if votes.count() > 0 {
                let passes = self.passes(thing, question);
                let expected = expected[question.index()];
                let (favours_yes, chance) =
                    self.predict(Cell { question, votes }, passes, expected);
                self.leanings.note(question, favours_yes, heard.yes_share(), chance);
            }
        }
    }

    fn work_out_plain_noes(&mut self) {
        let of = |question| {
            let passes = Some(self.knowledge.passes(question)).filter(|&passes| passes > 0)?;
            let cell = Cell { question, votes: Votes { yes: 0, no: passes } };
            Some(Box::new(ByChance::new(|expected| self.estimate(cell, passes, 0, expected))))
        };
        self.plain_noes = self.knowledge.questions().map(of).collect();
    }

    /// Whether the cell's votes favour yes, and the chance of a yes from someone new.
    #[inline]
    fn predict(&self, cell: Cell, passes: u32, expected: Chance) -> (bool, f32) {
        let (yes, no) = weigh(cell.votes, passes);
        (yes > no, self.columns[cell.question.index()].predict((yes, no), expected))
    }

    fn passes(&self, thing: ThingId, question: QuestionId) -> u32 {
        if self.knowledge.is_in_deck(thing) { self.knowledge.passes(question) } else { 0 }
    }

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

    fn blanks(&self, expected: &[Chance]) -> Vec<Estimate> {
        let blank = |(column, expected): (&Column, &Chance)| {
            let chance = Chance::new(column.predict_blank(*expected));
            Estimate { literal: chance, loose: chance, answered_by: AnsweredBy::Nobody }
        };
        self.columns.iter().zip(expected).map(blank).collect()
    }

    /// An estimate for each of the thing's cells.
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
        // To agree with several people is to side with any of them, but a deck has one author.
        let literal = match passes {
            0 => votes.yes_share(),
            _ => votes.verdict().map_or(0.5, f32::from),
        };
        Estimate {
            literal: Chance::new(literal),
            loose: Chance::new(self.leanings.correct(question, favours_yes, chance)),
            answered_by: if is_by_all { AnsweredBy::All } else { AnsweredBy::Some },
        }
    }
}

/// The weights of yes and of no. A pass that cast no vote said that people would split.
fn weigh(votes: Votes, passes: u32) -> (f32, f32) {
    let yes = votes.yes as f32;
    let no = votes.no as f32;
    let passes = passes as f32;
    let halves = 0.5 * (passes - yes - no).max(0.0);
    (yes + halves, no + halves - (1.0 - UNMENTIONED) * no.min(passes))
}

/// What people have taught, or often pick, is likelier to be thought of than any row of a table.
fn popularity(knowledge: &Knowledge) -> Vec<f32> {
    let is_from_lesson =
        |&thing: &ThingId| !knowledge.is_in_table(thing) && knowledge.leaves(thing) == 0;
    let lessons = knowledge.things().filter(is_from_lesson).count();
    let lesson = TAUGHT_SHARE * knowledge.things().len() as f32 / (lessons + 1) as f32;
    let weight = |thing| {
        if is_from_lesson(&thing) {
            lesson
        } else if knowledge.is_in_deck(thing) && deck::is_favourite(knowledge.thing_text(thing)) {
            FAVOURITE
        } else {
            knowledge.leaves(thing) as f32
        }
    };
    knowledge.things().map(|thing| weight(thing).max(1.0)).collect()
}

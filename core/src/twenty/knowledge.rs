//! All the evidence about a tree's things, as votes per thing and question.

use std::{collections::HashMap, ops::AddAssign};

use serde::{Deserialize, Serialize};

use super::{
    outline::{Entry, Outline},
    table::{Table, TableRow},
    wording::{question_key, thing_key},
};
use crate::Text;

/// A thing of one [`Knowledge`]. It means nothing to any other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ThingId(u32);

/// A question of one [`Knowledge`]. It means nothing to any other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct QuestionId(u32);

impl ThingId {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl QuestionId {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// The votes on one question about one thing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// How often the answer was yes.
    pub yes: u32,
    /// How often it was no.
    pub no: u32,
}

impl Tally {
    /// The majority, if there is one.
    pub fn verdict(self) -> Option<bool> {
        (self.yes != self.no).then_some(self.yes > self.no)
    }

    pub(super) fn votes(self) -> u64 {
        u64::from(self.yes) + u64::from(self.no)
    }
}

/// A single vote.
impl From<bool> for Tally {
    fn from(yes: bool) -> Self {
        Self { yes: yes.into(), no: (!yes).into() }
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, more: Self) {
        self.yes = self.yes.saturating_add(more.yes);
        self.no = self.no.saturating_add(more.no);
    }
}

/// Why evidence was refused. The [`Knowledge`] is left as it was.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("that takes {cells} cells, one per thing and question, and the limit is {limit}")]
pub struct TooManyCells {
    cells: usize,
    limit: usize,
}

fn within(limit: usize, cells: usize) -> Result<(), TooManyCells> {
    if cells <= limit { Ok(()) } else { Err(TooManyCells { cells, limit }) }
}

/// Texts numbered in order of arrival, each in the first wording seen for its key.
#[derive(Debug, Clone, Default)]
struct Names {
    texts: Vec<Text>,
    numbers: HashMap<String, u32>,
}

impl Names {
    fn intern(&mut self, key: String, text: &Text) -> u32 {
        *self.numbers.entry(key).or_insert_with(|| {
            self.texts.push(text.clone());
            self.texts.len() as u32 - 1
        })
    }
}

/// A question, and the votes on it about one thing.
pub(super) type Cell = (QuestionId, Tally);

/// A sparse table of yes and no votes, with a row per thing and a column per question.
#[derive(Debug, Clone, Default)]
pub struct Knowledge {
    things: Names,
    questions: Names,
    /// For each thing, its cells that hold a vote, sorted by question.
    rows: Vec<Vec<Cell>>,
    cells: usize,
    has_table: bool,
}

impl Knowledge {
    /// A table or tree is refused if its answers and the cells already filled exceed this.
    pub const MAX_CELLS: usize = 10_000_000;
    /// The most cells, blank ones included, that [`Self::to_table`] writes.
    pub const MAX_TABLE_CELLS: usize = 100_000_000;

    /// The id of a thing, which is added if it is new.
    pub fn thing(&mut self, name: &Text) -> ThingId {
        let id = ThingId(self.things.intern(thing_key(name), name));
        self.rows.resize_with(self.things.texts.len(), Vec::new);
        id
    }

    /// The id of a question, which is added if it is new.
    pub fn question(&mut self, text: &Text) -> QuestionId {
        QuestionId(self.questions.intern(question_key(text), text))
    }

    /// The id of a known thing, however it is typed.
    pub fn find_thing(&self, name: &str) -> Option<ThingId> {
        self.things.numbers.get(&thing_key(name)).copied().map(ThingId)
    }

    /// The id of a known question, however it is typed.
    pub fn find_question(&self, text: &str) -> Option<QuestionId> {
        self.questions.numbers.get(&question_key(text)).copied().map(QuestionId)
    }

    /// A thing's name, as first given.
    pub fn thing_text(&self, thing: ThingId) -> &Text {
        &self.things.texts[thing.index()]
    }

    /// A question's wording, as first given.
    pub fn question_text(&self, question: QuestionId) -> &Text {
        &self.questions.texts[question.index()]
    }

    /// Every thing, in order of arrival.
    pub fn things(&self) -> impl ExactSizeIterator<Item = ThingId> + use<> {
        (0..self.things.texts.len() as u32).map(ThingId)
    }

    /// Every question, in order of arrival.
    pub fn questions(&self) -> impl ExactSizeIterator<Item = QuestionId> + use<> {
        (0..self.questions.texts.len() as u32).map(QuestionId)
    }

    /// The votes on a question about a thing.
    pub fn tally(&self, thing: ThingId, question: QuestionId) -> Tally {
        self.position(thing, question).map(|at| self.row(thing)[at].1).unwrap_or_default()
    }

    /// What most votes say, unless there are none or they tie.
    pub fn verdict(&self, thing: ThingId, question: QuestionId) -> Option<bool> {
        self.tally(thing, question).verdict()
    }

    /// Adds votes to one cell.
    pub fn add(&mut self, thing: ThingId, question: QuestionId, tally: Tally) {
        match self.position(thing, question) {
            Ok(at) => self.rows[thing.index()][at].1 += tally,
            Err(_) if tally.votes() == 0 => {}
            Err(at) => {
                self.rows[thing.index()].insert(at, (question, tally));
                self.cells += 1;
            }
        }
    }

    /// Adds a vote for each answer in the table.
    pub fn add_table(&mut self, table: &Table) -> Result<(), TooManyCells> {
        let answers: usize = table.rows.iter().map(|row| row.answers().flatten().count()).sum();
        within(Self::MAX_CELLS, self.cells + answers)?;
        self.has_table = true;
        let questions: Vec<_> = table.questions.iter().map(|text| self.question(text)).collect();
        let mut votes = Vec::new();
        for row in &table.rows {
            let answers = questions.iter().zip(row.answers());
            votes.clear();
            votes.extend(answers.filter_map(|(&id, answer)| Some((id, Tally::from(answer?)))));
            self.add_row(&row.thing, &votes);
        }
        Ok(())
    }

    /// Gives each thing in the tree a vote for every question above its leaf.
    pub fn add_paths(&mut self, tree: &Outline) -> Result<(), TooManyCells> {
        within(Self::MAX_CELLS, self.cells.saturating_add(total_depth(tree)))?;
        let mut path: Vec<Cell> = Vec::new();
        for entry in tree.entries() {
            match entry {
                Entry::Question(text) => path.push((self.question(text), true.into())),
                Entry::Thing(name) => {
                    self.add_row(name, &path);
                    // The next entry is the no branch of the lowest question still at yes.
                    while path.pop_if(|(_, vote)| vote.no > 0).is_some() {}
                    if let Some((_, vote)) = path.last_mut() {
                        *vote = false.into();
                    }
                }
            }
        }
        Ok(())
    }

    /// The verdicts, as a table.
    pub fn to_table(&self) -> Result<Table, TooManyCells> {
        let width = self.questions().len();
        within(Self::MAX_TABLE_CELLS, width.saturating_mul(self.things().len()))?;
        let row = |thing| {
            let mut verdicts = vec![None; width];
            for (question, tally) in self.row(thing) {
                verdicts[question.index()] = tally.verdict();
            }
            TableRow::new(self.thing_text(thing).clone(), verdicts)
        };
        let rows = self.things().map(row).collect();
        Ok(Table { questions: self.questions.texts.clone(), rows })
    }

    /// Drops the other things and questions. Earlier ids mean nothing afterwards.
    pub(super) fn retain(
        &mut self,
        keeps_thing: impl Fn(ThingId) -> bool,
        keeps_question: impl Fn(QuestionId) -> bool,
    ) {
        let mut kept = Self { has_table: self.has_table, ..Self::default() };
        let keep = |id| keeps_question(id).then(|| kept.question(self.question_text(id)));
        let questions: Vec<_> = self.questions().map(keep).collect();
        for thing in self.things().filter(|&thing| keeps_thing(thing)) {
            let cells = self.row(thing).iter();
            let votes = cells.filter_map(|&(id, tally)| Some((questions[id.index()]?, tally)));
            kept.add_row(self.thing_text(thing), &Vec::from_iter(votes));
        }
        *self = kept;
    }

    /// The thing's cells that hold a vote, sorted by question.
    pub(super) fn row(&self, thing: ThingId) -> &[Cell] {
        &self.rows[thing.index()]
    }

    /// Where the question is in the thing's row, or else where it belongs.
    pub(super) fn position(&self, thing: ThingId, question: QuestionId) -> Result<usize, usize> {
        let row = self.row(thing);
        match row.get(question.index()) {
            // A full row needs no search.
            Some(&(found, _)) if found == question => Ok(question.index()),
            _ => row.binary_search_by_key(&question, |&(question, _)| question),
        }
    }

    /// Whether a table is among the evidence, and not just paths and rounds.
    pub(super) fn has_table(&self) -> bool {
        self.has_table
    }

    fn add_row(&mut self, name: &Text, votes: &[Cell]) {
        let thing = self.thing(name);
        // New cells are sorted in at once: inserting each would be quadratic in a long row.
        let mut new = Vec::new();
        for &(question, tally) in votes {
            match self.position(thing, question) {
                Ok(at) => self.rows[thing.index()][at].1 += tally,
                Err(_) => new.push((question, tally)),
            }
        }
        let row = &mut self.rows[thing.index()];
        self.cells -= row.len();
        row.append(&mut new);
        row.sort_by_key(|&(question, _)| question);
        row.dedup_by(|repeat, first| {
            let same = repeat.0 == first.0;
            if same {
                first.1 += repeat.1;
            }
            same
        });
        self.cells += row.len();
    }
}

/// The sum of the depths of the leaves.
fn total_depth(tree: &Outline) -> usize {
    let (mut open_branches, mut total) = (vec![0], 0_usize);
    for entry in tree.entries() {
        let depth = open_branches.pop().unwrap_or_default();
        match entry {
            Entry::Question(_) => open_branches.extend([depth + 1; 2]),
            Entry::Thing(_) => total = total.saturating_add(depth),
        }
    }
    total
}

//! A tree's evidence as a sparse matrix of votes, with a row per thing and a column per question.
//!
//! Tables, the paths of a tree and finished rounds all add votes to it. The guesser is fitted to
//! it, and `grow` builds decision trees from it. It is never stored, but made from the tree's
//! events when it is needed. A clone shares all that it does not change, so adding one round to a
//! clone of the deck's knowledge is cheap.

mod conversions;
mod deck_part;
#[cfg(test)]
mod tests;

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use rayon::prelude::*;

pub use self::conversions::TooManyCells;
use super::{
    votes::Votes,
    wording::{question_key, thing_key},
};
use crate::Text;

/// The number of a thing in one [`Knowledge`]. It is not valid in any other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ThingId(u32);

/// The number of a question in one [`Knowledge`]. It is not valid in any other.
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

/// Texts, numbered in the order in which they were added. Texts with the same key, such as "A Seal"
/// and "seal", share a number, and the first wording is the one kept.
#[derive(Debug, Clone, Default)]
struct Names {
    texts: Vec<Text>,
    numbers: HashMap<String, u32>,
}

impl Names {
    fn intern(self: &mut Arc<Self>, key: String, text: &Text) -> u32 {
        self.numbers.get(&key).copied().unwrap_or_else(|| {
            let names = Arc::make_mut(self);
            let number = names.push(text);
            names.numbers.insert(key, number);
            number
        })
    }

    fn push(&mut self, text: &Text) -> u32 {
        self.texts.push(text.clone());
        self.texts.len() as u32 - 1
    }
}

/// A question, and the votes on it about one thing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Cell {
    pub question: QuestionId,
    pub votes: Votes,
}

/// What is known of one thing.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
struct Row {
    /// The cells that hold a vote, sorted by question.
    cells: Vec<Cell>,
    /// The votes that came from rounds and lessons, sorted by question. `cells` includes them.
    round_votes: Vec<Cell>,
    leaves: u32,
    in_table: bool,
    in_deck: bool,
}

/// A sparse table of yes and no votes, with a row per thing and a column per question.
#[derive(Debug, Clone, Default)]
pub struct Knowledge {
    things: Arc<Names>,
    /// Things that share their key with an earlier thing, and so are found only by exact spelling.
    spelt_apart: HashMap<Text, ThingId>,
    questions: Arc<Names>,
    /// For each question, how many passes over the deck covered it. Each packed table is one pass.
    passes: Vec<u32>,
    rows: Vec<Arc<Row>>,
    /// How many cells hold a vote, over all rows.
    cells: usize,
    /// The keys of the things and questions that [`Self::retain`] has dropped.
    dropped: Arc<HashSet<String>>,
}

impl Knowledge {
    /// The id of a thing, which is added if it is new.
    pub fn thing(&mut self, name: &Text) -> ThingId {
        let known = self.spelt_apart.get(name).copied();
        let id = known.unwrap_or_else(|| ThingId(self.things.intern(thing_key(name), name)));
        self.rows.resize_with(self.things.texts.len(), Arc::default);
        id
    }

    /// Like [`Self::thing`], but a new spelling of a known name becomes a separate thing. That
    /// keeps apart the leaves "Turkey" and "turkey", for example.
    pub fn thing_as_spelt(&mut self, name: &Text) -> ThingId {
        if self.find_thing(name).is_some_and(|known| self.thing_text(known) != name) {
            let add = || ThingId(Arc::make_mut(&mut self.things).push(name));
            self.spelt_apart.entry(name.clone()).or_insert_with(add);
        }
        self.thing(name)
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
    pub fn things(&self) -> impl ExactSizeIterator<Item = ThingId> + Clone + use<> {
        (0..self.things.texts.len() as u32).map(ThingId)
    }

    /// What `work` makes of each thing, in order. The things are shared among rayon's threads.
    pub fn map_things<T: Send>(&self, work: impl Fn(ThingId) -> T + Send + Sync) -> Vec<T> {
        (0..self.things.texts.len() as u32).into_par_iter().map(ThingId).map(work).collect()
    }

    /// Every question, in order of arrival.
    pub fn questions(&self) -> impl ExactSizeIterator<Item = QuestionId> + use<> {
        (0..self.questions.texts.len() as u32).map(QuestionId)
    }

    /// The votes on a question about a thing.
    pub fn votes(&self, thing: ThingId, question: QuestionId) -> Votes {
        self.position(thing, question).map(|at| self.row(thing)[at].votes).unwrap_or_default()
    }

    /// The answer that most votes give, or `None` if there are no votes or they tie.
    pub fn verdict(&self, thing: ThingId, question: QuestionId) -> Option<bool> {
        self.votes(thing, question).verdict()
    }

    /// Like [`Self::verdict`], but one of the deck's passes is not enough for it where the others
    /// say that people would split.
    pub fn clear_verdict(&self, thing: ThingId, question: QuestionId) -> Option<bool> {
        self.votes(thing, question).clear_verdict(self.passes_over(thing, question))
    }

    /// Adds votes from rounds to one cell.
    pub fn add(&mut self, thing: ThingId, question: QuestionId, votes: Votes) {
        if votes.count() == 0 {
            return;
        }
        self.cells += usize::from(self.position(thing, question).is_err());
        let row = self.row_mut(thing);
        for cells in [&mut row.cells, &mut row.round_votes] {
            match cells.binary_search_by_key(&question, |cell| cell.question) {
                Ok(at) => cells[at].votes += votes,
                Err(at) => cells.insert(at, Cell { question, votes }),
            }
        }
    }

    /// Keeps only the things and questions that pass these tests. They are renumbered, so earlier
    /// ids are no longer valid.
    pub(super) fn retain(
        &mut self,
        keeps_thing: impl Fn(ThingId) -> bool,
        keeps_question: impl Fn(QuestionId) -> bool,
    ) {
        let mut kept = Self::default();
        let keep = |id| keeps_question(id).then(|| kept.question(self.question_text(id)));
        let questions: Vec<_> = self.questions().map(keep).collect();
        kept.passes.resize(kept.questions().len(), 0);
        for (question, &passes) in questions.iter().zip(&self.passes) {
            if let Some(question) = question {
                kept.passes[question.index()] = passes;
            }
        }
        for thing in self.things().filter(|&thing| keeps_thing(thing)) {
            let renumber =
                |cell: &Cell| Some(Cell { question: questions[cell.question.index()]?, ..*cell });
            let id = kept.thing_as_spelt(self.thing_text(thing));
            let round_votes = self.round_votes(thing).iter().filter_map(renumber).collect();
            *kept.row_mut(id) = Row { cells: Vec::new(), round_votes, ..*self.rows[thing.index()] };
            kept.add_row(id, self.row(thing).iter().filter_map(renumber).collect());
        }
        let things = self.things.numbers.keys().filter(|&it| !kept.things.numbers.contains_key(it));
        let questions = self.questions.numbers.keys();
        let questions = questions.filter(|&it| !kept.questions.numbers.contains_key(it));
        kept.dropped = Arc::new(things.chain(questions).chain(&*self.dropped).cloned().collect());
        *self = kept;
    }

    /// Whether [`Self::retain`] has dropped a thing or question with this text, and its votes.
    pub(super) fn has_dropped(&self, text: &str) -> bool {
        [thing_key(text), question_key(text)].iter().any(|key| self.dropped.contains(key))
    }

    /// Whether `other` has a thing under this id, with the same name and the same votes.
    pub(super) fn has_same_row_as(&self, other: &Self, thing: ThingId) -> bool {
        other.rows.get(thing.index()) == Some(&self.rows[thing.index()])
            && other.thing_text(thing) == self.thing_text(thing)
    }

    /// The thing's cells that hold a vote, sorted by question.
    pub(super) fn row(&self, thing: ThingId) -> &[Cell] {
        &self.rows[thing.index()].cells
    }

    /// How many leaves of the added trees name the thing: one for each person who taught it.
    pub(super) fn leaves(&self, thing: ThingId) -> u32 {
        self.rows[thing.index()].leaves
    }

    /// Whether some table has a row for the thing. If not, it is known only from paths and rounds.
    pub(super) fn is_in_table(&self, thing: ThingId) -> bool {
        self.rows[thing.index()].in_table
    }

    /// Whether the thing is one of the deck's.
    pub(super) fn is_in_deck(&self, thing: ThingId) -> bool {
        self.rows[thing.index()].in_deck
    }

    /// The thing's votes that came from rounds. [`Self::row`] includes them.
    pub(super) fn round_votes(&self, thing: ThingId) -> &[Cell] {
        &self.rows[thing.index()].round_votes
    }

    /// How many passes over the deck covered this question, including any that left a cell blank.
    pub(super) fn passes(&self, question: QuestionId) -> u32 {
        self.passes.get(question.index()).copied().unwrap_or(0)
    }

    /// How many passes over the deck covered this cell: none for a thing from elsewhere.
    pub(super) fn passes_over(&self, thing: ThingId, question: QuestionId) -> u32 {
        if self.is_in_deck(thing) { self.passes(question) } else { 0 }
    }

    fn row_mut(&mut self, thing: ThingId) -> &mut Row {
        Arc::make_mut(&mut self.rows[thing.index()])
    }

    /// Where the cell is in the thing's row, or else where it would go.
    fn position(&self, thing: ThingId, question: QuestionId) -> Result<usize, usize> {
        // Question `q` is at index `q` in a full row, and each missing cell moves it down by at
        // most one. Only that window is searched, which for a full row is a single cell.
        let row = self.row(thing);
        let start = question.index().saturating_sub(self.questions().len() - row.len());
        let window = &row[start..row.len().min(question.index() + 1)];
        let found = window.binary_search_by_key(&question, |cell| cell.question);
        found.map(|at| start + at).map_err(|at| start + at)
    }

    /// Adds votes to a thing's row. They may come in any order, and repeat a question.
    fn add_row(&mut self, thing: ThingId, mut votes: Vec<Cell>) {
        let row = &mut Arc::make_mut(&mut self.rows[thing.index()]).cells;
        if row.is_empty() && votes.is_sorted_by(|one, next| one.question < next.question) {
            self.cells += votes.len();
            *row = votes;
            return;
        }
        votes.retain(|&vote| {
            let known = row.binary_search_by_key(&vote.question, |cell| cell.question);
            known.map(|at| row[at].votes += vote.votes).is_err()
        });
        if votes.is_empty() {
            return;
        }
        // Append the new cells and sort once. Inserting each in its place would take quadratic
        // time.
        self.cells -= row.len();
        row.append(&mut votes);
        row.sort_by_key(|cell| cell.question);
        row.dedup_by(|repeat, first| {
            let same = repeat.question == first.question;
            if same {
                first.votes += repeat.votes;
            }
            same
        });
        self.cells += row.len();
    }
}

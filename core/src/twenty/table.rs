//! A table of one person's answers about many things, as it is stored in the log. `formats` reads
//! tables from files, and `Knowledge` turns their cells into votes.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Text;

/// A row per thing and a column per question.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Table {
    /// The column headings.
    pub questions: Vec<Text>,
    /// The things.
    pub rows: Vec<TableRow>,
}

impl Table {
    /// The first row that does not have `y`, `n` or `-` for each question.
    pub(super) fn malformed_row(&self) -> Option<&TableRow> {
        let is_sound = |answers: &str| {
            answers.len() == self.questions.len() && answers.chars().all(|it| "yn-".contains(it))
        };
        self.rows.iter().find(|row| !is_sound(&row.answers))
    }

    pub(super) fn texts_mut(&mut self) -> impl Iterator<Item = &mut Text> {
        self.questions.iter_mut().chain(self.rows.iter_mut().map(|row| &mut row.thing))
    }
}

/// A thing and its answers.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct TableRow {
    /// The thing's name.
    pub thing: Text,
    /// A letter per question, `y`, `n` or `-` for unknown, which keeps an export readable.
    answers: String,
}

impl TableRow {
    /// A row with an answer per question, `None` where it is unknown.
    pub fn new(thing: Text, answers: impl IntoIterator<Item = Option<bool>>) -> Self {
        let letter = |answer: Option<bool>| answer.map_or('-', |yes| if yes { 'y' } else { 'n' });
        Self { thing, answers: answers.into_iter().map(letter).collect() }
    }

    /// The answers in the order of the table's questions.
    pub fn answers(&self) -> impl Iterator<Item = Option<bool>> {
        self.answers.bytes().map(|letter| match letter {
            b'y' => Some(true),
            b'n' => Some(false),
            _ => None,
        })
    }
}

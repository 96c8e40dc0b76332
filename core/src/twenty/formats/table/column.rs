//! The cells below one heading, and tests for what kind of column they make.
//!
//! Each different text is stored and classified once, since most columns have only a few.

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::cell::Cell;
use crate::twenty::{
    answer::is_open_question,
    formats::words::{bare, ends_in_question_mark, is_among},
};

/// A heading stands over ids if it ends with one of these words, as `_id` and `Product code` do.
const ID_HEADINGS: &str = "id ids uuid guid index idx no nr num number code key row unnamed";
/// A heading stands over pictures, links or remarks if it starts or ends with one of these words.
const REMARK_HEADINGS: &str = "image img picture photo imagen bild url link file filename emoji icon \
                               note notes remark remarks comment comments description source hint \
                               email";
const UNITS: &str = "kg g mg lb lbs oz m cm mm km ft ml mph";
/// Words that open a question which yes and no cannot answer, beyond those of [`is_open_question`].
const OTHER_QUESTION_WORDS: &str =
    "when qué cuál cuántas cuántos dónde quel quelle combien où was wie wo welche";

/// A text that occurs in a column.
pub struct Value {
    pub cell: Cell,
    pub times: usize,
    pub first_line: usize,
}

pub struct Column {
    pub heading: String,
    /// The different texts, in the order of their first rows.
    pub values: IndexMap<Box<str>, Value, RandomState>,
    /// Each row's text, as an index into `values`.
    pub rows: Vec<u32>,
}

impl Column {
    pub fn new(heading: &str) -> Self {
        Self { heading: heading.into(), values: IndexMap::default(), rows: Vec::new() }
    }

    pub fn push(&mut self, text: &str, line: usize) {
        let index = self.values.get_index_of(text).unwrap_or_else(|| {
            let value = Value { cell: Cell::of(text), times: 0, first_line: line };
            self.values.insert_full(text.into(), value).0
        });
        self.values[index].times += 1;
        self.rows.push(index as u32);
    }

    pub fn text(&self, row: usize) -> &str {
        self.values.get_index(self.rows[row] as usize).map_or("", |(text, _)| text)
    }

    /// How many rows have such a cell.
    pub fn count(&self, test: impl Fn(Cell) -> bool) -> usize {
        self.values.values().filter(|value| test(value.cell)).map(|value| value.times).sum()
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.count(|it| it == cell) > 0
    }

    /// The different texts that say something.
    pub fn filled(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.values
            .iter()
            .map(|(text, value)| (&**text, value))
            .filter(|(_, it)| !it.cell.is_blank())
    }

    pub fn is_headed(&self, headings: &str) -> bool {
        is_among(&bare(&self.heading), headings)
    }

    /// Whether the heading is a question that yes and no can answer.
    pub fn asks_yes_or_no(&self) -> bool {
        let Some((opening, _)) = self.heading.split_once(' ') else { return false };
        ends_in_question_mark(&self.heading)
            && !is_open_question(&self.heading)
            && !is_among(&bare(opening), OTHER_QUESTION_WORDS)
            && !self.heading.contains(" or ")
    }

    /// The words of the heading, in lower case.
    fn heading_words(&self) -> Vec<String> {
        let spaced = self.heading.replace("Id", " id").replace("ID", " id").to_lowercase();
        let words = spaced.split(|letter: char| !letter.is_alphabetic());
        words.filter(|it| !it.is_empty()).map(String::from).collect()
    }

    /// Whether it is headed like ids, or every cell has a digit, as codes, numbers and dates do.
    pub fn holds_ids(&self) -> bool {
        self.heading_words().last().is_some_and(|word| is_among(word, ID_HEADINGS))
            || self.filled().all(|(text, _)| text.contains(char::is_numeric))
    }

    /// Whether it has a different id in every row, under no question or a heading such as `id`.
    pub fn numbers_the_rows(&self) -> bool {
        self.filled().count() == self.rows.len()
            && (self.is_headed(ID_HEADINGS) || bare(&self.heading).is_empty())
    }

    /// Whether it has fractions under a heading with a unit. 0.9 under `weight (kg)` is not a yes.
    pub fn holds_measurements(&self) -> bool {
        // In "over 1 kg" and "starts with m" the unit is part of a question.
        let unit = match Vec::from_iter(self.heading.trim_end_matches([')', ']']).split(' '))[..] {
            [.., last] if last.contains(['(', '[', '_']) => last.rsplit(['(', '[', '_']).next(),
            [_, unit] | [.., "in", unit] => Some(unit),
            _ => None,
        };
        unit.is_some_and(|unit| is_among(unit, UNITS))
            && self.count(|cell| matches!(cell, Cell::Number(it) if it.fract() != 0.0)) > 0
    }

    /// Whether its heading or its cells are those of pictures, addresses or remarks.
    pub fn holds_remarks(&self) -> bool {
        let words = self.heading_words();
        let mut ends = words.first().into_iter().chain(words.last());
        let is_named = ends.any(|word| is_among(word, REMARK_HEADINGS));
        let is_address = |text: &str| {
            let extension =
                text.rsplit_once('.').map(|(_, it)| it.to_lowercase()).unwrap_or_default();
            text.contains("://")
                || text.contains('@') && text.contains('.')
                || is_among(&extension, "png jpg jpeg gif svg webp bmp mp3 wav")
        };
        (is_named && !self.asks_yes_or_no())
            || self.filled().next().is_some_and(|(text, _)| is_address(text))
    }
}

//! The cells below one heading, and the signs of what they are.

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::cell::Cell;
use crate::twenty::{
    answer::is_open_question,
    formats::words::{bare, ends_in_question_mark, is_among},
};

const ID_HEADINGS: &str = "id uuid index idx no nr num number code key row unnamed0";
/// A heading names something beside the game if it starts or ends with one of these.
const REMARK_HEADINGS: &str = "image img picture photo imagen bild url link file filename emoji icon \
                               note notes remark remarks comment comments description source hint";
const UNITS: &str = "kg g mg lb lbs oz m cm mm km ft ml mph";
/// Words that open a question with many answers, beside those that a lesson may not start with.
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

    pub fn asks_yes_or_no(&self) -> bool {
        self.heading.contains(' ') && is_yes_or_no_question(&self.heading)
    }

    /// Whether it numbers the rows, or has a different code such as `c07` in each.
    pub fn holds_ids(&self) -> bool {
        let is_code = |(text, value): (&str, &Value)| {
            value.cell == Cell::Text
                && text.ends_with(|last: char| last.is_ascii_digit())
                && !text.contains(' ')
        };
        let numbers: Option<Vec<u64>> = self.filled().map(|(text, _)| text.parse().ok()).collect();
        let counts_up = self.rows.len() > 2 && numbers.is_some_and(|numbers| numbers.is_sorted());
        let is_named =
            self.is_headed(ID_HEADINGS) || bare(&self.heading).is_empty() && !self.has(Cell::Text);
        self.filled().count() == self.rows.len()
            && (is_named || counts_up || self.filled().all(is_code))
    }

    /// Whether its heading ends with a unit and it has fractions, which are then no grades.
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

    /// Whether its heading or its cells are those of pictures, links or remarks.
    pub fn holds_remarks(&self) -> bool {
        let heading = self.heading.to_lowercase();
        let mut words = heading.split(|letter: char| !letter.is_alphabetic());
        let is_named = [words.next(), words.next_back()]
            .into_iter()
            .flatten()
            .any(|word| is_among(word, REMARK_HEADINGS));
        let is_address = |text: &str| {
            let extension =
                text.rsplit_once('.').map(|(_, it)| it.to_lowercase()).unwrap_or_default();
            text.contains("://") || is_among(&extension, "png jpg jpeg gif svg webp bmp mp3 wav")
        };
        (is_named && !self.asks_yes_or_no())
            || self.filled().next().is_some_and(|(text, _)| is_address(text))
    }
}

pub fn is_yes_or_no_question(text: &str) -> bool {
    let opening = text.split(' ').next().unwrap_or(text);
    ends_in_question_mark(text)
        && !is_open_question(text)
        && !is_among(&bare(opening), OTHER_QUESTION_WORDS)
        && !text.contains(" or ")
}

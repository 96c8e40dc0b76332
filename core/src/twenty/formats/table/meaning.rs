//! Judges what a column holds, and what the table as a whole means by its marks and numbers.

use indexmap::IndexMap;

use super::{cell::Cell, column::Column};
use crate::{
    FileError,
    file_error::quoted,
    twenty::formats::{
        limits::MAX_QUESTIONS,
        words::{folded, recurs},
    },
};

const MAX_CATEGORIES: usize = 24;
/// More different numbers than this are a measurement.
const MAX_NUMBERS: usize = 10;
const MAX_CATEGORY_CHARS: usize = 32;
/// A table with this many yeses and not one no has marked only its yeses. With fewer, it may just
/// be unfinished.
const MIN_LONE_YESES: usize = 10;

pub enum Meaning<'a> {
    Answers,
    /// Each category as it was first written, by its folded form.
    Categories(IndexMap<String, &'a str>),
    /// Ids, pictures, remarks or measurements, which are skipped.
    Other,
}

impl<'a> Meaning<'a> {
    /// Fails on a column of answers with a typo in it.
    pub fn of(column: &'a Column) -> Result<Self, FileError> {
        let Some(stray) = not_an_answer(column) else { return Ok(Self::Answers) };
        if column.holds_remarks() {
            return Ok(Self::Other);
        }
        if column.asks_yes_or_no() || is_mostly_answers(column) {
            return Err(stray);
        }
        let most = if column.has(Cell::Text) { MAX_CATEGORIES } else { MAX_NUMBERS };
        let (categories, uses) = categories(column, most);
        let is_short =
            |it: &&str| it.chars().count() <= MAX_CATEGORY_CHARS && it.split(' ').count() <= 4;
        let is_date =
            |it: &str| it.starts_with(char::is_numeric) && it.matches(['-', '/', '.']).count() > 1;
        let are_categories = (2..=most).contains(&categories.len())
            && recurs(categories.len(), uses)
            && categories.values().all(|it| is_short(it) && !is_date(it))
            && !column.heading.is_empty();
        Ok(if are_categories { Self::Categories(categories) } else { Self::Other })
    }

    /// For a column that the user has said holds categories.
    pub fn categories(column: &'a Column) -> Self {
        Self::Categories(categories(column, MAX_QUESTIONS).0)
    }
}

/// The refusal of the first cell that is no answer, if there is one.
fn not_an_answer(column: &Column) -> Option<FileError> {
    let (text, stray) = column.filled().find(|(_, value)| !value.cell.answers())?;
    let cell = format!("{} under {}", quoted(text), quoted(&column.heading));
    let cause = format!("{cell} is not an answer; write yes or no, 1 or 0, or leave it empty");
    Some(FileError::at(stray.first_line, cause))
}

/// Whether the cells that are not answers are rare enough to be typos.
fn is_mostly_answers(column: &Column) -> bool {
    let says =
        |yes| column.has(Cell::Answer(yes)) || column.has(Cell::Number(u8::from(yes).into()));
    let has_both_initials = column.has(Cell::Initial(true)) && column.has(Cell::Initial(false));
    let answers =
        column.count(|it| it.answers() && (has_both_initials || !matches!(it, Cell::Initial(_))));
    let strays = column.count(|cell| !cell.is_blank()) - answers;
    let most_typos = match column.has(Cell::Text) {
        // "no, short, long" are three kinds of tail, but beside a yes and a no any word is a typo.
        true if says(true) && says(false) => answers,
        true => answers / 4,
        // Legs and horns are counted from 0 too, so only a rare number is a typo.
        false if answers > column.count(|cell| cell == Cell::Number(0.0)) => answers / 20,
        false => return false,
    };
    strays <= most_typos.max(1).min(answers)
}

/// Refuses a table whose columns nearly all hold other numbers than answers. They are ratings, on
/// a scale that only their owner knows.
pub fn check_not_ratings(meanings: &[(&Column, Meaning)]) -> Result<(), FileError> {
    let is_numbers =
        |it: &&Column| it.count(|cell| matches!(cell, Cell::Number(_))) == it.rows.len();
    let columns = meanings.iter().map(|it| it.0).filter(|it| !it.numbers_the_rows());
    let ratings = Vec::from_iter(columns.clone().filter(is_numbers).filter_map(not_an_answer));
    let are_ratings = ratings.len() > 2 && 4 * ratings.len() > 3 * columns.count();
    if are_ratings { Err(ratings[0].clone()) } else { Ok(()) }
}

/// The categories in one cell, such as `forest; river`.
pub fn categories_in(text: &str, cell: Cell) -> impl Iterator<Item = &str> {
    let is_list = cell == Cell::Text;
    text.split(move |mark| is_list && ",;|".contains(mark))
        .map(str::trim)
        .filter(|it| !it.is_empty())
}

/// A column's categories and how often they are used in all. It stops at one more than `most`.
fn categories(column: &Column, most: usize) -> (IndexMap<String, &str>, usize) {
    let mut found = IndexMap::new();
    let mut uses = 0;
    for (text, value) in column.filled() {
        for category in categories_in(text, value.cell) {
            if found.len() <= most {
                found.entry(folded(category)).or_insert(category);
                uses += value.times;
            }
        }
    }
    (found, uses)
}

/// What marks, numbers and empty cells mean, which the columns of answers show only together.
pub struct Conventions {
    has_ticks: bool,
    /// Nothing in the table says no, so its empty cells do.
    marks_only_yes: bool,
    /// Numbers run from -1 to 1, and not from 0.
    pub is_signed: bool,
}

impl Conventions {
    pub fn of(columns: &[&Column], is_export: bool) -> Result<Self, FileError> {
        let count =
            |test: &dyn Fn(Cell) -> bool| columns.iter().map(|it| it.count(test)).sum::<usize>();
        let refuse_any = |test: &dyn Fn(&Column, Cell) -> bool, cause| {
            let found = columns.iter().flat_map(|it| it.filled().filter(|v| test(it, v.1.cell)));
            let line = found.map(|(_, value)| value.first_line).min();
            line.map_or(Ok(()), |line| Err(FileError::at(line, cause)))
        };
        let is_negative = |cell| matches!(cell, Cell::Number(grade) if grade < 0.0);
        // Most answers in a table are no. If zeros far outnumber -1, then -1 may mean unknown.
        if 4 * count(&is_negative) < count(&|cell| cell == Cell::Number(0.0)) {
            let cause = "among so many zeros, -1 may mean no or unknown; write 0 for no, and leave unknown empty";
            refuse_any(&|_, cell| is_negative(cell), cause)?;
        }
        let has_ticks = count(&|cell| cell == Cell::Tick) > 0;
        if !has_ticks {
            let is_yes =
                |it| matches!(it, Cell::Answer(true) | Cell::Initial(true) | Cell::Number(1.0));
            let cause = "beside another way to say yes, x may mean yes or no; write yes or no";
            refuse_any(&|column, cell| cell == Cell::Cross && column.count(is_yes) > 0, cause)?;
        }
        let mut conventions =
            Self { has_ticks, marks_only_yes: false, is_signed: count(&is_negative) > 0 };
        let says = |yes| count(&|cell| conventions.answer(cell, false) == Some(yes));
        let has_marks = count(&|cell| matches!(cell, Cell::Tick | Cell::Cross)) > 0;
        conventions.marks_only_yes =
            !is_export && says(false) == 0 && (has_marks || says(true) >= MIN_LONE_YESES);
        Ok(conventions)
    }

    /// Whether an empty cell or a dash in `column` means no.
    pub fn blank_is_no(&self, column: &Column) -> bool {
        let is_mark = |cell| cell == if self.has_ticks { Cell::Tick } else { Cell::Cross };
        let marks = column.count(is_mark);
        self.marks_only_yes || (marks > 0 && marks == column.count(|cell| !cell.is_blank()))
    }

    pub fn answer(&self, cell: Cell, blank_is_no: bool) -> Option<bool> {
        let middle = if self.is_signed { 0.0 } else { 0.5 };
        match cell {
            Cell::Answer(yes) | Cell::Initial(yes) => Some(yes),
            Cell::Tick => Some(true),
            Cell::Cross => Some(!self.has_ticks),
            Cell::Number(grade) => (grade != middle).then_some(grade > middle),
            Cell::Empty => blank_is_no.then_some(false),
            Cell::Unknown | Cell::Text => None,
        }
    }
}

//! What a column holds, and what the table as a whole means by its marks and numbers.

use indexmap::IndexMap;

use super::{cell::Cell, column::Column};
use crate::twenty::formats::{
    error::{Cause, ParseError},
    words::folded,
};

const MAX_CATEGORIES: usize = 24;
/// More different numbers than this are a measurement.
const MAX_NUMBERS: usize = 10;
const MAX_CATEGORY_CHARS: usize = 32;
/// With fewer, a table that never says no may just have been left unfinished.
const MIN_LONE_YESES: usize = 10;

pub enum Meaning<'a> {
    Answers,
    /// Each category as it was first written, by its folded form.
    Categories(IndexMap<String, &'a str>),
    Other,
}

impl<'a> Meaning<'a> {
    /// Fails on a column of answers with a typo in it.
    pub fn of(column: &'a Column) -> Result<Self, ParseError> {
        let Some((text, stray)) = column.filled().find(|(_, value)| !value.cell.answers()) else {
            return Ok(Self::Answers);
        };
        if !column.holds_remarks() && (column.asks_yes_or_no() || is_mostly_answers(column)) {
            let cause =
                Cause::NotAnAnswer { cell: text.into(), question: (*column.heading).into() };
            return Err(cause.at(stray.first_line));
        }
        Ok(categories(column).map_or(Self::Other, Self::Categories))
    }
}

fn is_mostly_answers(column: &Column) -> bool {
    let typed = column.count(|cell| cell == Cell::Text);
    if typed == 0 {
        // Legs and horns are counted from 0 too, so only a rare number is a slip.
        let strays = column.count(|cell| matches!(cell, Cell::Number(_)) && !cell.answers());
        let answers = column.count(Cell::answers);
        let has_yes = column.count(|cell| cell.answers() && cell != Cell::Number(0.0)) > 0;
        return has_yes && strays <= answers && strays <= (answers / 20).max(1);
    }
    let has_both = column.has(Cell::Initial(true)) && column.has(Cell::Initial(false));
    let answers =
        column.count(|cell| cell.answers() && (has_both || !matches!(cell, Cell::Initial(_))));
    let says = |yes| {
        column.count(|cell| {
            cell == Cell::Answer(yes) || cell == Cell::Number(f64::from(u8::from(yes)))
        }) > 0
    };
    let strays = column.count(|cell| !cell.is_blank()) - answers;
    // "no, short, long" are three kinds of tail, but beside a yes and a no any word is a slip.
    strays <= answers && (strays <= (answers / 4).max(1) || (says(true) && says(false)))
}

/// The categories in one cell, such as `forest; river`.
pub fn categories_in(text: &str, cell: Cell) -> impl Iterator<Item = &str> {
    let is_list = cell == Cell::Text;
    text.split(move |mark| is_list && ",;|".contains(mark))
        .map(str::trim)
        .filter(|it| !it.is_empty())
}

fn categories(column: &Column) -> Option<IndexMap<String, &str>> {
    if column.holds_remarks() || column.holds_ids() {
        return None;
    }
    let are_numbers = column.count(|cell| cell == Cell::Text) == 0;
    let mut found = IndexMap::new();
    let mut uses = 0;
    for (text, value) in column.filled() {
        for category in categories_in(text, value.cell) {
            found.entry(folded(category)).or_insert(category);
            uses += value.times;
            let is_short =
                category.chars().count() <= MAX_CATEGORY_CHARS && category.split(' ').count() <= 4;
            if !is_short || found.len() > if are_numbers { MAX_NUMBERS } else { MAX_CATEGORIES } {
                return None;
            }
        }
    }
    // Categories recur, though a table of a few rows has no room for that.
    let recur = 4 * found.len() <= 3 * uses || (column.rows.len() <= 6 && !are_numbers);
    (found.len() > 1 && recur).then_some(found)
}

/// What the columns of answers show together.
pub struct Conventions {
    has_ticks: bool,
    /// Nothing in the table says no, so only what is so has been marked.
    marks_only_yes: bool,
    /// Numbers run from -1 to 1, and not from 0.
    pub is_signed: bool,
}

impl Conventions {
    pub fn of(columns: &[&Column], is_export: bool) -> Result<Self, ParseError> {
        let count = |test: fn(Cell) -> bool| columns.iter().map(|it| it.count(test)).sum::<usize>();
        let first = |test: &dyn Fn(&Column, Cell) -> bool| {
            let lines =
                columns.iter().flat_map(|it| it.filled().filter(|(_, value)| test(it, value.cell)));
            lines.map(|(_, value)| value.first_line).min()
        };
        let is_negative = |cell| matches!(cell, Cell::Number(grade) if grade < 0.0);
        // Most things are no, so a rare -1 among many zeros may well stand for unknown.
        if let Some(line) = first(&|_, cell| is_negative(cell))
            && 4 * count(is_negative) < count(|cell| cell == Cell::Number(0.0))
        {
            return Err(Cause::UnclearMinus.at(line));
        }
        let has_ticks = count(|cell| cell == Cell::Tick) > 0;
        let has_other_yes = |column: &Column| {
            column.count(|cell| {
                matches!(cell, Cell::Answer(true) | Cell::Initial(true) | Cell::Number(1.0))
            }) > 0
        };
        if let Some(line) =
            first(&|column, cell| cell == Cell::Cross && !has_ticks && has_other_yes(column))
        {
            return Err(Cause::UnclearCross.at(line));
        }
        let mut conventions =
            Self { has_ticks, marks_only_yes: false, is_signed: count(is_negative) > 0 };
        let says = |yes| {
            columns
                .iter()
                .map(|it| it.count(|cell| conventions.answer(cell, false) == Some(yes)))
                .sum::<usize>()
        };
        let has_marks = count(|cell| matches!(cell, Cell::Tick | Cell::Cross)) > 0;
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
            Cell::Empty | Cell::Dash => blank_is_no.then_some(false),
            Cell::Unknown | Cell::Text => None,
        }
    }
}

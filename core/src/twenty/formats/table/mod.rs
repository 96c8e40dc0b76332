//! Tables, with a row per thing and a column per question.
//!
//! The cells are gathered by column. One column is chosen for the things' names. Each other column
//! is judged as a whole: it holds answers, a few categories, or nothing that a game can ask about.

mod cell;
mod column;
mod grid;
mod meaning;
mod names;
mod sheet;

use foldhash::HashSet;
use itertools::Itertools;

use super::{limits::check_table, options::ReadOptions, words::folded};
use crate::{
    FileError, Text, counted,
    file_error::quoted,
    spreadsheet::{Row, unguarded},
    twenty::{Table, TableRow},
};
use cell::Cell;
use column::Column;
use grid::{Grid, no_question};
use meaning::{Conventions, Meaning, categories_in, check_not_ratings};
pub(super) use sheet::{Sheet, THING_HEADING, looks_like_one, starts_like_export};

/// What may end a line inside a cell.
const LINE_BREAKS: [char; 5] = ['\n', '\u{B}', '\u{85}', '\u{2028}', '\u{2029}'];

/// A question, and its answer for each of the different values in its column.
struct Question<'a> {
    text: String,
    column: &'a Column,
    answers: Vec<Option<bool>>,
}

pub fn read(
    headings: &Row,
    rows: impl Iterator<Item = Row>,
    options: &ReadOptions,
) -> Result<(Table, Vec<String>), FileError> {
    let refuse = |cause| FileError::at(headings.line, cause);
    let grid = Grid::new(headings, rows)?;
    let is_export = grid.is_export() && !options.name_a_column();
    if !is_export && (grid.lacks_headings() || grid.columns.len() == 1) {
        return Err(refuse(sheet::NO_HEADINGS));
    } else if !is_export && grid.has_row_per_answer() {
        return Err(refuse("each row is one answer; a table has one row for each thing"));
    }
    let used = grid.headings();
    let (chosen, is_transposed) = match (&options.names, &options.questions) {
        (Some(_), Some(_)) => return Err(refuse("the rows are either things or questions")),
        (Some(names), None) => (used.column_called(names)?, false),
        (None, Some(questions)) => (used.column_called(questions)?, true),
        (None, None) if is_export => (0, false),
        (None, None) => names::column(&grid).map(|it| (it, names::are_questions(&grid, it)))?,
    };
    let (grid, things, whence) = match is_transposed {
        true => (grid.transposed(chosen), 0, "a row per question".into()),
        false => (grid, chosen, format!("their names in column {}", quoted(&used.name_of(chosen)))),
    };
    let meanings = meanings(&grid, things, is_export, options)?;
    let mut notes =
        vec![format!("a table of {}, with {whence}", counted(grid.lines.len(), "thing"))];
    notes.extend(grid.totals.map(|line| format!("skipped the totals on line {line}")));
    let questions = questions(&meanings, is_export, &mut notes)?;
    // Only the export of a tree with one thing has no questions.
    if questions.is_empty() && !(is_export && grid.lines.len() == 1) {
        let cause = "no column holds answers, such as yes and no, or values that recur";
        let others = (0..grid.columns.len()).filter(|&it| it != things).collect_vec();
        return Err(grid.offer(refuse(cause), "categories", &others));
    }
    let row = |(row, &line): (usize, &usize)| {
        let thing = Some(grid.columns[things].text(row)).filter(|it| !it.is_empty());
        let thing =
            thing.ok_or_else(|| FileError::at(line, "the row has answers, but no thing"))?;
        let answers = questions.iter().map(|it| it.answers[it.column.rows[row] as usize]);
        Ok(TableRow::new(text_of(thing, line)?, answers))
    };
    let rows = grid.lines.iter().enumerate().map(row).collect::<Result<_, FileError>>()?;
    let questions = questions.iter().map(|it| text_of(&it.text, headings.line));
    Ok((Table { questions: questions.collect::<Result<_, _>>()?, rows }, notes))
}

/// What each column holds, apart from the things' own and those that are not in use.
fn meanings<'a>(
    grid: &'a Grid,
    things: usize,
    is_export: bool,
    options: &ReadOptions,
) -> Result<Vec<(&'a Column, Meaning<'a>)>, FileError> {
    let chosen = options.categories.iter().map(|name| grid.headings().column_called(name));
    let chosen: Vec<_> = chosen.collect::<Result<_, _>>()?;
    let mut meanings = Vec::new();
    let mut questions = 0;
    for (index, column) in grid.columns.iter().enumerate().filter(|&(index, _)| index != things) {
        let first = column.filled().next();
        // In a table of two rows, the ids 0 and 1 would pass for answers.
        let is_ids = (index < things || column.is_headed("id")) && column.numbers_the_rows();
        let meaning = match first {
            _ if chosen.contains(&index) => Meaning::categories(column),
            None if column.heading.is_empty() => continue,
            _ if is_export => Meaning::Answers,
            None if column.holds_remarks() => Meaning::Other,
            _ if is_ids || column.holds_measurements() || grid.holds_senders(column) => {
                Meaning::Other
            }
            _ => Meaning::of(column).map_err(|error| match column.asks_yes_or_no() {
                true => error,
                false => grid.offer(error, "categories", &[index]),
            })?,
        };
        questions += match (&meaning, first) {
            (Meaning::Answers, Some((text, value))) if column.heading.is_empty() => {
                return Err(no_question(index, text, value.first_line));
            }
            (Meaning::Answers, _) => 1,
            (Meaning::Categories(categories), _) => categories.len(),
            (Meaning::Other, _) => 0,
        };
        check_table(grid.lines.len(), questions, grid.headings_line)?;
        meanings.push((column, meaning));
    }
    if chosen.is_empty() {
        check_not_ratings(&meanings)?;
    }
    Ok(meanings)
}

fn questions<'a>(
    meanings: &[(&'a Column, Meaning)],
    is_export: bool,
    notes: &mut Vec<String>,
) -> Result<Vec<Question<'a>>, FileError> {
    let columns = |test: fn(&Meaning) -> bool| {
        Vec::from_iter(meanings.iter().filter(|it| test(&it.1)).map(|it| it.0))
    };
    let answered = columns(|it| matches!(it, Meaning::Answers));
    let conventions = Conventions::of(&answered, is_export)?;
    let categorised = columns(|it| matches!(it, Meaning::Categories(_)));
    notes.extend(note("asked about each value in", &categorised));
    notes.extend(note("skipped", &columns(|it| matches!(it, Meaning::Other))));
    if answered.iter().any(|it| conventions.blank_is_no(it) && it.has(Cell::Empty)) {
        notes.push("took empty cells for no".into());
    }
    if conventions.is_signed && answered.iter().any(|it| it.has(Cell::Number(0.0))) {
        notes.push("took 1 for yes, -1 for no and 0 for unknown".into());
    }

    let mut questions = Vec::new();
    for &(column, ref meaning) in meanings {
        if let Meaning::Answers = meaning {
            let blank_is_no = conventions.blank_is_no(column);
            let answers = column.values.values().map(|it| conventions.answer(it.cell, blank_is_no));
            let text = column.heading.clone();
            questions.push(Question { text, column, answers: answers.collect() });
        } else if let Meaning::Categories(categories) = meaning {
            let heading = column.heading.trim_end_matches(['?', ':', ' ']);
            let lists = Vec::from_iter(column.values.iter().map(|(text, value)| {
                let listed = categories_in(text, value.cell).map(folded);
                (!value.cell.is_blank()).then(|| HashSet::from_iter(listed))
            }));
            questions.extend(categories.iter().map(|(key, category)| Question {
                text: format!("{heading}: {}?", category.trim_end_matches('?')),
                column,
                answers: lists.iter().map(|list| Some(list.as_ref()?.contains(key))).collect(),
            }));
        }
    }
    Ok(questions)
}

/// Says what was done with some columns, if there are any.
fn note(done: &str, columns: &[&Column]) -> Option<String> {
    const MAX_NAMED: usize = 20;
    let named = columns.iter().take(MAX_NAMED).map(|it| quoted(&it.heading)).join(", ");
    let more = if columns.len() > MAX_NAMED { " and more" } else { "" };
    let plural = if columns.len() > 1 { "s" } else { "" };
    (!columns.is_empty()).then(|| format!("{done} the column{plural} {named}{more}"))
}

fn text_of(cell: &str, line: usize) -> Result<Text, FileError> {
    let text = unguarded(cell).split(LINE_BREAKS).map(str::trim).join(" ");
    Text::new(&text).map_err(|bad| FileError::at(line, bad))
}

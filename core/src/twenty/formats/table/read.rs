//! Reads a table: finds its names, turns its other columns into questions, and notes what it did.

use super::{
    cell::Cell,
    column::Column,
    grid::{Grid, no_question},
    meaning::{Conventions, Meaning, categories_in, check_not_ratings},
    names,
    sheet::NO_HEADINGS,
};
use crate::{
    FileError, Text, counted,
    file_error::quoted,
    spreadsheet::{Row, unguarded},
    twenty::{
        Table, TableRow,
        formats::{limits::check_table, options::ReadOptions, words::folded},
    },
};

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
        return Err(refuse(NO_HEADINGS));
    } else if !is_export && grid.has_row_per_answer() {
        return Err(refuse("each row is one answer; a table has one row for each thing"));
    }
    let used = Row::new(headings.line, headings.cells().take(grid.columns.len()));
    let (chosen, is_transposed) = match (&options.names, &options.questions) {
        (Some(_), Some(_)) => return Err(refuse("the rows are either things or questions")),
        (Some(names), None) => (used.column_called(names)?, false),
        (None, Some(questions)) => (used.column_called(questions)?, true),
        (None, None) if is_export => (0, false),
        (None, None) => {
            names::column(&grid, &used).map(|it| (it, names::are_questions(&grid, it)))?
        }
    };
    let (grid, things, whence) = match is_transposed {
        true => (grid.transposed(chosen, headings.line), 0, "a row per question".into()),
        false => (grid, chosen, format!("their names in column {}", quoted(&used.name_of(chosen)))),
    };
    let headings = Row::new(headings.line, grid.columns.iter().map(|it| &it.heading));
    let meanings = meanings(&grid, &headings, things, is_export, options)?;
    let mut notes =
        vec![format!("a table of {}, with {whence}", counted(grid.lines.len(), "thing"))];
    notes.extend(grid.total_lines.first().map(|line| format!("skipped the totals on line {line}")));
    let questions = questions(&meanings, is_export, &mut notes)?;
    // Only the export of a tree with one thing has no questions.
    if questions.is_empty() && !(is_export && grid.lines.len() == 1) {
        let cause = "no column holds answers, such as yes and no, or values that recur";
        let others = (0..grid.columns.len()).filter(|&it| it != things);
        return Err(others.fold(refuse(cause), |error, it| offer_categories(error, &headings, it)));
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
    headings: &Row,
    things: usize,
    is_export: bool,
    options: &ReadOptions,
) -> Result<Vec<(&'a Column, Meaning<'a>)>, FileError> {
    let chosen = options.categories.iter().map(|name| headings.column_called(name));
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
                false => offer_categories(error, headings, index),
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
        check_table(grid.lines.len(), questions, headings.line)?;
        meanings.push((column, meaning));
    }
    if chosen.is_empty() {
        check_not_ratings(&meanings)?;
    }
    Ok(meanings)
}

fn offer_categories(error: FileError, headings: &Row, column: usize) -> FileError {
    let name = headings.name_of(column);
    error.or("categories", &name, &format!("Ask about each value of {}", quoted(&name)))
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
            let first = questions.len();
            let unlisted = Vec::from_iter(
                column.values.values().map(|it| (!it.cell.is_blank()).then_some(false)),
            );
            questions.extend(categories.values().map(|category| Question {
                text: format!("{heading}: {}?", category.trim_end_matches('?')),
                column,
                answers: unlisted.clone(),
            }));
            for (index, (text, value)) in column.values.iter().enumerate() {
                let listed = categories_in(text, value.cell)
                    .filter_map(|it| categories.get_index_of(&folded(it)));
                listed.for_each(|category| questions[first + category].answers[index] = Some(true));
            }
        }
    }
    Ok(questions)
}

/// Says what was done with some columns, if there are any.
fn note(done: &str, columns: &[&Column]) -> Option<String> {
    const MAX_NAMED: usize = 20;
    let named =
        Vec::from_iter(columns.iter().take(MAX_NAMED).map(|it| quoted(&it.heading))).join(", ");
    match columns.len() {
        0 => None,
        1 => Some(format!("{done} the column {named}")),
        2..=MAX_NAMED => Some(format!("{done} the columns {named}")),
        all => Some(format!("{done} the columns {named} and {} more", all - MAX_NAMED)),
    }
}

fn text_of(cell: &str, line: usize) -> Result<Text, FileError> {
    let pieces = Vec::from_iter(unguarded(cell).split(LINE_BREAKS).map(str::trim));
    Text::new(&pieces.join(" ")).map_err(|bad| FileError::at(line, bad))
}

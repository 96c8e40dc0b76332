//! Tables, with a row per thing and a column per question.

use super::{
    MAX_FILE_BYTES,
    error::{Cause, ParseError, WriteError},
    lines::ends_in_question_mark,
    sheet::{self, Cell, Row, SAMPLE_ROWS, THING_HEADING},
};
use crate::{
    Text, csv_cell,
    spreadsheet::unguarded,
    twenty::{Table, TableRow},
};

/// The most cells, things times questions, in a table that is read.
pub const MAX_TABLE_CELLS: usize = 10_000_000;
const MAX_QUESTIONS: usize = 20_000;
const MAX_THINGS: usize = 100_000;
/// What may end a line inside a cell.
const LINE_BREAKS: [char; 5] = ['\n', '\u{B}', '\u{85}', '\u{2028}', '\u{2029}'];

/// Where the things and the questions stand.
struct Columns {
    thing: usize,
    /// A column before the things that only counts the rows.
    numbering: Option<usize>,
    /// For each column up to the last question, its question if it has one.
    questions: Vec<Option<Text>>,
}

pub(super) fn read(text: &str) -> Result<Table, ParseError> {
    if sheet::has_too_many_cells(text) {
        return Err(Cause::TableTooLarge(MAX_TABLE_CELLS, "cells").at(1));
    }
    let mut rows = sheet::rows(text);
    let mut sample: Vec<_> = rows.by_ref().take(SAMPLE_ROWS).collect();
    let first_line = sample.first().map_or(1, |row| row.line);
    let index = sheet::heading_index(&sample).ok_or(Cause::NoHeadings.at(first_line))?;
    let body = sample.split_off(index + 1);
    let headings = &sample[index];
    let columns = Columns::new(headings, &body)?;

    let questions = columns.questions.iter().flatten().cloned().collect();
    let mut table = Table { questions, rows: Vec::new() };
    // Long sheets repeat their headings, and so do files that were joined.
    let repeats_headings = |row: &Row| row.cells == headings.cells && columns.read(row).is_err();
    for row in body.into_iter().chain(rows).filter(|row| !repeats_headings(row)) {
        table.rows.push(columns.read(&row).map_err(|cause| cause.at(row.line))?);
        check_size(&table)
            .map_err(|(limit, unit)| Cause::TableTooLarge(limit, unit).at(row.line))?;
    }
    // Only the export of a tree with one thing has a right to no questions.
    let is_lone_thing = table.rows.len() == 1 && &headings.cells[0] == THING_HEADING;
    if table.rows.is_empty() {
        Err(Cause::NoRows.at(headings.line))
    } else if table.questions.is_empty() && !is_lone_thing {
        Err(Cause::NoHeadings.at(headings.line))
    } else if is_transposed(&table) && &headings.cells[0] != THING_HEADING {
        Err(Cause::Transposed.at(headings.line))
    } else {
        Ok(table)
    }
}

fn is_transposed(table: &Table) -> bool {
    table.rows.iter().all(|row| ends_in_question_mark(&row.thing))
        && !table.questions.iter().any(|heading| ends_in_question_mark(heading))
}

impl Columns {
    fn new(headings: &Row, first_rows: &[Row]) -> Result<Self, ParseError> {
        let (thing, numbering) = thing_column(headings, first_rows);
        let mut columns = Self { thing, numbering, questions: Vec::new() };
        for (column, heading) in headings.filled() {
            if !columns.answers(column) {
                continue;
            }
            if column > MAX_QUESTIONS {
                return Err(Cause::TableTooLarge(MAX_QUESTIONS, "questions").at(headings.line));
            }
            columns.questions.resize(column, None);
            columns
                .questions
                .push(Some(text_of(heading).map_err(|cause| cause.at(headings.line))?));
        }
        Ok(columns)
    }

    fn answers(&self, column: usize) -> bool {
        column != self.thing && Some(column) != self.numbering
    }

    fn read(&self, row: &Row) -> Result<TableRow, Cause> {
        if row.cells.len() < self.questions.len() {
            return Err(Cause::ShortRow { found: row.cells.len(), wanted: self.questions.len() });
        }
        let mut answers = Vec::new();
        for (column, cell) in
            row.cells.iter().enumerate().filter(|&(column, _)| self.answers(column))
        {
            match (self.questions.get(column).and_then(Option::as_deref), Cell::of(cell)) {
                (Some(_), Cell::Answer(yes)) => answers.push(Some(yes)),
                (Some(_), Cell::Unknown) => answers.push(None),
                (Some(question), Cell::Other) => {
                    return Err(Cause::NotAnAnswer {
                        cell: cell.into(),
                        question: question.into(),
                    });
                }
                (None, _) if cell.is_empty() => {}
                (None, _) => return Err(Cause::NoQuestion(column + 1, cell.into())),
            }
        }
        let thing = row.cells.get(self.thing).filter(|cell| !cell.is_empty());
        Ok(TableRow::new(text_of(thing.ok_or(Cause::NoThing(self.thing + 1))?)?, answers))
    }
}

/// The first column in use, unless that holds answers or numbers the rows, and another holds nothing
/// but names. Such a numbering comes second.
fn thing_column(headings: &Row, first_rows: &[Row]) -> (usize, Option<usize>) {
    let starts = first_rows.iter().chain([headings]).filter_map(|row| row.filled().next());
    let first = starts.map(|(column, _)| column).min().unwrap_or(0);
    let names_in = |column| {
        first_rows.iter().map(move |row| row.cells.get(column).map(Cell::of) == Some(Cell::Other))
    };
    let all_names = |column| names_in(column).all(|is_name| is_name);
    if !names_in(first).any(|is_name| is_name) {
        return ((first..headings.cells.len()).find(|&it| all_names(it)).unwrap_or(first), None);
    }
    let is_number = |row: &Row| row.cells.get(first).is_some_and(|it| it.parse::<u32>().is_ok());
    if first_rows.iter().all(is_number) && all_names(first + 1) {
        return (first + 1, Some(first));
    }
    (first, None)
}

/// Fails with the limit that the table passes, and its unit.
fn check_size(table: &Table) -> Result<(), (usize, &'static str)> {
    let (things, questions) = (table.rows.len(), table.questions.len());
    let within = |size, limit, unit| if size <= limit { Ok(()) } else { Err((limit, unit)) };
    within(things, MAX_THINGS, "things")?;
    within(questions, MAX_QUESTIONS, "questions")?;
    within(things * questions, MAX_TABLE_CELLS, "cells")
}

/// Writes a table with 1 for yes and 0 for no, in which no text can run as a formula.
///
/// A table that is too large to be read back is refused.
pub fn write_table(table: &Table) -> Result<String, WriteError> {
    let too_large = |(limit, unit)| WriteError::TableTooLarge(limit, unit);
    check_size(table).map_err(too_large)?;
    let mut file = String::from(THING_HEADING);
    for question in &table.questions {
        file.extend([",", &csv_cell(question)]);
    }
    for row in &table.rows {
        file.extend(["\n", &csv_cell(&row.thing)]);
        file.extend(
            row.answers().map(|answer| answer.map_or(",", |yes| if yes { ",1" } else { ",0" })),
        );
    }
    file.push('\n');
    if file.len() as u64 > MAX_FILE_BYTES {
        return Err(too_large((MAX_FILE_BYTES as usize >> 20, "MB")));
    }
    Ok(file)
}

fn text_of(cell: &str) -> Result<Text, Cause> {
    let text = unguarded(cell);
    Ok(Text::new(&text.split(LINE_BREAKS).map(str::trim).collect::<Vec<_>>().join(" "))?)
}

//! Turns each column of a table into its questions.

use super::{
    cell::Cell,
    column::Column,
    grid::Grid,
    meaning::{Conventions, Meaning, categories_in},
};
use crate::{
    Text,
    spreadsheet::{Row, unguarded},
    twenty::{
        Table, TableRow,
        formats::{
            error::{Cause, ParseError},
            limits::check_table,
            note::Note,
            words::folded,
        },
    },
};

/// What may end a line inside a cell.
const LINE_BREAKS: [char; 5] = ['\n', '\u{B}', '\u{85}', '\u{2028}', '\u{2029}'];

/// A question, and its answer for each of the values in its column.
struct Question<'a> {
    text: String,
    column: &'a Column,
    answers: Vec<Option<bool>>,
}

pub fn read(
    headings: &Row,
    rows: impl Iterator<Item = Row>,
) -> Result<(Table, Vec<Note>), ParseError> {
    let mut grid = Grid::new(headings, rows)?;
    let mut notes = Vec::from_iter(grid.total_lines.iter().map(|&line| Note::Totals(line)));
    let is_export = grid.is_export();
    let mut things = if is_export { 0 } else { grid.thing_column() };
    if !is_export {
        if grid.lacks_headings() {
            return Err(Cause::NoHeadings.at(headings.line));
        } else if grid.has_row_per_answer() {
            return Err(Cause::RowPerAnswer.at(headings.line));
        } else if grid.is_transposed(things) {
            grid = grid.transposed(things, headings.line);
            things = 0;
            notes.push(Note::Transposed);
        }
    }
    let questions = questions(&grid, things, is_export, &mut notes)?;
    // Only the export of a tree with one thing has a right to no questions.
    if questions.is_empty() && !(is_export && grid.lines.len() == 1) {
        let cause = if grid.columns.len() == 1 { Cause::NoHeadings } else { Cause::NoAnswers };
        return Err(cause.at(headings.line));
    }
    check_table(grid.lines.len(), questions.len())
        .map_err(|(limit, unit)| Cause::TableTooLarge(limit, unit).at(headings.line))?;
    let row = |(row, &line): (usize, &usize)| {
        let thing = match grid.columns[things].text(row) {
            "" => return Err(Cause::NoThing(things + 1).at(line)),
            thing => text_of(thing, line)?,
        };
        let answers = questions.iter().map(|it| it.answers[it.column.rows[row] as usize]);
        Ok(TableRow::new(thing, answers))
    };
    let table = Table {
        questions: questions
            .iter()
            .map(|it| text_of(&it.text, headings.line))
            .collect::<Result<_, _>>()?,
        rows: grid.lines.iter().enumerate().map(row).collect::<Result<_, _>>()?,
    };
    Ok((table, notes))
}

fn questions<'a>(
    grid: &'a Grid,
    things: usize,
    is_export: bool,
    notes: &mut Vec<Note>,
) -> Result<Vec<Question<'a>>, ParseError> {
    let meanings = meanings(grid, things, is_export)?;
    let with =
        |test: fn(&Meaning) -> bool| meanings.iter().filter(move |it| test(&it.1)).map(|it| it.0);
    let answered = Vec::from_iter(with(|it| matches!(it, Meaning::Answers)));
    let conventions = Conventions::of(&answered, is_export)?;

    let headings = |test| Vec::from_iter(with(test).map(|column| column.heading.clone()));
    let passed_over = headings(|it| matches!(it, Meaning::Other));
    let categories = headings(|it| matches!(it, Meaning::Categories(_)));
    let has_blank_no = answered.iter().any(|it| conventions.blank_is_no(it) && it.has(Cell::Empty));
    let has_zero = answered.iter().any(|it| it.has(Cell::Number(0.0)));
    notes.extend((!passed_over.is_empty()).then_some(Note::PassedOver(passed_over)));
    notes.extend((!categories.is_empty()).then_some(Note::Categories(categories)));
    notes.extend(has_blank_no.then_some(Note::BlanksAreNo));
    notes.extend((conventions.is_signed && has_zero).then_some(Note::ZeroIsUnknown));

    let mut questions = Vec::new();
    for (column, meaning) in &meanings {
        match meaning {
            Meaning::Answers => {
                let blank_is_no = conventions.blank_is_no(column);
                let answers =
                    column.values.values().map(|it| conventions.answer(it.cell, blank_is_no));
                questions.push(Question {
                    text: column.heading.clone(),
                    column,
                    answers: answers.collect(),
                });
            }
            Meaning::Categories(categories) => {
                questions.extend(categories.iter().map(|(key, written)| {
                    let answers = column.values.iter().map(|(text, value)| {
                        let is_it = categories_in(text, value.cell).any(|it| folded(it) == *key);
                        (!value.cell.is_blank()).then_some(is_it)
                    });
                    let text =
                        format!("{}: {written}?", column.heading.trim_end_matches(['?', ':', ' ']));
                    Question { text, column, answers: answers.collect() }
                }))
            }
            Meaning::Other => {}
        }
    }
    Ok(questions)
}

/// Each column in use but the things', with what it holds.
fn meanings(
    grid: &Grid,
    things: usize,
    is_export: bool,
) -> Result<Vec<(&Column, Meaning<'_>)>, ParseError> {
    let mut meanings = Vec::new();
    for (index, column) in grid.columns.iter().enumerate().filter(|&(index, _)| index != things) {
        let first = column.filled().next();
        // The ids 0 and 1 would pass for answers.
        let is_ids = (index < things || column.is_headed("id"))
            && !column.asks_yes_or_no()
            && column.holds_ids();
        let meaning = match first {
            None if column.heading.is_empty() => continue,
            _ if is_export => Meaning::Answers,
            None if column.holds_remarks() => Meaning::Other,
            _ if is_ids || column.holds_measurements() || grid.holds_senders(column) => {
                Meaning::Other
            }
            _ => Meaning::of(column)?,
        };
        meanings.push(match (meaning, first) {
            (Meaning::Answers, Some((text, value))) if column.heading.is_empty() => {
                return Err(Cause::NoQuestion(index + 1, text.into()).at(value.first_line));
            }
            _ if column.heading.is_empty() => (column, Meaning::Other),
            (meaning, _) => (column, meaning),
        });
    }
    // Many columns of other numbers and none of answers are ratings, on a scale that is not known.
    let is_rating =
        |column: &Column| column.count(|cell| matches!(cell, Cell::Number(_))) == column.rows.len();
    let ratings = Vec::from_iter(meanings.iter().filter(|(it, meaning)| {
        !matches!(meaning, Meaning::Answers) && is_rating(it) && !it.holds_ids()
    }));
    if ratings.len() > 2
        && 4 * ratings.len() > 3 * meanings.len()
        && let Some((text, value)) = ratings[0].0.filled().find(|(_, value)| !value.cell.answers())
    {
        let cause =
            Cause::NotAnAnswer { cell: text.into(), question: (*ratings[0].0.heading).into() };
        return Err(cause.at(value.first_line));
    }
    Ok(meanings)
}

fn text_of(cell: &str, line: usize) -> Result<Text, ParseError> {
    let pieces = Vec::from_iter(unguarded(cell).split(LINE_BREAKS).map(str::trim));
    Text::new(&pieces.join(" ")).map_err(|bad| Cause::from(bad).at(line))
}

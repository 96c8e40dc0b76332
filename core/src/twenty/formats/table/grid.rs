//! A table's cells, gathered by column, and the column that names the things.

use super::{
    cell::Cell,
    column::{Column, is_yes_or_no_question},
    sheet::THING_HEADING,
};
use crate::{
    spreadsheet::Row,
    twenty::formats::{
        error::{Cause, ParseError},
        limits::check_table,
        words::{bare, ends_in_question_mark, is_among},
    },
};

/// The likeliest first.
const NAME_HEADINGS: &str = "thing name nombre nom nome naam animalname commonname character animal \
                             object item species tier personaje";
const QUESTION_HEADINGS: &str =
    "question questions feature attribute frage pregunta pergunta domanda vraag";
/// What online forms add to each reply, beside the name of whoever sent it.
const FORM_HEADINGS: &str = "timestamp completiontime submittedat";

pub struct Grid {
    pub columns: Vec<Column>,
    /// The line of each row.
    pub lines: Vec<usize>,
    /// The lines that were left out as sums or means.
    pub total_lines: Vec<usize>,
}

impl Grid {
    pub fn new(headings: &Row, rows: impl Iterator<Item = Row>) -> Result<Self, ParseError> {
        let too_large = |line| move |(limit, unit)| Cause::TableTooLarge(limit, unit).at(line);
        let wanted = headings.used_width();
        check_table(0, wanted.saturating_sub(1)).map_err(too_large(headings.line))?;
        let columns = headings.cells().take(wanted).map(Column::new).collect();
        let mut grid = Self { columns, lines: Vec::new(), total_lines: Vec::new() };
        let has_answer = |row: &Row| row.cells().skip(1).any(|cell| matches!(cell, "0" | "1"));
        for row in rows {
            // Long sheets repeat their headings, and so do files that were joined.
            let is_repeat = wanted > 1 && row.cells().eq(headings.cells()) && !has_answer(&row);
            if is_repeat || is_footnote(&row) && headings.cell(0) != THING_HEADING {
                continue;
            }
            if is_total(&row) {
                grid.total_lines.push(row.line);
                continue;
            }
            if row.width() < wanted {
                return Err(Cause::ShortRow { found: row.width(), wanted }.at(row.line));
            }
            // Text in the sheet's margin is a remark. An answer there has lost its question, and
            // a cell beyond the sheet's edge may have been pushed out by a stray delimiter.
            let is_lost = |&(column, cell): &(usize, &str)| {
                column >= headings.width() || Cell::of(cell).answers()
            };
            if let Some((column, cell)) =
                row.filled().skip_while(|&(column, _)| column < wanted).find(is_lost)
            {
                return Err(Cause::NoQuestion(column + 1, cell.into()).at(row.line));
            }
            for (column, cell) in grid.columns.iter_mut().zip(row.cells()) {
                column.push(cell, row.line);
            }
            grid.lines.push(row.line);
            check_table(grid.lines.len(), wanted.saturating_sub(1)).map_err(too_large(row.line))?;
        }
        if grid.lines.is_empty() { Err(Cause::NoRows.at(headings.line)) } else { Ok(grid) }
    }

    /// Whether it has only what an export has, which is read exactly as it was written.
    pub fn is_export(&self) -> bool {
        let is_plain =
            |column: &Column| column.values.keys().all(|it| matches!(&**it, "" | "0" | "1"));
        self.columns[0].heading == THING_HEADING && self.columns[1..].iter().all(is_plain)
    }

    /// Whether the first row is one more thing, since its cells recur below it.
    pub fn lacks_headings(&self) -> bool {
        let recurs = |column: &&Column| {
            !column.heading.is_empty() && column.values.contains_key(&*column.heading)
        };
        2 * self.columns.iter().filter(recurs).count() >= self.columns.len()
    }

    /// Of the columns with many different texts, the one that is headed like names, or else the
    /// first. Ids serve only if there is no such column.
    pub fn thing_column(&self) -> usize {
        let variety =
            |column: &Column| column.filled().filter(|(_, it)| it.cell == Cell::Text).count();
        let is_text = |column: &Column| {
            2 * column.count(|cell| cell == Cell::Text) > column.count(|cell| !cell.is_blank())
        };
        let numbered = || self.columns.iter().enumerate();
        let texts = Vec::from_iter(numbered().filter(|(_, it)| is_text(it) && !it.holds_remarks()));
        let greatest = texts.iter().map(|(_, it)| variety(it)).max().unwrap_or(0);
        let varied = || texts.iter().filter(|(_, it)| 2 * variety(it) > greatest);
        let by_heading = |heading| varied().find(|(_, it)| it.is_headed(heading));
        // Under this heading even numbers are things, and empty cells are things that are missing.
        let is_plainly_named = |column: &Column| {
            column.is_headed("thing name") && 2 * column.count(Cell::answers) < column.rows.len()
        };
        let on_form = NAME_HEADINGS.split(' ').filter(|_| self.is_form()).filter_map(by_heading);
        (on_form.copied().find(|(_, it)| !self.holds_senders(it)))
            .or(numbered().find(|(_, it)| is_plainly_named(it)))
            .or(NAME_HEADINGS.split(' ').find_map(by_heading).copied())
            .or(varied().find(|(_, it)| bare(&it.heading).ends_with("name")).copied())
            .or(varied().find(|(_, it)| !it.holds_ids()).copied())
            .or(texts.first().copied())
            .or(numbered().find(|(_, it)| it.filled().next().is_some()))
            .map_or(0, |(index, _)| index)
    }

    fn is_form(&self) -> bool {
        self.columns.iter().any(|it| it.is_headed(FORM_HEADINGS))
    }

    /// Whether the column may say who filled a form in.
    pub fn holds_senders(&self, column: &Column) -> bool {
        column.is_headed("name yourname nombre nom nome naam") && self.is_form()
    }

    /// Whether the column `things` holds questions, and the headings after it are things.
    pub fn is_transposed(&self, things: usize) -> bool {
        let column = &self.columns[things];
        let count = |test: fn(&str) -> bool| column.filled().filter(|it| test(it.0)).count();
        let all = column.values.len();
        let questions = count(ends_in_question_mark);
        (questions == all
            || column.heading.is_empty() && 2 * questions > all
            // Some titles are questions too, but they seldom ask about "it".
            || 2 * count(asks_about_it) > all
            || column.is_headed(QUESTION_HEADINGS))
            && things + 1 < self.columns.len()
            && !self.columns.iter().any(|it| ends_in_question_mark(&it.heading))
    }

    /// The table with its rows as columns. The column `questions` gives the headings.
    pub fn transposed(&self, questions: usize, headings_line: usize) -> Self {
        let things = &self.columns[questions + 1..];
        let mut names = Column::new("name");
        things.iter().for_each(|thing| names.push(&thing.heading, headings_line));
        let question = |(row, &line): (usize, &usize)| {
            let mut column = Column::new(self.columns[questions].text(row));
            things.iter().for_each(|thing| column.push(thing.text(row), line));
            column
        };
        let columns = [names].into_iter().chain(self.lines.iter().enumerate().map(question));
        Self {
            columns: columns.collect(),
            lines: vec![headings_line; things.len()],
            total_lines: Vec::new(),
        }
    }

    /// Whether each row is one answer, under headings such as `thing,question,answer`.
    pub fn has_row_per_answer(&self) -> bool {
        let has = |headings| self.columns.iter().any(|it| it.is_headed(headings));
        has("question questionid attribute feature property") && has("answer value response")
    }
}

fn asks_about_it(text: &str) -> bool {
    is_yes_or_no_question(text) && text.split([' ', '?']).any(|word| word == "it")
}

/// A row with nothing but a text such as `Source: my notes`.
fn is_footnote(row: &Row) -> bool {
    let word = row.cell(0).split_once(':').map(|(word, _)| bare(word));
    word.is_some_and(|word| is_among(&word, "source sources note notes key legend"))
        && row.used_width() == 1
}

/// A spreadsheet's row of sums or means.
fn is_total(row: &Row) -> bool {
    let is_named = row.filled().next().is_some_and(|(_, name)| {
        name.len() < 16 && is_among(&bare(name), "total totals sum summe average mean mittelwert")
    });
    let is_computed = |cell| matches!(Cell::of(cell), Cell::Number(it) if it != 0.0 && it != 1.0);
    is_named && row.filled().any(|(_, cell)| is_computed(cell))
}

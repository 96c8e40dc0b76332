//! Gathers a table's cells by column, and leaves out the rows that are about no thing.

use super::{cell::Cell, column::Column, sheet::THING_HEADING};
use crate::{
    FileError,
    file_error::quoted,
    spreadsheet::Row,
    twenty::formats::{
        limits::check_table,
        words::{bare, is_among},
    },
};

pub struct Grid {
    pub columns: Vec<Column>,
    pub headings_line: usize,
    /// The line of each row.
    pub lines: Vec<usize>,
    /// The first line that was left out as sums or means.
    pub totals: Option<usize>,
    /// Whether the rows are replies to an online form, which adds the time to each.
    is_form: bool,
}

impl Grid {
    pub fn new(headings: &Row, rows: impl Iterator<Item = Row>) -> Result<Self, FileError> {
        let width = headings.used_width();
        check_table(0, width.saturating_sub(1), headings.line)?;
        let columns = Vec::from_iter(headings.cells().take(width).map(Column::new));
        let is_form = columns.iter().any(|it| it.is_headed("timestamp completiontime submittedat"));
        let mut grid = Self {
            columns,
            headings_line: headings.line,
            lines: Vec::new(),
            totals: None,
            is_form,
        };
        let has_answer = |row: &Row| row.cells().skip(1).any(|cell| matches!(cell, "0" | "1"));
        for row in rows {
            // Long sheets repeat their headings, and so do files that were joined.
            let is_repeat = width > 1 && row.cells().eq(headings.cells()) && !has_answer(&row);
            if is_repeat || is_footnote(&row) && headings.cell(0) != THING_HEADING {
                continue;
            }
            if is_total(&row) {
                grid.totals.get_or_insert(row.line);
                continue;
            }
            if row.width() < width {
                let cause =
                    format!("the row is cut short: it has {} of {width} cells", row.width());
                return Err(FileError::at(row.line, cause));
            }
            // Text to the right of the table is a remark. But an answer there has no question, and
            // a cell past the end of the heading row may have been pushed out by a stray delimiter.
            let mut beyond = row.filled().filter(|&(column, _)| column >= width);
            if let Some((column, cell)) = beyond
                .find(|&(column, cell)| column >= headings.width() || Cell::of(cell).answers())
            {
                return Err(no_question(column, cell, row.line));
            }
            for (column, cell) in grid.columns.iter_mut().zip(row.cells()) {
                column.push(cell, row.line);
            }
            grid.lines.push(row.line);
            check_table(grid.lines.len(), width.saturating_sub(1), row.line)?;
        }
        if grid.lines.is_empty() || grid.columns.is_empty() {
            return Err(FileError::at(headings.line, "the table has no rows below its questions"));
        }
        Ok(grid)
    }

    pub fn headings(&self) -> Row {
        Row::new(self.headings_line, self.columns.iter().map(|it| &it.heading))
    }

    /// Adds columns to a refusal, as choices for `option`.
    pub fn offer(&self, error: FileError, option: &'static str, columns: &[usize]) -> FileError {
        let examples =
            columns.iter().filter_map(|&it| Some((it, self.columns[it].filled().next()?.0)));
        self.headings().offer(error, option, examples)
    }

    /// Whether it looks like parlor's own export, which is read exactly as it was written.
    pub fn is_export(&self) -> bool {
        let is_plain =
            |column: &Column| column.values.keys().all(|it| matches!(&**it, "" | "0" | "1"));
        self.columns[0].heading == THING_HEADING && self.columns[1..].iter().all(is_plain)
    }

    /// Whether the first row is one more thing and not headings, since its cells recur below it.
    pub fn lacks_headings(&self) -> bool {
        let recurs = |column: &&Column| {
            !column.heading.is_empty() && column.values.contains_key(&*column.heading)
        };
        2 * self.columns.iter().filter(recurs).count() >= self.columns.len()
    }

    /// Whether each row is one answer, under headings such as `thing,question,answer`.
    pub fn has_row_per_answer(&self) -> bool {
        let has = |headings| self.columns.iter().any(|it| it.is_headed(headings));
        has("question questionid attribute feature property") && has("answer value response")
    }

    /// Whether the column says who sent each reply to a form.
    pub fn holds_senders(&self, column: &Column) -> bool {
        let is_name = bare(&column.heading).contains("yourname")
            || column.is_headed("name username firstname lastname fullname nombre nom nome naam");
        self.is_form && is_name
    }

    /// The table with its rows as columns. The column `questions` gives the new headings.
    pub fn transposed(&self, questions: usize) -> Self {
        let headings_line = self.headings_line;
        let things = &self.columns[questions + 1..];
        let mut names = Column::new("name");
        things.iter().for_each(|thing| names.push(&thing.heading, headings_line));
        let question = |(row, &line): (usize, &usize)| {
            let mut column = Column::new(self.columns[questions].text(row));
            things.iter().for_each(|thing| column.push(thing.text(row), line));
            column
        };
        let columns = [names].into_iter().chain(self.lines.iter().enumerate().map(question));
        let lines = vec![headings_line; things.len()];
        Self { columns: columns.collect(), lines, is_form: false, ..*self }
    }
}

pub fn no_question(column: usize, cell: &str, line: usize) -> FileError {
    let cell = quoted(cell);
    FileError::at(line, format!("column {} holds {cell}, but has no question above it", column + 1))
}

/// Whether the row has nothing but a text such as `Source: my notes`.
fn is_footnote(row: &Row) -> bool {
    let word = row.cell(0).split_once(':').map(|(word, _)| bare(word));
    word.is_some_and(|word| is_among(&word, "source sources note notes key legend"))
        && row.used_width() == 1
}

/// Whether the row holds sums or means. A thing may be called "total", but it then has answers.
fn is_total(row: &Row) -> bool {
    let is_named = row.filled().next().is_some_and(|(_, name)| {
        name.len() < 16 && is_among(&bare(name), "total totals sum summe average mean mittelwert")
    });
    let is_computed = |cell: &str| {
        cell.starts_with('#')
            || matches!(Cell::of(cell), Cell::Number(it) if it != 0.0 && it != 1.0)
    };
    is_named && row.filled().any(|(_, cell)| is_computed(cell))
}

//! Tables in JSON or YAML: a list of objects, or an object with a member for each thing.

use indexmap::IndexSet;

use super::document::Value;
use crate::{
    spreadsheet::Row,
    twenty::formats::{
        error::{Cause, ParseError},
        limits::check_table,
    },
};

pub struct Records<'a> {
    all: Value<'a>,
    headings: IndexSet<&'a str>,
}

impl<'a> Records<'a> {
    pub fn are_in(value: Value) -> bool {
        let is_traits = |it: Value| it.is_list() && it.values().all(|it| it.text().is_some());
        let is_flat = |it: Value| it.is_object() && it.values().any(|it| it.scalar().is_some());
        value.values().len() > 1
            && (value.values().all(is_flat)
                || (value.is_object() && value.values().len() > 2 && value.values().all(is_traits)))
    }

    pub fn new(all: Value<'a>) -> Result<Self, ParseError> {
        let headings: IndexSet<_> =
            all.values().flat_map(cells).map(|(heading, _)| heading).collect();
        check_table(all.values().len(), headings.len())
            .map_err(|(limit, unit)| Cause::TableTooLarge(limit, unit).at(all.line()))?;
        Ok(Self { all, headings })
    }

    /// Where the things are keys, they get a first column of their own.
    fn first_column<'b>(&self, cell: &'b str) -> Option<&'b str> {
        self.all.is_object().then_some(cell)
    }

    pub fn headings(&self) -> Row {
        Row::new(
            self.all.line(),
            self.first_column("").into_iter().chain(self.headings.iter().copied()),
        )
    }

    pub fn rows(&self) -> impl Iterator<Item = Row> {
        self.all.members().map(|(key, record)| {
            let mut row = vec![""; self.headings.len()];
            for (heading, cell) in cells(record) {
                row[self.headings.get_index_of(heading).expect("every heading was listed")] = cell;
            }
            Row::new(record.line(), self.first_column(key).into_iter().chain(row))
        })
    }
}

/// A record's cells with their headings. Those of an object inside it count as its own, and each
/// text in a list is a heading with a mark.
fn cells(record: Value<'_>) -> impl Iterator<Item = (&str, &str)> {
    fn cell<'a>((key, value): (&'a str, Value<'a>)) -> Option<(&'a str, &'a str)> {
        if key.is_empty() { Some((value.text()?, "x")) } else { Some((key, value.scalar()?)) }
    }
    record
        .members()
        .flat_map(|member| [member].into_iter().chain(member.1.members()))
        .filter_map(cell)
}

//! Turns a table in JSON or YAML into rows of cells. It is a list of objects, or an object with a
//! member for each thing.
//!
//! The members of an inner object, such as `"traits": {"flies": true}`, are columns too. A list,
//! such as `"aliases": […]`, is one cell with several values, as in `forest; river`. But if only
//! one list has values that recur, it lists each thing's traits, and those are the questions.

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;

use super::document::Value;
use crate::{
    FileError,
    spreadsheet::Row,
    twenty::formats::{limits::check_table, words::recurs},
};

/// A column's key, after the key of the inner object that it is in, if any.
type Path<'a> = (&'a str, &'a str);

pub struct Records<'a> {
    all: Value<'a>,
    columns: IndexSet<Path<'a>>,
    /// The key of the list of traits.
    traits: Option<&'a str>,
}

impl<'a> Records<'a> {
    pub fn are_in(value: Value) -> bool {
        let is_traits = |it: Value| it.is_list() && it.values().all(|it| it.text().is_some());
        let is_flat = |it: Value| it.is_object() && it.values().any(|it| it.scalar().is_some());
        value.values().len() > 1
            && (value.values().all(is_flat)
                || (value.is_object() && value.values().len() > 2 && value.values().all(is_traits)))
    }

    pub fn new(all: Value<'a>) -> Result<Self, FileError> {
        let traits = key_of_traits(all);
        let cells = all.values().flat_map(|record| cells(record, traits));
        let columns = IndexSet::from_iter(cells.map(|(path, _)| path));
        check_table(all.values().len(), columns.len(), all.line())?;
        Ok(Self { all, columns, traits })
    }

    /// If the things are keys, they get a first column of their own, with no heading.
    fn key_cell<'b>(&self, key: &'b str) -> Option<Cow<'b, str>> {
        self.all.is_object().then_some(key.into())
    }

    /// A key that two columns share, such as `name` and `owner.name`, is told by its whole path.
    pub fn headings(&self) -> Row {
        let mut keys = Vec::from_iter(self.columns.iter().map(|&(_, key)| key));
        keys.sort_unstable();
        let heading = |&(outer, key): &Path<'a>| {
            let is_shared = keys.get(keys.partition_point(|it| *it < key) + 1) == Some(&key);
            if is_shared && !outer.is_empty() {
                format!("{outer}: {key}").into()
            } else {
                key.into()
            }
        };
        Row::new(
            self.all.line(),
            self.key_cell("").into_iter().chain(self.columns.iter().map(heading)),
        )
    }

    pub fn rows(&self) -> impl Iterator<Item = Row> {
        self.all.members().map(|(key, record)| {
            let mut row = vec![Cow::from(""); self.columns.len()];
            for (path, cell) in cells(record, self.traits) {
                row[self.columns.get_index_of(&path).expect("every column was listed")] = cell;
            }
            Row::new(record.line(), self.key_cell(key).into_iter().chain(row))
        })
    }
}

fn key_of_traits(all: Value<'_>) -> Option<&str> {
    let mut listed = HashMap::<_, Vec<_>>::default();
    for (key, list) in all.values().flat_map(Value::members).filter(|it| it.1.is_list()) {
        listed.entry(key).or_default().extend(list.values().filter_map(Value::text));
    }
    listed.retain(|_, texts| {
        !texts.is_empty() && recurs(HashSet::from_iter(&*texts).len(), texts.len())
    });
    listed.keys().next().copied().filter(|_| listed.len() == 1)
}

fn cells<'a>(record: Value<'a>, traits: Option<&str>) -> Vec<(Path<'a>, Cow<'a, str>)> {
    // In `"owl": ["flies"]`, the text is a question, and being listed is a mark for yes.
    let marks =
        |list: Value<'a>| list.values().filter_map(|it| Some((("", it.text()?), "x".into())));
    if record.is_list() {
        return marks(record).collect();
    }
    let mut cells = Vec::new();
    for (key, value) in record.members() {
        if traits == Some(key) && value.is_list() {
            cells.extend(marks(value));
        } else if value.is_object() {
            cells.extend(value.members().map(|(inner, value)| ((key, inner), cell(value))));
        } else {
            cells.push((("", key), cell(value)));
        }
    }
    cells
}

/// Whatever is nested deeper becomes "…", so that its column is skipped and the user is told.
fn cell(value: Value<'_>) -> Cow<'_, str> {
    let items = value.values().map(|item| item.scalar().filter(|_| value.is_list()).unwrap_or("…"));
    value.scalar().map_or_else(|| Vec::from_iter(items).join("; ").into(), Cow::from)
}

//! Finding the intact rows of a damaged log without SQLite's help.
//!
//! SQLite reaches a row through the file's header and the pages above the row, and stops if any of
//! them is lost. But a row's hash proves it intact wherever it lies, so this searches every page.

mod cell;
mod pages;

use std::{collections::BTreeMap, iter, path::Path};

use crate::{Error, Row, Seq, file::connect};
use pages::{PageCopy, Pages};

/// What is intact in a log's file, however damaged that is.
pub struct Remains {
    pages: Pages,
    /// The pages that seem to hold rows, each as its lowest `seq`, the copy that was read, and its
    /// page number. They are sorted by that `seq`.
    order: Vec<(Seq, PageCopy, u64)>,
}

impl Remains {
    /// Looks through the file at `path`.
    pub fn of(path: &Path) -> Result<Self, Error> {
        let opening = match connect::existing(path) {
            Err(newer @ Error::Newer { .. }) => return Err(newer),
            outcome => outcome.map(drop),
        };
        let pages = Pages::of(path).map_err(Error::file(path))?;
        let mut order = Vec::from_iter(pages.all().filter_map(|(copy, number)| {
            Some((cell::first_seq(&pages.get(copy, number)?)?, copy, number))
        }));
        order.sort_by_key(|&(first, ..)| first);
        let remains = Self { pages, order };
        // A log that has lost its header fails to open, as another program's file does. So the
        // failure counts only if no row is found.
        let has_no_rows = remains.rows().next().is_none();
        if has_no_rows { opening.map(|()| remains) } else { Ok(remains) }
    }

    /// Roughly the number of the last event, for a progress bar.
    pub fn extent(&self) -> Seq {
        self.order.last().map_or(Seq(0), |&(first, ..)| first)
    }

    /// Each intact row once, in order, with gaps where rows were lost.
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        let mut pages = self.order.iter().peekable();
        let mut found = BTreeMap::new();
        iter::from_fn(move || {
            // A row is next only once no unread page can hold an earlier one, or a copy of it.
            while let Some(&(_, copy, number)) = pages.next_if(|(first, ..)| {
                found.first_key_value().is_none_or(|(next, _)| first <= next)
            }) {
                let page = self.pages.get(copy, number).unwrap_or_default();
                for row in cell::intact_rows(&page, |number| self.pages.get(copy, number)) {
                    // Two copies of a row differ only if a rewrite was cut short after its commit.
                    if matches!(copy, PageCopy::Newest) || !found.contains_key(&row.seq) {
                        found.insert(row.seq, row);
                    }
                }
            }
            found.pop_first().map(|(_, row)| row)
        })
    }
}

//! Finding the intact rows of a damaged log without SQLite's help.
//!
//! SQLite reaches a row through the file's header and the pages above the row, and stops if any of
//! them is lost. A row's hash vouches for it wherever it lies, so this looks through every page.

mod cell;
mod pages;

use std::{collections::BTreeMap, iter, path::Path};

use crate::{Error, Row, Seq, connect};
use pages::{PageCopy, Pages};

/// What is intact in a log's file, however damaged that is.
pub struct Remains {
    pages: Pages,
    /// The pages that seem to hold rows, in the order of their first ones.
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
        // A lost header makes a log look foreign, but a foreign file holds no rows.
        let is_bare = remains.rows().next().is_none();
        if is_bare { opening.map(|()| remains) } else { Ok(remains) }
    }

    /// About how far the rows go, for a progress bar.
    pub fn extent(&self) -> Seq {
        self.order.last().map_or(Seq(0), |&(first, ..)| first)
    }

    /// Each intact row once, in order, with gaps where the others were.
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
                    found.entry(row.seq).or_insert(row);
                }
            }
            found.pop_first().map(|(_, row)| row)
        })
    }
}

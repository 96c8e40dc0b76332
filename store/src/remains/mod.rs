//! Finding the intact rows of a damaged log without SQLite's help.
//!
//! SQLite reaches a row through the file's header and the pages above the row, and stops if any of
//! them is lost. A row's hash vouches for it wherever it lies, so this looks through every page.

mod cell;
mod pages;

use std::path::Path;

use crate::{Error, Log, Seq, connect};
use pages::Pages;

impl Log {
    /// A temporary log of every intact row in the file at `path`, with gaps where the others were.
    pub fn remains(path: &Path) -> Result<Self, Error> {
        let opening = match connect::existing(path) {
            Err(newer @ Error::Newer { .. }) => return Err(newer),
            outcome => outcome.map(drop),
        };
        let (pages, mut log) = (Pages::of(path).map_err(Error::file(path))?, Self::temporary()?);
        let transaction = log.begin()?;
        transaction.execute("DROP TRIGGER log_grows_at_its_end", [])?;
        for (version, page) in pages.all() {
            for row in cell::intact_rows(&page, |number| pages.get(version, number)) {
                let copy =
                    transaction.one("SELECT 1 FROM log WHERE seq = ?1", [row.seq], |_| Ok(()));
                if copy?.is_none() {
                    transaction.insert(&row, "")?;
                }
            }
        }
        transaction.commit()?;
        // A lost header makes a log look foreign, but a foreign file holds no rows.
        if log.head()?.seq == Seq(0) { opening.map(|()| log) } else { Ok(log) }
    }
}

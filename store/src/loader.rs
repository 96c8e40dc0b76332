//! Filling an empty log with the rows of another.
//!
//! This is much faster than appending them, because the indexes and the tallies (the counts of each
//! stream's rows) are made once, at the end, and not kept up row by row.

use rusqlite::{CachedStatement, Connection};

use crate::{
    Error, Head, Row, Transaction, tally,
    transaction::{INSERT, insert},
};

/// Takes the rows of a whole log, in order.
pub struct Loader<'a> {
    insert: CachedStatement<'a>,
    head: Head,
}

impl Loader<'_> {
    /// Adds a row as it is, provided that it continues the log.
    pub fn push(&mut self, row: &Row, summary: &str) -> Result<(), Error> {
        if row.seq != self.head.seq + 1 || row.prev != self.head.hash || row.count == 0 {
            return Err(row.damage("it does not continue the log").into());
        }
        insert(&mut self.insert, row, summary)?;
        self.head = row.head();
        Ok(())
    }
}

impl Transaction<'_> {
    /// Lets `fill` load an empty log. After an error the caller must roll back, by dropping the
    /// transaction or by calling `drop_part`.
    pub fn load<T, E: From<Error>>(
        &mut self,
        fill: impl FnOnce(&mut Loader) -> Result<T, E>,
    ) -> Result<T, E> {
        let (value, head) = load(self.connection()?, fill)?;
        self.set_head(head);
        Ok(value)
    }
}

/// Loads the empty log in `db`, which must be in a transaction. Also returns the log's new head.
pub(crate) fn load<T, E: From<Error>>(
    db: &Connection,
    fill: impl FnOnce(&mut Loader) -> Result<T, E>,
) -> Result<(T, Head), E> {
    let definitions = drop_indexes_and_triggers(db).map_err(Error::from)?;
    let insert = db.prepare_cached(INSERT).map_err(Error::from)?;
    let mut loader = Loader { insert, head: Head::default() };
    let value = fill(&mut loader)?;
    db.execute_batch(&definitions).map_err(Error::from)?;
    tally::count_all(db)?;
    Ok((value, loader.head))
}

/// Drops the indexes and triggers of the `log` table, and returns the SQL that makes them again.
fn drop_indexes_and_triggers(db: &Connection) -> rusqlite::Result<String> {
    let sql =
        "SELECT group_concat(format('DROP %s \"%w\"', type, name), ';'), group_concat(sql, ';')
               FROM sqlite_schema WHERE tbl_name = 'log' AND type != 'table'";
    let (drops, definitions): (String, String) = db.query_one(sql, [], |row| row.try_into())?;
    db.execute_batch(&drops).map(|()| definitions)
}

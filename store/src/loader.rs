//! Filling an empty log with another's rows, much faster than by appending them.

use rusqlite::{CachedStatement, Connection};

use crate::{
    Error, Head, Row, Transaction,
    transaction::{INSERT, insert},
};

/// Takes a whole log's rows in order. Indexes and tallies are made once, at the end.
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
    /// Lets `fill` load an empty log. After an error the transaction, or its part, must be dropped.
    pub fn load<T, E: From<Error>>(
        &mut self,
        fill: impl FnOnce(&mut Loader) -> Result<T, E>,
    ) -> Result<T, E> {
        let db = self.connection()?;
        let definitions = drop_indexes_and_triggers(db).map_err(Error::from)?;
        let insert = db.prepare_cached(INSERT).map_err(Error::from)?;
        let mut loader = Loader { insert, head: self.head() };
        let value = fill(&mut loader)?;
        db.execute_batch(&definitions).map_err(Error::from)?;
        self.tally_all()?;
        self.moved_to(loader.head);
        Ok(value)
    }
}

/// Gives the SQL that makes them again.
fn drop_indexes_and_triggers(db: &Connection) -> rusqlite::Result<String> {
    let sql =
        "SELECT group_concat(format('DROP %s \"%w\"', type, name), ';'), group_concat(sql, ';')
               FROM sqlite_schema WHERE tbl_name = 'log' AND type != 'table'";
    let (drops, definitions): (String, String) = db.query_one(sql, [], |row| row.try_into())?;
    db.execute_batch(&drops).map(|()| definitions)
}

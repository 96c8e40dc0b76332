//! Saved states of streams, so that a reader need not replay a long stream from its start.
//!
//! A snapshot's checksum is keyed by the hash of the last row that it includes. So one that is
//! damaged, or was taken of another history, fails the check and is ignored.

use rusqlite::params;

use crate::{Error, Log, Query, Row, Seq, file::connect::SNAPSHOTS_SCHEMA};

/// The state of a stream just after one of its rows.
#[derive(Debug, Clone)]
pub struct Snapshot {
    /// The last row that the state includes.
    pub row: Row,
    /// The encoded state.
    pub state: Vec<u8>,
}

impl Log {
    /// The snapshot of `stream` in the format named `layout`, unless it is missing, damaged, or was
    /// taken of a log with other events.
    pub fn snapshot(&self, stream: &str, layout: &str) -> Option<Snapshot> {
        let sql = "SELECT seq, checksum, state FROM snapshots WHERE stream = ?1 AND layout = ?2";
        let (seq, stored, state): (Seq, [u8; 32], Vec<u8>) =
            self.one(sql, [stream, layout], |row| row.try_into()).ok()??;
        let row = self.first(Query::stream(stream).after(seq - 1)).ok()??;
        (stored == checksum(&row, layout, &state)).then_some(Snapshot { row, state })
    }

    /// Stores `snapshot` in the format named `layout`, replacing its stream's last one in that
    /// format.
    pub fn save_snapshot(&mut self, layout: &str, snapshot: &Snapshot) -> Result<(), Error> {
        match self.replace_snapshot(layout, snapshot) {
            Err(Error::Corrupt(_)) => {
                self.abandon_snapshots()?;
                self.replace_snapshot(layout, snapshot)
            }
            outcome => outcome,
        }
    }

    fn replace_snapshot(&mut self, layout: &str, snapshot: &Snapshot) -> Result<(), Error> {
        let Snapshot { row, state } = snapshot;
        let generation = self.generation();
        let transaction = self.begin()?;
        // The state is from before a rewrite, and could bring back a text that was redacted.
        if transaction.generation() != generation {
            return Ok(());
        }
        transaction.execute(
            "REPLACE INTO snapshots VALUES (?, ?, ?, ?, ?)",
            params![row.stream, layout, row.seq, checksum(row, layout, state), state],
        )?;
        transaction.commit().map(drop)
    }

    /// Replaces a damaged table of snapshots with an empty one. The old table is only struck from
    /// the schema, since `DROP TABLE` would have to walk its broken pages.
    fn abandon_snapshots(&mut self) -> Result<(), Error> {
        let transaction = self.begin()?;
        let db = transaction.connection()?;
        db.execute_batch(
            "PRAGMA writable_schema = ON;
             DELETE FROM sqlite_schema WHERE tbl_name = 'snapshots';
             PRAGMA writable_schema = RESET",
        )?;
        db.execute_batch(SNAPSHOTS_SCHEMA)?;
        transaction.commit().map(drop)
    }
}

fn checksum(row: &Row, layout: &str, state: &[u8]) -> [u8; 32] {
    blake3::Hasher::new_keyed(&row.hash.0).update(layout.as_bytes()).update(state).finalize().into()
}

//! Saved states, which spare a reader the start of a long stream.

use rusqlite::params;

use crate::{Error, Log, Query, Row, Seq, Transaction};

/// The state of a stream just after one of its rows.
#[derive(Debug, Clone)]
pub struct Snapshot {
    /// The last row that the state includes.
    pub row: Row,
    /// The encoded state.
    pub state: Vec<u8>,
}

impl Log {
    /// The stream's snapshot in this layout, unless it is missing, damaged or of another history.
    pub fn snapshot(&self, stream: &str, layout: &str) -> Option<Snapshot> {
        let sql = "SELECT seq, checksum, state FROM snapshots WHERE stream = ?1 AND layout = ?2";
        let (seq, stored, state): (Seq, [u8; 32], Vec<u8>) =
            self.one(sql, [stream, layout], |row| row.try_into()).ok()??;
        let row = self.first(Query::stream(stream).after(seq - 1)).ok()??;
        (stored == checksum(&row, layout, &state)).then_some(Snapshot { row, state })
    }
}

impl Transaction<'_> {
    /// Keeps `snapshot` in place of its stream's last one in this layout.
    pub fn save_snapshot(&self, layout: &str, snapshot: &Snapshot) -> Result<(), Error> {
        let Snapshot { row, state } = snapshot;
        self.execute(
            "REPLACE INTO snapshots VALUES (?, ?, ?, ?, ?)",
            params![row.stream, layout, row.seq, checksum(row, layout, state), state],
        )
    }
}

fn checksum(row: &Row, layout: &str, state: &[u8]) -> [u8; 32] {
    blake3::Hasher::new_keyed(&row.hash.0).update(layout.as_bytes()).update(state).finalize().into()
}

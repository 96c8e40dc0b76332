//! Making a new chain from some of an old one's rows, or from altered ones.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use parlor_store::{Damage, Head, Log, Query, Row, Seq, Version};

use super::{
    auditor::Auditor,
    conveyor::{Conveyor, convey},
};
use crate::{
    Error, Handle, Result, Stream,
    engine::{Event, draft, summary},
    history::AnyEvent,
};

/// Refuses a log that is missing or empty: a mistyped path must not pass for a sound backup.
pub(in crate::history) fn expect_log(engine: &Handle) -> Result<()> {
    let missing = engine.with_log(|log| {
        // A log whose end cannot be read is there, and damaged.
        let is_empty = !log.exists()? || log.head().is_ok_and(|head| head.seq == Seq(0));
        Ok(log.path().map(PathBuf::from).filter(|_| is_empty))
    })?;
    match missing {
        Some(path) if path.exists() => {
            Err(Error::NotFound(format!("{} holds no events", path.display())))
        }
        Some(path) => Err(Error::NotFound(format!("there is no log at {}", path.display()))),
        None => Ok(()),
    }
}

/// Writes the log as `engine` sees it to a new file, with each row as `alter` leaves it.
pub(in crate::history) fn rewrite(
    engine: &Handle,
    into: &Path,
    mut alter: impl FnMut(&mut Stream, &mut [AnyEvent]),
) -> Result<Head> {
    let engine = engine.pinned()?;
    let last = engine.head()?;
    Rewrite::to(into, |rewrite| {
        for row in engine.rows(Query::all()) {
            let row = row?;
            if row.seq != rewrite.chain.head.seq + 1 {
                return Err(row.damage("events before it are missing").into());
            }
            let (mut stream, mut events) = AnyEvent::decode_through(&row, last)?;
            alter(&mut stream, &mut events);
            rewrite.push(&row, &stream, events).map_err(|error| match error.is_damage() {
                true => Error::Refused(format!("the new log would not be valid: {error}")),
                false => error,
            })?;
            engine.report_progress(row.seq.0, last.0);
        }
        Ok(())
    })
}

/// The row as it would be if the log ended with event `last`.
pub(in crate::history) fn cut_after(row: Row, last: Seq) -> Result<Row, Damage> {
    if row.head().seq <= last {
        return Ok(row);
    }
    let (stream, events) = AnyEvent::decode_through(&row, last)?;
    let draft =
        draft(&stream, &events).ok_or_else(|| row.damage("its events cannot share a row"))?;
    Ok(Row::seal(
        draft,
        Head { seq: row.seq - 1, hash: row.prev },
        row.txn,
        row.version,
        row.time_ms,
    ))
}

/// Rows keep their times, and those that shared a transaction still do.
#[derive(Default)]
pub(in crate::history) struct Chain {
    head: Head,
    old_txn: Seq,
    txn: Seq,
    versions: HashMap<String, Version>,
}

impl Chain {
    /// The row that `events` would be, in the place of `old`.
    pub(in crate::history) fn seal<E: Event>(
        &self,
        old: &Row,
        stream: &Stream,
        events: &[E],
    ) -> Result<Row, Damage> {
        let draft =
            draft(stream, events).ok_or_else(|| old.damage("its events cannot share a row"))?;
        let txn = if old.txn == self.old_txn { self.txn } else { self.head.seq + 1 };
        let version = self.versions.get(&draft.stream).copied().unwrap_or(Version(1));
        Ok(Row::seal(draft, self.head, txn, version, old.time_ms))
    }

    /// Extends the chain by a row that [`Chain::seal`] made.
    pub(in crate::history) fn extend(&mut self, old: &Row, row: &Row) {
        self.head = row.head();
        self.old_txn = old.txn;
        self.txn = row.txn;
        let next = row.version + u64::from(row.count);
        match self.versions.get_mut(&row.stream) {
            Some(version) => *version = next,
            None => drop(self.versions.insert(row.stream.clone(), next)),
        }
    }
}

/// A new log in the making, which takes only rows that would verify.
pub(in crate::history) struct Rewrite<'a> {
    to_file: &'a mut Conveyor<(Row, Vec<AnyEvent>)>,
    chain: Chain,
    auditor: Auditor,
}

impl Rewrite<'_> {
    /// Makes a new file with the rows that `fill` pushes.
    pub(in crate::history) fn to(
        path: &Path,
        fill: impl FnOnce(&mut Rewrite) -> Result<()>,
    ) -> Result<Head> {
        let (head, ()) = convey(
            |to_file| {
                let (chain, auditor) = Default::default();
                let mut rewrite = Rewrite { to_file, chain, auditor };
                fill(&mut rewrite).map(|()| rewrite.chain.head)
            },
            |rows| {
                Log::create(path, |loader| {
                    for sound in rows {
                        let (row, events) = sound?;
                        loader.push(&row, &summary(&events))?;
                    }
                    Ok(())
                })
            },
        )?;
        Ok(head)
    }

    /// Appends `events` in the place of `old`, and returns the number of the first.
    pub(in crate::history) fn push(
        &mut self,
        old: &Row,
        stream: &Stream,
        events: Vec<AnyEvent>,
    ) -> Result<Seq> {
        let row = self.chain.seal(old, stream, &events)?;
        self.auditor.audit(&row)?;
        self.chain.extend(old, &row);
        let seq = row.seq;
        self.to_file.push((row, events)).map(|()| seq)
    }
}

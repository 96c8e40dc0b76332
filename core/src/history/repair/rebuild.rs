//! Building a new log from some of an old one's rows, or from altered ones.
//!
//! Leaving out or altering one row changes the hashes of all that follow, and may change their
//! numbers. So each row is sealed again as the next of a new [`Chain`].

use std::collections::HashMap;

use parlor_store::{Damage, Draft, Head, Loader, Query, Row, Seq, Version};

use super::auditor::Auditor;
use crate::{
    Error, Handle, Result, Stream,
    engine::{Event, draft, summary},
    history::AnyEvent,
};

/// Copies the log as `engine` sees it into `loader`, letting `alter` edit each row on the way.
pub(in crate::history) fn copy_rows(
    engine: &Handle,
    loader: &mut Loader,
    mut alter: impl FnMut(&mut Stream, &mut [AnyEvent]),
) -> Result<Head> {
    let engine = engine.tied_to_generation().pinned()?;
    let last = engine.head()?;
    let mut builder = LogBuilder::new(loader);
    let mut old_head = Head::default();
    for row in engine.rows(Query::all()) {
        let row = row?;
        if row.seq != old_head.seq + 1 {
            return Err(row.damage("events before it are missing").into());
        }
        if row.prev != old_head.hash {
            return Err(row.damage("it does not follow from the event before").into());
        }
        old_head = row.head();
        let (mut stream, mut events) = AnyEvent::decode_through(&row, last)?;
        alter(&mut stream, &mut events);
        builder.push(&row, &stream, &events).map_err(|error| match error.is_damage() {
            true => Error::Refused(format!("the new log would not be valid: {error}")),
            false => error,
        })?;
        engine.report_progress(row.seq.0, last.0);
    }
    Ok(builder.head())
}

/// The row as it would be if the log ended with event `last`.
pub(in crate::history) fn cut_after(row: Row, last: Seq) -> Result<Row, Damage> {
    if row.head().seq <= last {
        return Ok(row);
    }
    let (stream, events) = AnyEvent::decode_through(&row, last)?;
    let before = Head { seq: row.seq - 1, hash: row.prev };
    Ok(Row::seal(draft_for(&row, &stream, &events)?, before, row.txn, row.version, row.time_ms))
}

fn draft_for<E: Event>(old: &Row, stream: &Stream, events: &[E]) -> Result<Draft, Damage> {
    draft(stream, events).ok_or_else(|| old.damage("its events cannot share a row"))
}

/// Numbers and hashes the rows of a new log. They keep their times, and those that shared a
/// transaction still do.
#[derive(Default)]
pub(in crate::history) struct Chain {
    head: Head,
    /// The last row's transaction, as the old log numbered it.
    old_txn: Seq,
    /// The same transaction in the new log.
    txn: Seq,
    next_versions: HashMap<String, Version>,
}

impl Chain {
    /// The next row of the chain, which holds `events` and stands for the row `old`.
    pub(in crate::history) fn seal<E: Event>(
        &self,
        old: &Row,
        stream: &Stream,
        events: &[E],
    ) -> Result<Row, Damage> {
        let draft = draft_for(old, stream, events)?;
        let txn = if old.txn == self.old_txn { self.txn } else { self.head.seq + 1 };
        let version = self.next_versions.get(&draft.stream).copied().unwrap_or(Version(1));
        Ok(Row::seal(draft, self.head, txn, version, old.time_ms))
    }

    /// Extends the chain by a row that [`Chain::seal`] made.
    pub(in crate::history) fn extend(&mut self, old: &Row, row: &Row) {
        self.head = row.head();
        self.old_txn = old.txn;
        self.txn = row.txn;
        self.next_versions.insert(row.stream.clone(), row.version + u64::from(row.count));
    }
}

/// Fills a new log, and takes only rows that `verify` would accept.
pub(super) struct LogBuilder<'a, 'log> {
    loader: &'a mut Loader<'log>,
    chain: Chain,
    auditor: Auditor,
}

impl<'a, 'log> LogBuilder<'a, 'log> {
    pub(super) fn new(loader: &'a mut Loader<'log>) -> Self {
        Self { loader, chain: Chain::default(), auditor: Auditor::default() }
    }

    pub(super) fn head(&self) -> Head {
        self.chain.head
    }

    /// Appends `events` in the place of the row `old`, and returns the new number of the first.
    pub(super) fn push(&mut self, old: &Row, stream: &Stream, events: &[AnyEvent]) -> Result<Seq> {
        let row = self.chain.seal(old, stream, events)?;
        self.auditor.audit(&row)?;
        self.chain.extend(old, &row);
        self.loader.push(&row, &summary(events))?;
        Ok(row.seq)
    }
}

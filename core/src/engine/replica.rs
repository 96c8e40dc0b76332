//! A state, and how much of its stream it has seen.

use std::sync::Arc;

use parlor_store::{Damage, Log, Query, Row, Seq, Snapshot, Version};

use super::{
    Event, Mark, Rows, Stamp, State, Violation, ensure,
    event::{decode_each, encode},
};
use crate::{Result, Stream};

/// Fewer rows than this replay faster than a snapshot is written.
const SNAPSHOT_MIN_ROWS: usize = 64;
/// A snapshot is due when the events since the last one pass this share of its size.
const SNAPSHOT_SHARE: usize = 8;

#[derive(Default)]
pub(crate) struct Replica<S> {
    pub state: Arc<S>,
    pub version: Version,
    /// The stream has no rows up to here that the state lacks.
    through: Seq,
    backlog: Backlog,
}

/// What a new reader would have to replay.
#[derive(Default)]
struct Backlog {
    rows: usize,
    bytes: usize,
    snapshot_bytes: usize,
}

impl<S: State> Replica<S> {
    /// The state just after event `at`, from the stream's snapshot if that is old enough.
    pub(super) fn load(log: &Log, stream: &Stream, at: Seq) -> Result<Self> {
        let snapshot = S::LAYOUT.and_then(|layout| log.snapshot(&stream.to_string(), layout));
        let snapshot = snapshot.filter(|snapshot| snapshot.row.head().seq <= at);
        let mut replica = snapshot.and_then(Self::restore).unwrap_or_default();
        replica.catch_up(log, stream, at)?;
        Ok(replica)
    }

    fn restore(Snapshot { row, state }: Snapshot) -> Option<Self> {
        Some(Self {
            state: Arc::new(S::restore(&state)?),
            version: row.version + u64::from(row.count) - 1,
            through: row.head().seq,
            backlog: Backlog { snapshot_bytes: state.len(), ..Backlog::default() },
        })
    }

    pub(super) fn catch_up(&mut self, log: &Log, stream: &Stream, at: Seq) -> Result<()> {
        let query = Query::stream(stream.to_string()).after(self.through).through(at);
        for row in Rows::of(log, query) {
            self.feed(&row?, at, S::apply)?;
        }
        self.through = at;
        Ok(())
    }

    /// Catches up without the log, if the log's last row is the only one that is new.
    pub(super) fn step_to(&mut self, last: &Row, stream: &Stream) -> Result<()> {
        if last.seq == self.through + 1 && last.stream == stream.to_string() {
            self.feed(last, last.head().seq, S::apply)?;
            self.through = last.head().seq;
        }
        Ok(())
    }

    /// Applies the stream's next row under all the rules.
    pub(crate) fn audit(&mut self, row: &Row) -> Result<(), Damage> {
        let mut encoded = Vec::with_capacity(row.events.len());
        self.feed(row, row.head().seq, |state, stamp, event| {
            encode(event, &mut encoded);
            ensure(event.mark().map(Mark::label) == row.kind, "its row has the wrong kind")?;
            state.check(event)?;
            state.apply(stamp, event)
        })?;
        // An export holds events and not bytes, so other bytes for the same events would not import.
        if encoded == row.events { Ok(()) } else { Err(row.damage("parlor does not encode it so")) }
    }

    /// Hands `step` the events of the stream's next row, as far as event `at`.
    pub(crate) fn feed(
        &mut self,
        row: &Row,
        at: Seq,
        mut step: impl FnMut(&mut S, Stamp, &S::Event) -> Result<(), Violation>,
    ) -> Result<(), Damage> {
        row.continues(self.version)?;
        let state = Arc::make_mut(&mut self.state);
        let mut stamp = Stamp { seq: row.seq, version: row.version, time_ms: row.time_ms };
        decode_each(row, |event| {
            let Stamp { seq, version, .. } = stamp;
            if seq <= at {
                step(state, stamp, event).map_err(|rule| Damage { seq, ..row.damage(rule) })?;
                (stamp.seq, stamp.version) = (seq + 1, version + 1);
            }
            Ok(())
        })?;
        self.version = stamp.version - 1;
        self.backlog.rows += 1;
        self.backlog.bytes += row.events.len();
        Ok(())
    }

    /// Takes a snapshot if replay has grown long beside the state's size.
    pub(super) fn save_if_due(&mut self, log: &mut Log, stream: &Stream) -> Result<()> {
        let Backlog { rows, bytes, snapshot_bytes } = self.backlog;
        let due = rows >= SNAPSHOT_MIN_ROWS && bytes >= snapshot_bytes / SNAPSHOT_SHARE;
        let Some(layout) = S::LAYOUT.filter(|_| due) else { return Ok(()) };
        let newest = Query::stream(stream.to_string()).through(self.through).newest_first();
        let (Some(row), Some(state)) = (log.first(newest)?, self.state.save()) else {
            return Ok(());
        };
        self.backlog = Backlog { snapshot_bytes: state.len(), ..Backlog::default() };
        Ok(log.save_snapshot(layout, &Snapshot { row, state })?)
    }
}

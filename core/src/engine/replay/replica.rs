//! A replica: the state of one stream in memory, and how much of the stream it includes.
//!
//! It starts from a snapshot or from nothing, and catches up by applying the rows that are newer.

use std::sync::Arc;

use parlor_store::{Damage, Log, Query, Row, Seq, Snapshot, Version};

use super::encoding::{decode_each, encode};
use crate::{
    GameKind, Result, Stream,
    engine::{Event, Mark, Role, Rows, Stamp, State, Violation, ensure},
};

/// Fewer rows than this replay faster than a snapshot is written.
const SNAPSHOT_MIN_ROWS: usize = 64;
/// A new snapshot is due once the events since the last snapshot take up an eighth of its size.
const SNAPSHOT_SHARE: usize = 8;

#[derive(Default)]
pub(crate) struct Replica<S> {
    pub state: Arc<S>,
    pub version: Version,
    /// Whether the stream is a game that takes no more moves: it has ended, or was imported.
    pub(in crate::engine) is_closed: bool,
    /// The shipped tree or language of this name, kept while the stream has no events.
    pub(in crate::engine) shipped: Option<Arc<S>>,
    /// How far the log has been searched for the stream's events. It may lie beyond `newest`.
    through: Seq,
    /// The last event that the state includes.
    pub(in crate::engine) newest: Seq,
    backlog: Backlog,
}

/// What a new process would have to replay on top of the last snapshot.
#[derive(Default)]
struct Backlog {
    rows: usize,
    bytes: usize,
    snapshot_bytes: usize,
}

impl<S: State> Replica<S> {
    /// The state just after event `at`, starting from the snapshot unless that is later than `at`.
    pub(in crate::engine) fn load(log: &Log, stream: &Stream, at: Seq) -> Result<Self> {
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
            newest: row.head().seq,
            backlog: Backlog { snapshot_bytes: state.len(), ..Backlog::default() },
            ..Self::default()
        })
    }

    pub(in crate::engine) fn catch_up(
        &mut self,
        log: &Log,
        stream: &Stream,
        at: Seq,
    ) -> Result<()> {
        let query = Query::stream(stream.to_string()).after(self.through).through(at);
        for row in Rows::of(log, query) {
            self.feed(&row?, at, S::apply)?;
        }
        self.through = at;
        Ok(())
    }

    /// Applies a row that this engine is about to commit. It is decoded from its bytes, as it will
    /// be in every later replay.
    pub(in crate::engine) fn admit(
        &mut self,
        row: &Row,
        step: impl FnMut(&mut S, Stamp, &S::Event) -> Result<(), Violation>,
    ) -> Result<(), Damage> {
        self.through = row.head().seq;
        self.feed(row, self.through, step)
    }

    /// Applies the stream's next row and runs every check on it, for `verify` and `import`.
    pub(crate) fn audit(&mut self, row: &Row, kind: Option<GameKind>) -> Result<(), Damage> {
        let mut encoded = Vec::with_capacity(row.events.len());
        self.feed(row, row.head().seq, |state, stamp, event| {
            encode(event, &mut encoded);
            let label = Mark::of(event).zip(kind).map(|(mark, kind)| mark.label(kind));
            ensure(label == row.kind, "its row has the wrong kind")?;
            state.check(event)?;
            state.apply(stamp, event)
        })?;
        // An import encodes the exported events again. If that gave other bytes than this row has,
        // the hashes would differ, and the log's own export would be refused.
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
        let is_marked = row.kind.is_some();
        decode_each(row, |event: &S::Event| {
            let Stamp { seq, version, .. } = stamp;
            if seq <= at {
                self.is_closed |= is_marked && closes(event.role());
                step(state, stamp, event).map_err(|rule| Damage { seq, ..row.damage(rule) })?;
                stamp = Stamp { seq: seq + 1, version: version + 1, ..stamp };
            }
            Ok(())
        })?;
        self.version = stamp.version - 1;
        self.newest = stamp.seq - 1;
        self.shipped = None;
        self.backlog.rows += 1;
        self.backlog.bytes += row.events.len();
        Ok(())
    }

    /// Whether enough has happened since the last snapshot to be worth a new one.
    pub(in crate::engine) fn is_snapshot_due(&self) -> bool {
        let Backlog { rows, bytes, snapshot_bytes } = self.backlog;
        S::LAYOUT.is_some() && rows >= SNAPSHOT_MIN_ROWS && bytes >= snapshot_bytes / SNAPSHOT_SHARE
    }

    pub(in crate::engine) fn save_snapshot(
        &mut self,
        log: &mut Log,
        stream: &Stream,
    ) -> Result<()> {
        let Some(layout) = S::LAYOUT else { return Ok(()) };
        let Some(state) = self.state.save() else { return Ok(()) };
        self.backlog = Backlog { snapshot_bytes: state.len(), ..Backlog::default() };
        let newest = Query::stream(stream.to_string()).through(self.through).newest_first();
        let Some(row) = log.first(newest)? else { return Ok(()) };
        Ok(log.save_snapshot(layout, &Snapshot { row, state })?)
    }
}

/// Whether a game takes no more moves after an event with this role.
fn closes(role: Role) -> bool {
    match role {
        Role::Start(opening) => opening.imported,
        other => matches!(other, Role::End),
    }
}

//! Keeping account of a guest's writes.
//!
//! Each game that they start and each tree that they plant is entered in the room as theirs, in the
//! same transaction, so no crash can part them from it. What they write is also counted, so that a
//! server can limit it.

use std::{
    collections::BTreeSet,
    mem,
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use parlor_store::{Query, Row, Seq, Version};

use crate::{
    Error, Handle, Name, Result, Stream,
    engine::{Meter, Overseer, Writer, stream_of},
    room::{Presence, Room, RoomEvent, SeatId},
    twenty::{TreeWrite, refit_time},
};

/// About what a row takes on disk besides its events: two hashes, its names and its index entries.
const ROW_BYTES: u64 = 160;
/// A larger row is parlor's own doing, as when a guest's round brings in a newer deck.
const LARGEST_OWN_ROW_BYTES: u64 = 128 << 10;

/// What a guest's work has cost.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Usage {
    /// For how long it held up other players: its time in the engine, and the fits of guessers. That
    /// includes the fit which the next round will have to wait for, if a tree was changed.
    pub delay: Duration,
    /// By how much it has made the log grow.
    pub bytes: u64,
}

pub(super) struct Account {
    pub seat: SeatId,
    writes: Mutex<Writes>,
}

/// What was written since the last report.
#[derive(Default)]
struct Writes {
    bytes: u64,
    trees: BTreeSet<(Name, TreeWrite)>,
}

impl Account {
    pub(super) fn new(seat: SeatId) -> Self {
        Self { seat, writes: Mutex::default() }
    }

    pub(super) fn metered<T>(&self, engine: &Handle, work: impl FnOnce() -> T) -> (T, Usage) {
        let (done, delay) = Meter::measure(work);
        let Writes { bytes, trees } = mem::take(&mut *self.writes());
        let refits = trees.iter().map(|(tree, write)| refit_time(engine, tree, *write));
        (done, Usage { delay: delay + refits.sum(), bytes })
    }

    fn writes(&self) -> MutexGuard<'_, Writes> {
        self.writes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Counts a new row, and gives the event that makes its stream the guest's, if it began one.
    fn enter(&self, row: &Row) -> Result<Option<RoomEvent>> {
        let stream = stream_of(row)?;
        let is_first = row.version == Version(1);
        // Only the copy of what ships with parlor opens a stream unmarked, and no guest asked for that.
        if is_first && row.kind.is_none() {
            return Ok(None);
        }
        self.writes().bytes += ROW_BYTES + (row.events.len() as u64).min(LARGEST_OWN_ROW_BYTES);
        if let Stream::Tree(tree) = &stream {
            // A round's result follows the round's own rows, in their transaction.
            let write = if row.txn < row.seq { TreeWrite::Round } else { TreeWrite::Change };
            self.writes().trees.insert((tree.clone(), write));
        }
        Ok(match stream {
            Stream::Game(game) if is_first => Some(RoomEvent::Began { seat: self.seat, game }),
            Stream::Tree(tree) if is_first => Some(RoomEvent::Planted { seat: self.seat, tree }),
            _ => None,
        })
    }
}

impl Overseer for Account {
    fn before_write(&self, writer: &mut Writer) -> Result<()> {
        let room = writer.view().state::<Room>(&Stream::Room)?;
        match room.seat(self.seat).map(|seat| seat.presence) {
            Some(Presence::Here) => Ok(()),
            _ => Err(Error::Refused("you are no longer in the room".into())),
        }
    }

    fn after_write(&self, writer: &mut Writer, head_before: Seq) -> Result<()> {
        let rows = writer.view().rows(Query::all().after(head_before));
        let mut claims = Vec::new();
        for row in rows {
            claims.extend(self.enter(&row?)?);
        }
        self.writes().bytes += ROW_BYTES * claims.len() as u64;
        writer.append::<Room>(&Stream::Room, &claims)
    }
}

//! The states of the streams in use, so that a command replays only what is new.

use std::{any::Any, collections::HashMap};

use parlor_store::{Generation, Head, Log};

use crate::{
    Result, Stream,
    engine::{Replica, State},
};

/// The most games that are kept. Their states are small.
const GAMES: usize = 4096;
/// The most trees and languages that are kept.
const SUBJECTS: usize = 64;

/// A replica is ahead of the disk only under the write lock: a write that loses rows empties the
/// cache.
#[derive(Default)]
pub(in crate::engine) struct Cache {
    games: HashMap<Stream, Entry>,
    subjects: HashMap<Stream, Entry>,
    /// The end of the log, as far as this engine has seen or written it.
    head: Head,
    /// The generation of the log that the states were read from.
    generation: Generation,
    /// Rises whenever someone else has written. A replica that was caught up in the present era
    /// is still up to date, which spares a live game a query for each tick.
    era: u64,
    uses: u64,
}

#[derive(Default)]
struct Entry {
    /// One for each type of state that is read from the stream.
    replicas: Vec<Kept>,
    last_use: u64,
}

struct Kept {
    replica: Box<dyn AnyReplica>,
    caught_up_in: Option<u64>,
}

trait AnyReplica: Any + Send {
    fn is_snapshot_due(&self) -> bool;
    fn save_snapshot(&mut self, log: &mut Log, stream: &Stream) -> Result<()>;
}

impl<S: State> AnyReplica for Replica<S> {
    fn is_snapshot_due(&self) -> bool {
        Replica::is_snapshot_due(self)
    }

    fn save_snapshot(&mut self, log: &mut Log, stream: &Stream) -> Result<()> {
        Replica::save_snapshot(self, log, stream)
    }
}

impl Kept {
    fn is_of<S: State>(&self) -> bool {
        (&*self.replica as &dyn Any).is::<Replica<S>>()
    }
}

impl Cache {
    /// Notes where the log ends now, before anything is read. A redaction empties the cache.
    pub(in crate::engine) fn look_at(&mut self, head: Head, generation: Generation) {
        if generation != self.generation {
            *self = Self { generation, ..Self::default() };
        }
        self.era += u64::from(head != self.head);
        self.head = head;
    }

    /// Notes this engine's own rows, which the stream's replica of type `S` has taken in.
    pub(in crate::engine) fn wrote<S: State>(&mut self, stream: &Stream, head: Head) {
        self.head = head;
        let replicas = self.shelf(stream).0.get_mut(stream).map(|entry| &mut entry.replicas);
        for other in replicas.into_iter().flatten().filter(|kept| !kept.is_of::<S>()) {
            other.caught_up_in = None;
        }
    }

    /// The replica of `stream`, brought up to the end of the log.
    pub(in crate::engine) fn replica<S: State>(
        &mut self,
        log: &Log,
        stream: &Stream,
    ) -> Result<&mut Replica<S>> {
        let head = self.head.seq;
        let era = Some(self.era);
        let replicas = &mut self.entry(stream).replicas;
        // It is taken out while it catches up, so that an error leaves nothing half done.
        let found = replicas.iter().position(Kept::is_of::<S>).map(|at| replicas.swap_remove(at));
        let replica = match found {
            Some(mut kept) if kept.caught_up_in != era => {
                downcast::<S>(&mut kept).catch_up(log, stream, head)?;
                kept.replica
            }
            Some(kept) => kept.replica,
            None => Box::new(Replica::<S>::load(log, stream, head)?),
        };
        Ok(downcast(replicas.push_mut(Kept { replica, caught_up_in: era })))
    }

    pub(in crate::engine) fn forget(&mut self, stream: &Stream) {
        self.shelf(stream).0.remove(stream);
    }

    pub(in crate::engine) fn is_snapshot_due(&self) -> bool {
        let mut kept = self.subjects.values().flat_map(|entry| &entry.replicas);
        kept.any(|kept| kept.replica.is_snapshot_due())
    }

    /// Snapshots are a cache too: failing to save one costs only time.
    pub(in crate::engine) fn save_due_snapshots(&mut self, log: &mut Log) {
        for (stream, entry) in &mut self.subjects {
            let replicas = entry.replicas.iter_mut().map(|kept| &mut kept.replica);
            for replica in replicas.filter(|replica| replica.is_snapshot_due()) {
                // A state from before a redaction would put the text back on disk.
                if log.generation() != self.generation {
                    return;
                }
                if let Err(error) = replica.save_snapshot(log, stream) {
                    tracing::warn!(%stream, %error, "no snapshot was saved");
                }
            }
        }
    }

    /// The stream's entry. A new one on a full shelf displaces the one that was used longest ago.
    fn entry(&mut self, stream: &Stream) -> &mut Entry {
        self.uses += 1;
        let now = self.uses;
        let (shelf, capacity) = self.shelf(stream);
        if shelf.len() >= capacity && !shelf.contains_key(stream) {
            let oldest = shelf.values().map(|entry| entry.last_use).min();
            shelf.retain(|_, entry| Some(entry.last_use) != oldest);
        }
        let entry = shelf.entry(stream.clone()).or_default();
        entry.last_use = now;
        entry
    }

    fn shelf(&mut self, stream: &Stream) -> (&mut HashMap<Stream, Entry>, usize) {
        match stream.game() {
            Some(_) => (&mut self.games, GAMES),
            None => (&mut self.subjects, SUBJECTS),
        }
    }
}

fn downcast<S: State>(kept: &mut Kept) -> &mut Replica<S> {
    (&mut *kept.replica as &mut dyn Any).downcast_mut().expect("it was chosen by its type")
}

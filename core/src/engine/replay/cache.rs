//! The states of the streams in use, so that a command replays only the events that are new.
//!
//! Games are kept apart from trees and languages, so that many small games cannot push out a tree
//! that is slow to replay. In each group, the least recently used stream makes way for a new one.

use std::{any::Any, collections::HashMap};

use parlor_store::{Generation, Head, Log};

use crate::{
    Result, Stream,
    engine::{Replica, State},
};

/// The most games that are kept. Their states are small.
const GAMES: usize = 4096;
/// The most trees and languages that are kept. A class whose pupils each have several must fit.
const SUBJECTS: usize = 1024;

/// The replicas in use, each a stream's state in memory. They include uncommitted events only while
/// the write lock is held, because the cache is emptied whenever a write is rolled back.
#[derive(Default)]
pub(in crate::engine) struct Cache {
    games: HashMap<Stream, Entry>,
    subjects: HashMap<Stream, Entry>,
    /// The end of the log, as far as this engine has seen or written it.
    head: Head,
    /// The generation of the log that the states were read from.
    generation: Generation,
    /// Rises whenever another process is found to have written. A replica that caught up in the
    /// present era needs no query for new rows, which saves one on every tick of a live game.
    era: u64,
    /// Counts the lookups. It is the clock for [`Entry::last_use`].
    uses: u64,
}

#[derive(Default)]
struct Entry {
    /// One for each type of state that is built from the stream, such as a tree and its evidence.
    replicas: Vec<CachedReplica>,
    last_use: u64,
}

struct CachedReplica {
    replica: Box<dyn AnyReplica>,
    /// The cache's `era` when the replica last caught up. `None` if it is known to be behind.
    caught_up_in: Option<u64>,
}

/// A replica of any type of state.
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

impl CachedReplica {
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

    /// Notes that this engine has appended to `stream`. Its replica of type `S` has applied the new
    /// rows already, and any others must catch up.
    pub(in crate::engine) fn wrote<S: State>(&mut self, stream: &Stream, head: Head) {
        self.head = head;
        let replicas = self.group_of(stream).0.get_mut(stream).map(|entry| &mut entry.replicas);
        for other in replicas.into_iter().flatten().filter(|cached| !cached.is_of::<S>()) {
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
        // The replica is taken out while it catches up, so that an error drops it from the cache.
        let found =
            replicas.iter().position(CachedReplica::is_of::<S>).map(|at| replicas.swap_remove(at));
        let replica = match found {
            Some(mut cached) if cached.caught_up_in != era => {
                downcast::<S>(&mut cached).catch_up(log, stream, head)?;
                cached.replica
            }
            Some(cached) => cached.replica,
            None => Box::new(Replica::<S>::load(log, stream, head)?),
        };
        Ok(downcast(replicas.push_mut(CachedReplica { replica, caught_up_in: era })))
    }

    pub(in crate::engine) fn forget(&mut self, stream: &Stream) {
        self.group_of(stream).0.remove(stream);
    }

    pub(in crate::engine) fn is_snapshot_due(&self) -> bool {
        let mut cached = self.subjects.values().flat_map(|entry| &entry.replicas);
        cached.any(|cached| cached.replica.is_snapshot_due())
    }

    /// Saves the snapshots that are due. A failure is only logged, since it costs nothing but time.
    pub(in crate::engine) fn save_due_snapshots(&mut self, log: &mut Log) {
        for (stream, entry) in &mut self.subjects {
            let replicas = entry.replicas.iter_mut().map(|cached| &mut cached.replica);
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

    /// The stream's entry. If its group is full, a new entry evicts the least recently used.
    fn entry(&mut self, stream: &Stream) -> &mut Entry {
        self.uses += 1;
        let now = self.uses;
        let (entries, capacity) = self.group_of(stream);
        if entries.len() >= capacity && !entries.contains_key(stream) {
            let oldest = entries.values().map(|entry| entry.last_use).min();
            entries.retain(|_, entry| Some(entry.last_use) != oldest);
        }
        let entry = entries.entry(stream.clone()).or_default();
        entry.last_use = now;
        entry
    }

    /// The entries that `stream` belongs among, and how many of them are kept.
    fn group_of(&mut self, stream: &Stream) -> (&mut HashMap<Stream, Entry>, usize) {
        match stream.game() {
            Some(_) => (&mut self.games, GAMES),
            None => (&mut self.subjects, SUBJECTS),
        }
    }
}

fn downcast<S: State>(cached: &mut CachedReplica) -> &mut Replica<S> {
    (&mut *cached.replica as &mut dyn Any).downcast_mut().expect("it was chosen by its type")
}

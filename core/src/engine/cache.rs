//! The states of the streams in use, so that a command replays only what is new.

use std::any::Any;

use parlor_store::{Log, Row, Seq};

use super::{Replica, State};
use crate::{Result, Stream};

const CAPACITY: usize = 64;

/// Replicas learn only from committed rows, so none is ahead of the log.
#[derive(Default)]
pub(super) struct Cache {
    /// Most recently used last.
    replicas: Vec<(Stream, Box<dyn Cached>)>,
    /// The last row that this engine committed, which a live game need not read back.
    pub committed: Option<Row>,
}

trait Cached: Any {
    fn save_if_due(&mut self, log: &mut Log, stream: &Stream) -> Result<()>;
}

impl<S: State> Cached for Replica<S> {
    fn save_if_due(&mut self, log: &mut Log, stream: &Stream) -> Result<()> {
        Replica::save_if_due(self, log, stream)
    }
}

impl Cache {
    /// Reads the replica of `stream`, brought up to `head`.
    pub(super) fn read<S: State, T>(
        &mut self,
        log: &Log,
        stream: &Stream,
        head: Seq,
        read: impl FnOnce(&Replica<S>) -> T,
    ) -> Result<T> {
        let replica = match self.take::<S>(stream) {
            Some(mut replica) => {
                if let Some(last) = self.committed.as_ref().filter(|row| row.head().seq == head) {
                    replica.step_to(last, stream)?;
                }
                replica.catch_up(log, stream, head)?;
                replica
            }
            None => Box::new(Replica::load(log, stream, head)?),
        };
        let value = read(&replica);
        if self.replicas.len() == CAPACITY {
            self.replicas.remove(0);
        }
        self.replicas.push((stream.clone(), replica));
        Ok(value)
    }

    fn take<S: State>(&mut self, stream: &Stream) -> Option<Box<Replica<S>>> {
        let index = self.replicas.iter().rposition(|(name, replica)| {
            name == stream && (&**replica as &dyn Any).is::<Replica<S>>()
        })?;
        (self.replicas.remove(index).1 as Box<dyn Any>).downcast().ok()
    }

    /// Snapshots are a cache too: failing to save one costs only time.
    pub(super) fn save_due_snapshots(&mut self, log: &mut Log) {
        for (stream, replica) in &mut self.replicas {
            if let Err(error) = replica.save_if_due(log, stream) {
                tracing::warn!(%stream, %error, "no snapshot was saved");
            }
        }
    }
}

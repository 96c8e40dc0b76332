//! The states of the streams in use, so that a command replays only what is new.

use std::any::Any;

use parlor_store::{Log, Seq};

use super::{Replica, State};
use crate::{Result, Stream};

const CAPACITY: usize = 64;

/// Most recently used last. Replicas learn only from committed rows, so none is ahead of the log.
#[derive(Default)]
pub(super) struct Cache(Vec<(Stream, Box<dyn Cached>)>);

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
            Some(mut replica) => replica.catch_up(log, stream, head).map(|()| replica)?,
            None => Box::new(Replica::load(log, stream, head)?),
        };
        let value = read(&replica);
        if self.0.len() == CAPACITY {
            self.0.remove(0);
        }
        self.0.push((stream.clone(), replica));
        Ok(value)
    }

    fn take<S: State>(&mut self, stream: &Stream) -> Option<Box<Replica<S>>> {
        let index = self.0.iter().rposition(|(name, replica)| {
            name == stream && (&**replica as &dyn Any).is::<Replica<S>>()
        })?;
        (self.0.remove(index).1 as Box<dyn Any>).downcast().ok()
    }

    /// Snapshots are a cache too: failing to save one costs only time.
    pub(super) fn save_due_snapshots(&mut self, log: &mut Log) {
        for (stream, replica) in &mut self.0 {
            if let Err(error) = replica.save_if_due(log, stream) {
                tracing::warn!(%stream, %error, "no snapshot was saved");
            }
        }
    }
}

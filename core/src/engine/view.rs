//! What a command sees on the engine's thread.

use std::sync::Arc;

use parlor_store::{Log, Query, Seq, Version};

use super::{Event, Replica, Rows, Stamp, State, cache::Cache, decode};
use crate::{Name, Result, Stream};

/// The world just after one event.
pub(crate) struct View<'a> {
    pub(super) log: &'a Log,
    /// Absent for a view of the past.
    pub(super) cache: Option<&'a mut Cache>,
    pub(super) at: Seq,
}

impl<'a> View<'a> {
    pub(crate) fn log(&self) -> &'a Log {
        self.log
    }

    pub(crate) fn at(&self) -> Seq {
        self.at
    }

    pub(crate) fn rows(&self, query: Query) -> Rows<'a> {
        Rows::of(self.log, query.through(self.at))
    }

    /// The trees or the languages that have a stream, now or later.
    pub(crate) fn names(&self, prefix: &str) -> Result<Vec<Name>> {
        let streams = self.log.streams(prefix)?;
        Ok(streams.iter().filter_map(|stream| stream[prefix.len()..].parse().ok()).collect())
    }

    /// What the events of `stream` add up to.
    pub(crate) fn state<S: State>(&mut self, stream: &Stream) -> Result<Arc<S>> {
        let read = |replica: &Replica<S>| (replica.version, replica.state.clone());
        let (version, state) = match &mut self.cache {
            Some(cache) => cache.read(self.log, stream, self.at, read)?,
            None => read(&Replica::load(self.log, stream, self.at)?),
        };
        if version == Version(0) { self.shipped_state(stream).map(Arc::new) } else { Ok(state) }
    }

    /// What ships has always been there: as the log's copy has it, or else as the binary does.
    fn shipped_state<S: State>(&self, stream: &Stream) -> Result<S> {
        let (seq, time_ms, event) = match self.log.first(Query::stream(stream.to_string()))? {
            Some(row) => (row.seq, row.time_ms, decode(&row)?.into_iter().next()),
            None => (Seq(0), 0, S::shipped(stream)),
        };
        let mut state = S::default();
        if let Some(event) = event.filter(Event::is_shipped) {
            let stamp = Stamp { seq, version: Version(1), time_ms };
            state.apply(stamp, &event).map_err(|rule| parlor_store::Damage {
                seq,
                stream: Some(stream.to_string()),
                cause: rule.to_string(),
            })?;
        }
        Ok(state)
    }
}

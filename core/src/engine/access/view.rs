//! Reading states, as they are now or as they were just after an earlier event.
//!
//! Present states come from the engine's cache. A past state is replayed each time, unless its
//! stream has not changed since.

use std::sync::Arc;

use parlor_store::{Damage, Log, Query, Seq, Version};

use crate::{
    Error, Name, Result, Stream,
    engine::{Event, Replica, Rows, Stamp, State, decode, replay::cache::Cache},
};

/// Every stream as it stood just after one event.
pub(crate) struct View<'a> {
    pub(in crate::engine) log: &'a Log,
    pub(in crate::engine) cache: &'a mut Cache,
    pub(in crate::engine) at: Seq,
    /// Whether the log goes on after `at`.
    pub(in crate::engine) is_past: bool,
}

impl<'a> View<'a> {
    pub(crate) fn log(&self) -> &'a Log {
        self.log
    }

    pub(crate) fn at(&self) -> Seq {
        self.at
    }

    /// A view of the log just after event `at`, which must not be later than this view's.
    pub(crate) fn rewound_to(&mut self, at: Seq) -> View<'_> {
        View { log: self.log, cache: self.cache, at, is_past: self.is_past || at < self.at }
    }

    pub(crate) fn rows(&self, query: Query) -> Rows<'a> {
        Rows::of(self.log, query.through(self.at))
    }

    /// The names of the trees or languages in the log, even those that were made after `at`.
    pub(crate) fn names(&self, prefix: &str) -> Result<Vec<Name>> {
        let streams = self.log.streams(prefix)?;
        Ok(streams.iter().filter_map(|stream| stream[prefix.len()..].parse().ok()).collect())
    }

    /// What the events of `stream` add up to.
    pub(crate) fn state<S: State>(&mut self, stream: &Stream) -> Result<Arc<S>> {
        Ok(self.dated_state(stream)?.1)
    }

    /// [`View::state`], with the number of the stream's newest event. Work that is derived from the
    /// state stays valid for as long as that number is the same.
    pub(crate) fn dated_state<S: State>(&mut self, stream: &Stream) -> Result<(Seq, Arc<S>)> {
        let log = self.log;
        self.with_replica(stream, |replica: &mut Replica<S>| {
            if replica.version > Version(0) {
                return Ok((replica.newest, replica.state.clone()));
            }
            let shipped = replica.shipped.take().map_or_else(|| shipped_state(log, stream), Ok)?;
            Ok((Seq(0), replica.shipped.insert(shipped).clone()))
        })
    }

    /// [`View::state`], but an error if `stream` is a game that is missing, over or imported.
    pub(crate) fn open_state<S: State>(&mut self, stream: &Stream) -> Result<Arc<S>> {
        let Some(game) = stream.game() else { return self.state(stream) };
        self.with_replica(stream, |replica: &mut Replica<S>| match replica.version {
            Version(0) => Err(game.missing()),
            _ if replica.is_closed => Err(Error::Refused(format!("{game} is over"))),
            _ => Ok(replica.state.clone()),
        })
    }

    /// [`View::open_state`], but an error unless the stream still has exactly `version` events.
    pub(crate) fn unchanged_state<S: State>(
        &mut self,
        stream: &Stream,
        version: Version,
    ) -> Result<Arc<S>> {
        let present = self.with_replica(stream, |replica: &mut Replica<S>| Ok(replica.version))?;
        // A game without events does not exist, and `open_state` says so.
        let is_missing = present == Version(0) && stream.game().is_some();
        if present != version && !is_missing {
            return Err(Error::Stale(format!("{stream} has moved on, so nothing was changed")));
        }
        self.open_state(stream)
    }

    fn with_replica<S: State, T>(
        &mut self,
        stream: &Stream,
        read: impl FnOnce(&mut Replica<S>) -> Result<T>,
    ) -> Result<T> {
        if self.is_past && self.has_changed_since(stream) {
            return read(&mut Replica::load(self.log, stream, self.at)?);
        }
        read(self.cache.replica(self.log, stream)?)
    }

    /// Whether `stream` has events after `at`. If its newest row is damaged this is true, so that
    /// the state is replayed only as far as `at`, which may still work.
    fn has_changed_since(&self, stream: &Stream) -> bool {
        let newest = self.log.first(Query::stream(stream.to_string()).newest_first());
        newest.map_or(true, |newest| newest.is_some_and(|row| row.head().seq > self.at))
    }
}

/// The state of a stream before its first event. That is empty, unless the stream ships with
/// parlor.
///
/// A shipped tree counts as having always been there. It is read from the log's copy if one was
/// made later, so that the past looks the same under every release, and otherwise from the binary.
fn shipped_state<S: State>(log: &Log, stream: &Stream) -> Result<Arc<S>> {
    let (seq, time_ms, event) = match log.first(Query::stream(stream.to_string()))? {
        Some(row) => (row.seq, row.time_ms, decode(&row)?.into_iter().next()),
        None => (Seq(0), 0, S::shipped(stream)),
    };
    let mut state = S::default();
    if let Some(event) = event.filter(Event::is_shipped) {
        let damage = |cause| Damage { seq, stream: Some(stream.to_string()), cause };
        let stamp = Stamp { seq, version: Version(1), time_ms };
        state.apply(stamp, &event).map_err(|rule| damage(rule.to_string()))?;
    }
    Ok(Arc::new(state))
}

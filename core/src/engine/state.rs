//! What replaying a stream gives.

use parlor_store::{Seq, Version};
use serde::de::DeserializeOwned;

use super::Event;
use crate::Stream;

/// The fold of a stream's events. Its methods do no I/O and read no clock.
pub trait State: Default + Clone + Send + Sync + 'static {
    /// The events of the stream.
    type Event: Event + DeserializeOwned;

    /// Names the layout of this state's snapshots, if it has any. Change it with the fields.
    const LAYOUT: Option<&'static str> = None;

    /// Moves on by one event, in live play and in replay alike.
    ///
    /// An event that cannot follow this state is refused, and leaves the state as it was.
    fn apply(&mut self, at: Stamp, event: &Self::Event) -> Result<(), Violation>;

    /// The rules that are too costly for every replay, such as that an apple fell fairly.
    ///
    /// An event must pass them before it is committed, and again in `verify` and `import`.
    fn check(&self, _event: &Self::Event) -> Result<(), Violation> {
        Ok(())
    }

    /// The first event of `stream`, if parlor ships with it.
    fn shipped(_stream: &Stream) -> Option<Self::Event> {
        None
    }

    /// The state as a snapshot.
    fn save(&self) -> Option<Vec<u8>> {
        None
    }

    /// The state that [`State::save`] wrote.
    fn restore(_snapshot: &[u8]) -> Option<Self> {
        None
    }
}

/// Where and when an event was written.
#[derive(Debug, Clone, Copy, Default)]
pub struct Stamp {
    /// Its number in the log.
    pub seq: Seq,
    /// Its number in its stream.
    pub version: Version,
    /// Its time, in Unix milliseconds.
    pub time_ms: i64,
}

/// The rule that an event breaks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Violation(pub &'static str);

/// Refuses an event unless a rule `holds`.
pub fn ensure(holds: bool, otherwise: &'static str) -> Result<(), Violation> {
    if holds { Ok(()) } else { Err(Violation(otherwise)) }
}

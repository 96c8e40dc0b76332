//! States: what the events of a stream add up to, such as a board or a tree.
//!
//! Live play and replay build a state with the same [`State::apply`], so they cannot disagree.

use parlor_store::{Seq, Version};
use serde::de::DeserializeOwned;

use super::Event;
use crate::Stream;

/// What a stream's events add up to, such as a board. Its methods do no I/O and read no clock.
pub trait State: Default + Clone + Send + Sync + 'static {
    /// The events of the stream.
    type Event: Event + DeserializeOwned;

    /// A name for the format of this state's snapshots, if it has any. Change the name whenever
    /// the fields change, so that older snapshots are ignored.
    const LAYOUT: Option<&'static str> = None;

    /// Advances the state by one event, in live play and in replay alike.
    ///
    /// An event that cannot follow this state is refused, and leaves the state as it was.
    fn apply(&mut self, at: Stamp, event: &Self::Event) -> Result<(), Violation>;

    /// Checks the rules that cost too much to run on every replay, such as that an apple fell where
    /// the seed says.
    ///
    /// An event must pass them before it is committed, and again in `verify` and `import`.
    fn check(&self, _event: &Self::Event) -> Result<(), Violation> {
        Ok(())
    }

    /// If `stream` is a tree or a language that ships with parlor, the event that creates it.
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

/// Fails with the message `otherwise` unless the rule `holds`.
pub fn ensure(holds: bool, otherwise: &'static str) -> Result<(), Violation> {
    if holds { Ok(()) } else { Err(Violation(otherwise)) }
}

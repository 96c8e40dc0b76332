//! Hearing that the log has changed, whichever process changed it.

use parlor_store::{Generation, Seq};
use tokio::{sync::watch, task::unconstrained};

use crate::{Error, Result};

/// Lets its owner wait for the log to change. While any follower exists, the engine polls for other
/// processes' commits.
#[derive(Clone)]
pub struct Follower {
    latest: watch::Receiver<Latest>,
    /// The log's generation, which rises with each redaction, as of the last `take_redaction`.
    generation: Generation,
}

/// What the engine last saw of the log.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Latest {
    pub newest: Seq,
    pub generation: Generation,
}

impl Follower {
    pub(super) fn new(latest: watch::Receiver<Latest>) -> Self {
        let generation = latest.borrow().generation;
        Self { latest, generation }
    }

    /// Blocks until the log is longer than `seen`, and returns its newest event.
    pub fn wait_past(&mut self, seen: Seq) -> Result<Seq> {
        // Inside a task, tokio would otherwise make this yield to a runtime that it is blocking.
        pollster::block_on(unconstrained(self.grown_past(seen)))
    }

    /// [`Follower::wait_past`] for async code.
    pub async fn grown_past(&mut self, seen: Seq) -> Result<Seq> {
        self.wait_until(|latest| latest.newest > seen).await
    }

    /// As [`Follower::grown_past`], but it also returns once [`Follower::take_redaction`] is true.
    pub async fn changed_since(&mut self, seen: Seq) -> Result<Seq> {
        let known = self.generation;
        self.wait_until(|latest| latest.newest > seen || latest.generation != known).await
    }

    /// Whether the log was redacted in place since the last call. If so, all that was read from it
    /// before should be read again. It never blocks.
    pub fn take_redaction(&mut self) -> bool {
        let generation = self.latest.borrow().generation;
        std::mem::replace(&mut self.generation, generation) != generation
    }

    /// The newest event that the engine has heard of. It never blocks.
    pub fn newest(&self) -> Seq {
        self.latest.borrow().newest
    }

    async fn wait_until(&mut self, holds: impl FnMut(&Latest) -> bool) -> Result<Seq> {
        self.latest.wait_for(holds).await.map(|latest| latest.newest).or(Err(Error::Stopped))
    }
}

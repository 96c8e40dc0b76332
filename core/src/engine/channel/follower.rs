//! Hearing that the log has grown.

use parlor_store::Seq;
use tokio::{sync::watch, task::unconstrained};

use crate::{Error, Result};

/// Hears when the log grows. The engine looks for other processes' commits while one exists.
#[derive(Clone)]
pub struct Follower(pub(in crate::engine) watch::Receiver<Seq>);

impl Follower {
    /// Blocks until the log is longer than `seen`, and returns its newest event.
    pub fn wait_past(&mut self, seen: Seq) -> Result<Seq> {
        // Inside a task, tokio would otherwise make this yield to a runtime that it is blocking.
        pollster::block_on(unconstrained(self.grown_past(seen)))
    }

    /// [`Follower::wait_past`] for async code.
    pub async fn grown_past(&mut self, seen: Seq) -> Result<Seq> {
        self.0.wait_for(|&newest| newest > seen).await.map(|newest| *newest).or(Err(Error::Stopped))
    }

    /// The newest event that the engine has heard of. It never blocks.
    pub fn newest(&self) -> Seq {
        *self.0.borrow()
    }
}

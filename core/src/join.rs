//! Doing two things at once.

use std::{panic, thread};

/// Runs `here` on this thread and `beside` on another.
pub(crate) fn join<A, B: Send>(
    here: impl FnOnce() -> A,
    beside: impl FnOnce() -> B + Send,
) -> (A, B) {
    thread::scope(|scope| {
        let beside = scope.spawn(beside);
        (here(), beside.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
    })
}

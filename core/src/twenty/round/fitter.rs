//! The thread on which guessers are fitted, one at a time.
//!
//! A class that ends its rounds together would otherwise take every core, and the allocator would
//! keep a guesser's worth of memory for each thread that had ever made one.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::{
        LazyLock,
        mpsc::{self, Sender},
    },
    thread,
};

use crate::{Error, Result};

type Job = Box<dyn FnOnce() + Send>;

static JOBS: LazyLock<Sender<Job>> = LazyLock::new(|| {
    let (jobs, queue) = mpsc::channel::<Job>();
    thread::spawn(move || {
        queue.into_iter().for_each(|job| _ = panic::catch_unwind(AssertUnwindSafe(job)));
    });
    jobs
});

/// Waits for `fit` to have its turn and finish.
pub(super) fn run<T: Send + 'static>(
    fit: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    // A program's main thread is no crowd, and its heap grows with far fewer system calls.
    if thread::current().name() == Some("main") {
        return fit();
    }
    let (reply, answer) = mpsc::sync_channel(1);
    JOBS.send(Box::new(move || _ = reply.send(fit()))).ok();
    answer.recv().unwrap_or_else(|_| Err(Error::Bug("fitting the guesser panicked".into())))
}

//! Measuring the time that other threads spend on a caller's behalf.
//!
//! A server can read its own thread's clock, but a command also has jobs run on the engine's thread,
//! and guessers fitted on others. The time that it merely waits for other callers is not counted.

use std::{
    cell::RefCell,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    thread::{self, ThreadId},
    time::{Duration, Instant},
};

thread_local! {
    static CURRENT: RefCell<Meter> = RefCell::default();
}

/// Adds up time for the caller on whose thread it was fetched. It does nothing if nobody is measuring.
#[derive(Clone, Default)]
pub(crate) struct Meter(Option<(ThreadId, Arc<AtomicU64>)>);

impl Meter {
    /// Runs `work`, and gives the time that other threads spent on it.
    pub(crate) fn measure<T>(work: impl FnOnce() -> T) -> (T, Duration) {
        let nanoseconds = Arc::<AtomicU64>::default();
        let outer = CURRENT.replace(Self(Some((thread::current().id(), nanoseconds.clone()))));
        let done = work();
        CURRENT.set(outer);
        (done, Duration::from_nanos(nanoseconds.load(Relaxed)))
    }

    /// This thread's meter, to be sent along with a job.
    pub(crate) fn current() -> Self {
        CURRENT.with_borrow(Self::clone)
    }

    /// Runs a job, and counts its time unless this is the caller's own thread.
    pub(crate) fn time<T>(&self, job: impl FnOnce() -> T) -> T {
        match &self.0 {
            Some((caller, nanoseconds)) if *caller != thread::current().id() => {
                let start = Instant::now();
                let done = job();
                nanoseconds.fetch_add(start.elapsed().as_nanos() as u64, Relaxed);
                done
            }
            _ => job(),
        }
    }
}

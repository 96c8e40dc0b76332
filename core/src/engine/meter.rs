//! Measuring for how long a caller holds up the others.
//!
//! The engine runs one job at a time, and guessers are fitted one at a time. Time that is spent there
//! delays everyone, whichever thread spends it. The time that a caller merely waits is not counted.

use std::{
    cell::RefCell,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

thread_local! {
    static CURRENT: RefCell<Meter> = RefCell::default();
}

/// Adds up time for the caller on whose thread it was fetched. It does nothing if nobody is measuring.
#[derive(Clone, Default)]
pub(crate) struct Meter(Option<Arc<AtomicU64>>);

impl Meter {
    /// Runs `work`, and gives the time of its jobs that were [timed](Self::time).
    pub(crate) fn measure<T>(work: impl FnOnce() -> T) -> (T, Duration) {
        let nanoseconds = Arc::<AtomicU64>::default();
        let outer = CURRENT.replace(Self(Some(nanoseconds.clone())));
        let done = work();
        CURRENT.set(outer);
        (done, Duration::from_nanos(nanoseconds.load(Relaxed)))
    }

    /// This thread's meter, to be sent along with a job.
    pub(crate) fn current() -> Self {
        CURRENT.with_borrow(Self::clone)
    }

    /// Runs a job that others must wait for, and counts its time.
    pub(crate) fn time<T>(&self, job: impl FnOnce() -> T) -> T {
        let Some(nanoseconds) = &self.0 else { return job() };
        let start = Instant::now();
        let done = job();
        nanoseconds.fetch_add(start.elapsed().as_nanos() as u64, Relaxed);
        done
    }
}

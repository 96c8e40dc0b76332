//! The threads on which guessers are fitted, one guesser at a time.
//!
//! When a class ends its rounds together, many callers want a fit at once. On their own threads
//! they would take every core, and the allocator would keep a guesser's worth of memory for each
//! thread that had ever fitted one.

use std::sync::{LazyLock, Mutex};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::guessers::lock;
use crate::engine::Meter;

/// Much of a fit is serial, so more threads would cost memory and gain little.
const THREADS: usize = 2;

static POOL: LazyLock<Mutex<ThreadPool>> = LazyLock::new(|| {
    let pool = ThreadPoolBuilder::new().num_threads(THREADS).build();
    Mutex::new(pool.expect("the system can start two threads"))
});

/// Waits for earlier fits to finish, and then runs `fit`. Its parallel loops use the same threads.
pub(super) fn run<T: Send>(fit: impl FnOnce() -> T + Send) -> T {
    let meter = Meter::current();
    lock(&POOL).install(|| meter.time(fit))
}

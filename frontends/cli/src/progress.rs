//! A sign of life on stderr, if that is a terminal, whenever a command has long been silent.
//!
//! It is a spinner, with a bar once the work has said how far it is. There is no estimate of the
//! time left, since events differ a thousandfold in what they cost.

use std::{
    io::{self, IsTerminal, Read},
    sync::{
        Mutex, MutexGuard, Once, PoisonError,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    thread,
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A shorter silence needs no sign of life.
const PATIENCE: Duration = Duration::from_millis(500);
const FRAME: Duration = Duration::from_millis(100);

static WORK: Mutex<Option<Work>> = Mutex::new(None);
static DONE: AtomicU64 = AtomicU64::new(0);
/// Zero while it is unknown.
static TOTAL: AtomicU64 = AtomicU64::new(0);

struct Work {
    doing: &'static str,
    silent_since: Instant,
    /// Dropping it clears its line.
    sign: Option<ProgressBar>,
}

impl Work {
    fn draw(&mut self) {
        let sign = self.sign.get_or_insert_with(|| {
            ProgressBar::new_spinner()
                .with_message(self.doing)
                .with_finish(ProgressFinish::AndClear)
        });
        let done = DONE.load(Relaxed);
        let total = TOTAL.load(Relaxed);
        // Work may go on after all is counted, as when indexes are built, and a full bar looks stuck.
        let bar = if done < total { " {bar:30} {percent:>3}%" } else { "" };
        let style = ProgressStyle::with_template(&format!("{{spinner}} {{msg}}{bar}"));
        sign.set_style(style.expect("the template is well formed"));
        sign.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
    }
}

fn work() -> MutexGuard<'static, Option<Work>> {
    WORK.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Says what the command is doing, from now until [`end`].
pub(crate) fn begin(doing: &'static str) {
    static DRAWING: Once = Once::new();
    report(0, 0);
    *work() = Some(Work { doing, silent_since: Instant::now(), sign: None });
    DRAWING.call_once(|| {
        if io::stderr().is_terminal() {
            thread::spawn(keep_drawing);
        }
    });
}

fn keep_drawing() {
    loop {
        thread::sleep(FRAME);
        work().iter_mut().filter(|it| it.silent_since.elapsed() >= PATIENCE).for_each(Work::draw);
    }
}

/// Clears the sign for good, as before waiting for the user.
pub(crate) fn end() {
    work().take();
}

/// Clears the sign for `write` to use the terminal. It comes back after the next long silence.
pub(crate) fn make_way<T>(write: impl FnOnce() -> T) -> T {
    let mut work = work();
    work.iter_mut().for_each(|it| it.sign = None);
    let written = write();
    work.iter_mut().for_each(|it| it.silent_since = Instant::now());
    written
}

/// Says how much of how much is done.
pub(crate) fn report(done: u64, total: u64) {
    DONE.store(done, Relaxed);
    TOTAL.store(total, Relaxed);
}

/// A reader whose bytes count as done.
pub(crate) struct Counting<R>(pub R);

impl<R: Read> Read for Counting<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&bytes| _ = DONE.fetch_add(bytes as u64, Relaxed))
    }
}

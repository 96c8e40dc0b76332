//! A bar or a spinner on stderr for long work. It shows only in a terminal.

use std::{
    io::{self, IsTerminal},
    sync::{Mutex, MutexGuard, PoisonError},
    thread,
    time::Duration,
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use parlor_core::{Handle, Result};

/// Work that is done sooner than this needs no sign of life.
const PATIENCE: Duration = Duration::from_millis(500);
const SPINNER_STEP: Duration = Duration::from_millis(100);

/// The spinner of a command that has yet to say anything.
static SPINNER: Mutex<Option<ProgressBar>> = Mutex::new(None);

fn spinner() -> MutexGuard<'static, Option<ProgressBar>> {
    SPINNER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Shows a spinner once the wait is long, until [`hush`].
pub(crate) fn spin(doing: &'static str) {
    if !io::stderr().is_terminal() {
        return;
    }
    let fresh = ProgressBar::new_spinner().with_message(doing);
    *spinner() = Some(fresh.with_finish(ProgressFinish::AndClear));
    thread::spawn(move || {
        thread::sleep(PATIENCE);
        while spinner().as_ref().map(ProgressBar::tick).is_some() {
            thread::sleep(SPINNER_STEP);
        }
    });
}

/// Clears the spinner, before anything else is written or the user is waited for.
pub(crate) fn hush() {
    spinner().take();
}

/// A bar that clears itself when it is dropped.
pub(crate) fn bar(doing: &'static str, total: u64) -> ProgressBar {
    hush();
    let style = ProgressStyle::with_template("{msg} {bar:30} {percent:>3}%  {eta} left");
    let bar = ProgressBar::new(total).with_style(style.expect("the template is well formed"));
    bar.with_message(doing).with_finish(ProgressFinish::AndClear)
}

/// Runs `work` with a handle whose long commands move a bar.
pub(crate) fn showing<T>(
    engine: &Handle,
    doing: &'static str,
    work: impl FnOnce(&Handle) -> Result<T>,
) -> Result<T> {
    work(&moving(engine, &bar(doing, 1)))
}

/// A handle whose long commands move `bar`.
pub(crate) fn moving(engine: &Handle, bar: &ProgressBar) -> Handle {
    let bar = bar.clone();
    engine.with_progress(move |done, total| {
        bar.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
    })
}

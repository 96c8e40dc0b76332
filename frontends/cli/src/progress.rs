//! A bar on stderr for long work. It shows only in a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use parlor_core::{Handle, Result};

/// A bar that clears itself when it is dropped.
pub(crate) fn bar(doing: &'static str, total: u64) -> ProgressBar {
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

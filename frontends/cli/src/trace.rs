//! Tracing, on stderr.

use std::{
    env,
    io::{self, IsTerminal},
    sync::atomic::{AtomicBool, Ordering},
};

use tracing::Level;
use tracing_subscriber::{filter::Targets, fmt, prelude::*};

static SCREEN_IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// Starts tracing, if `-v` or `RUST_LOG` asks for it.
pub(crate) fn start(verbosity: u8) {
    let targets = match verbosity {
        0 => env::var("RUST_LOG").ok().and_then(|directives| directives.parse().ok()),
        1 => Some(Targets::new().with_default(Level::INFO)),
        _ => Some(Targets::new().with_default(Level::DEBUG)),
    };
    if let Some(targets) = targets {
        let stderr = io::stderr.with_filter(|_| !SCREEN_IS_TAKEN.load(Ordering::Relaxed));
        tracing_subscriber::registry().with(fmt::layer().with_writer(stderr)).with(targets).init();
    }
}

/// From now on, traces go only to a stderr that is redirected.
pub(crate) fn keep_off_the_terminal() {
    SCREEN_IS_TAKEN.store(io::stderr().is_terminal(), Ordering::Relaxed);
}

//! The ways in which a server is asked to stop: Ctrl-C, the system's request, or its window closing.
//!
//! [`listen`] takes effect at once, so a request that comes before its future is first awaited is
//! not missed.

use std::io;

/// Gives a future that ends when the server should stop.
#[cfg(unix)]
pub(crate) fn listen() -> io::Result<impl Future<Output = ()>> {
    use std::io::IsTerminal;
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    // `nohup` sends the output to a file and has hang-ups ignored, which listening would undo.
    let has_window = io::stdout().is_terminal();
    let mut hang_up = has_window.then(|| signal(SignalKind::hangup())).transpose()?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
            Some(()) = async { hang_up.as_mut()?.recv().await } => {}
        }
    })
}

/// Gives a future that ends when the server should stop.
#[cfg(windows)]
pub(crate) fn listen() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};
    let mut interrupt = ctrl_c()?;
    let mut break_key = ctrl_break()?;
    // Once this has been received, Windows waits five seconds for the process to end by itself.
    let mut close = ctrl_close()?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = break_key.recv() => {}
            _ = close.recv() => {}
        }
    })
}

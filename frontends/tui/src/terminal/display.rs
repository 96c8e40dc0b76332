//! Taking the terminal over, and giving it back.

use std::{
    io::{self, BufWriter, Stdout},
    mem::ManuallyDrop,
    sync::atomic::{AtomicBool, Ordering},
};

use ratatui::{
    Frame, Terminal,
    backend::CrosstermBackend,
    crossterm::{
        cursor::Show,
        event::{
            DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
        },
        execute,
        terminal::{self, EnterAlternateScreen, LeaveAlternateScreen},
    },
};

/// Room for a large frame, so that it reaches the terminal in one piece.
const FRAME_BYTES: usize = 256 << 10;

/// Shared with the panic hook, which may run on any thread.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// The terminal in raw mode and on its alternate screen, until this is released or dropped.
///
/// ratatui's own `Drop` is kept from running: it panics once the terminal has hung up.
pub(super) struct Display(ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>);

impl Display {
    pub(super) fn take() -> io::Result<Self> {
        let backend = CrosstermBackend::new(BufWriter::with_capacity(FRAME_BYTES, io::stdout()));
        let mut display = Self(ManuallyDrop::new(Terminal::new(backend)?));
        display.retake().map(|()| display)
    }

    /// Sets the modes afresh, since a shell may have changed them while the process was stopped.
    pub(super) fn retake(&mut self) -> io::Result<()> {
        restore();
        IS_TAKEN.store(true, Ordering::SeqCst);
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, EnableBracketedPaste, EnableMouseCapture)?;
        self.forget_picture()
    }

    pub(super) fn release(&mut self) {
        restore();
    }

    /// Makes the next frame a whole one.
    pub(super) fn forget_picture(&mut self) -> io::Result<()> {
        if !IS_TAKEN.load(Ordering::SeqCst) {
            return Ok(());
        }
        // Not `clear`, which waits for a cursor report that the input thread would swallow.
        let size = self.0.size()?;
        self.0.resize(size.into())
    }

    /// Does nothing once the terminal is released, so a dead one cannot fail twice.
    pub(super) fn draw(&mut self, render: impl FnOnce(&mut Frame)) -> io::Result<()> {
        // The lock keeps another thread's panic from restoring the terminal in mid-frame.
        let _stdout = io::stdout().lock();
        if IS_TAKEN.load(Ordering::SeqCst) {
            self.0.draw(render)?;
        }
        Ok(())
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        restore();
    }
}

/// Leaves the terminal as it was found. It may be gone, so failures are passed over.
pub(super) fn restore() {
    let mut stdout = io::stdout().lock();
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        execute!(stdout, DisableMouseCapture, DisableBracketedPaste, LeaveAlternateScreen, Show)
            .ok();
        terminal::disable_raw_mode().ok();
    }
}

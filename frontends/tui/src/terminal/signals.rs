//! Signals and hang-ups as messages, and job control.

use std::{
    io::{self, IsTerminal},
    os::fd::AsFd,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::Sender,
    },
    thread,
    time::Duration,
};

use nix::{
    poll::{PollFd, PollFlags, PollTimeout, poll},
    sys::signal::{self, Signal},
    unistd::{self, Pid},
};
use signal_hook::{
    consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP},
    flag, iterator,
};

use super::message::{HUNG_UP, Message};

const ENDINGS: [i32; 4] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];

pub(super) struct Signals {
    /// Set by the handler itself, so a process that is woken only to be ended knows it at once.
    is_ending: Arc<AtomicBool>,
}

impl Signals {
    pub(super) fn forward(sender: Sender<Message>) -> io::Result<Self> {
        forward_hang_up(sender.clone());
        let is_ending = Arc::<AtomicBool>::default();
        for signal in ENDINGS {
            flag::register(signal, is_ending.clone())?;
        }
        let mut signals = iterator::Signals::new(ENDINGS.into_iter().chain([SIGTSTP, SIGCONT]))?;
        let message = |signal| match signal {
            SIGTSTP => Message::Stop,
            SIGCONT => Message::Continued,
            ending => Message::End(128 + ending as u8),
        };
        thread::spawn(move || signals.forever().all(|signal| sender.send(message(signal)).is_ok()));
        Ok(Self { is_ending })
    }

    pub(super) fn is_ending(&self) -> bool {
        self.is_ending.load(Ordering::SeqCst)
    }
}

/// A terminal can close without a SIGHUP, and crossterm then reads nothing from it for ever.
fn forward_hang_up(sender: Sender<Message>) {
    thread::spawn(move || {
        while io::stdout().is_terminal() {
            wait_for_hang_up();
        }
        sender.send(Message::End(HUNG_UP)).ok();
    });
}

/// Returns when the terminal may have closed. Only Linux's `poll` can be trusted with a terminal.
fn wait_for_hang_up() {
    if cfg!(target_os = "linux") {
        let stdout = io::stdout();
        poll(&mut [PollFd::new(stdout.as_fd(), PollFlags::POLLHUP)], PollTimeout::NONE).ok();
    } else {
        thread::sleep(Duration::from_millis(500));
    }
}

/// Whether a shell runs this process as a job, and so could wake it.
pub(super) fn has_job_control() -> bool {
    unistd::getsid(None) != Ok(unistd::getpgrp())
}

/// Asks the whole job to stop, as Ctrl-Z does outside raw mode.
pub(super) fn suspend_job() {
    signal::kill(Pid::from_raw(0), Signal::SIGTSTP).ok();
}

/// Does what SIGTSTP would have done without its handler.
pub(super) fn stop() {
    signal::raise(Signal::SIGSTOP).ok();
}

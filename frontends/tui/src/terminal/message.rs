//! What wakes the loop.

use crate::app::{Finished, Input};

/// The exit status of a program whose terminal hung up.
pub(super) const HUNG_UP: u8 = 129;

pub(super) enum Message {
    Input(Input),
    Finished(Finished),
    Resized,
    /// A signal asks the process to stop for now.
    #[cfg(unix)]
    Stop,
    /// The process was stopped, and runs again.
    #[cfg(unix)]
    Continued,
    /// Time to go, with this exit status.
    End(u8),
}

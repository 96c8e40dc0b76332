//! A write on its way to the engine: the command's closure, and a channel for its result.
//!
//! The result is held back until the commit is over, so that no caller hears of an event that is
//! not on disk.

use std::{
    any::Any,
    panic::{self, AssertUnwindSafe},
    sync::mpsc::{self, Receiver, SyncSender},
};

use tracing::Span;

use crate::{Error, Name, Result, engine::Writer};

/// A command's write, on its way into a commit that it may share with others.
pub(in crate::engine) trait PendingWrite: Send {
    fn player(&self) -> Option<Name>;

    /// A dry run, on a copy of the command, so that it can be run again for real. The outcome is
    /// kept, and is final if the command did not try to write.
    fn try_out(&mut self, writer: &mut Writer);

    /// Runs the command and keeps its outcome. False if it failed.
    fn run(&mut self, writer: &mut Writer) -> bool;

    /// Sends the command's outcome to its caller, or the error in `commit` if the commit failed.
    fn answer(self: Box<Self>, commit: Result<(), parlor_store::Error>);
}

struct Write<F, T> {
    command: Option<F>,
    player: Option<Name>,
    span: Span,
    outcome: Option<Result<T>>,
    reply: SyncSender<Result<T>>,
}

pub(in crate::engine) fn pending_write<T: Send + 'static>(
    player: Option<Name>,
    command: impl FnOnce(&mut Writer) -> Result<T> + Clone + Send + 'static,
) -> (Box<dyn PendingWrite>, Receiver<Result<T>>) {
    let (reply, answer) = mpsc::sync_channel(1);
    let span = Span::current();
    (Box::new(Write { command: Some(command), player, span, outcome: None, reply }), answer)
}

impl<F, T> PendingWrite for Write<F, T>
where
    F: FnOnce(&mut Writer) -> Result<T> + Clone + Send,
    T: Send,
{
    fn player(&self) -> Option<Name> {
        self.player.clone()
    }

    fn try_out(&mut self, writer: &mut Writer) {
        let copy = self.command.clone();
        self.run(writer);
        self.command = copy;
    }

    fn run(&mut self, writer: &mut Writer) -> bool {
        let _entered = self.span.enter();
        self.outcome = self.command.take().map(|command| contained(|| command(writer)));
        matches!(self.outcome, Some(Ok(_)))
    }

    fn answer(self: Box<Self>, commit: Result<(), parlor_store::Error>) {
        let outcome = match (self.outcome, commit) {
            // This write met the storage error itself, so its error is the more precise one.
            (Some(Err(own @ Error::Log(_))), _) => Err(own),
            (_, Err(shared)) => Err(shared.into()),
            (outcome, Ok(())) => outcome.unwrap_or(Err(Error::Stopped)),
        };
        self.reply.send(outcome).ok();
    }
}

/// Turns a panic into an error, so that a command with a bug fails alone.
pub(in crate::engine) fn contained<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let message = |payload: Box<dyn Any + Send>| match payload.downcast::<String>() {
        Ok(message) => *message,
        Err(other) => other.downcast_ref::<&str>().unwrap_or(&"it panicked").to_string(),
    };
    panic::catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|payload| Err(Error::Bug(message(payload))))
}

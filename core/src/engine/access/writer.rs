//! Appending events, while a command holds the write lock.
//!
//! Each new row is read back and applied to the cached state at once. So a command sees its own
//! events, and an event that could not be replayed is never committed.

use parlor_store::{Damage, Loader, Log, Query, Seq, Transaction};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    Error, GameId, GameKind, Name, Result, Stream,
    engine::{
        Mark, Stamp, State, View, Violation,
        replay::{cache::Cache, encoding::drafts},
    },
};

/// The reply to a command that altered a tree or a language, once the change is on disk.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Changed {
    /// The number of the event that records the change.
    pub seq: Seq,
    /// The tree or the language.
    pub stream: Stream,
    /// The change in words.
    pub summary: String,
}

/// One command's transaction. Most commands use it only through [`Decide`](crate::engine::Decide).
pub(crate) struct Writer<'a, 'log> {
    pub(in crate::engine) access: Access<'a, 'log>,
    pub(in crate::engine) cache: &'a mut Cache,
    pub(in crate::engine) time_ms: i64,
    pub(in crate::engine) player: Option<Name>,
}

/// Whether a writer can really write.
pub(in crate::engine) enum Access<'a, 'log> {
    Locked(&'a mut Transaction<'log>),
    /// The log has no file yet. The command is run to see whether it would write, because one that
    /// is refused must not make the file.
    Trial {
        log: &'a Log,
        would_write: bool,
    },
}

impl<'log> Access<'_, 'log> {
    fn log(&self) -> &Log {
        match self {
            Self::Locked(transaction) => transaction,
            Self::Trial { log, .. } => log,
        }
    }

    /// The transaction to write in. A trial has none, so this notes that the command would write,
    /// and stops it with an error. That error is thrown away, and the command is run again for
    /// real.
    fn transaction(&mut self) -> Result<&mut Transaction<'log>> {
        match self {
            Self::Locked(transaction) => Ok(transaction),
            Self::Trial { would_write, .. } => {
                *would_write = true;
                Err(Error::Stopped)
            }
        }
    }
}

impl Writer<'_, '_> {
    /// The states, with this transaction's events applied.
    ///
    /// Drop a state before appending to its stream. Otherwise the append has to copy all of it.
    pub(crate) fn view(&mut self) -> View<'_> {
        View { at: self.head(), log: self.access.log(), cache: self.cache, is_past: false }
    }

    pub(crate) fn player(&self) -> Option<Name> {
        self.player.clone()
    }

    /// The newest event, this transaction's included.
    pub(crate) fn head(&self) -> Seq {
        match &self.access {
            Access::Locked(transaction) => transaction.head().seq,
            Access::Trial { .. } => Seq(0),
        }
    }

    /// Appends events, each of which must pass `check` and `apply`.
    pub(crate) fn append<S: State>(&mut self, stream: &Stream, events: &[S::Event]) -> Result<()> {
        self.append_dated::<S>(stream, events, self.time_ms)
    }

    /// Appends events with a time of their own, as those of an imported game have.
    pub(crate) fn append_dated<S: State>(
        &mut self,
        stream: &Stream,
        events: &[S::Event],
        time_ms: i64,
    ) -> Result<()> {
        self.append_with(stream, events, time_ms, |state: &mut S, at, event| {
            state.check(event)?;
            state.apply(at, event)
        })
    }

    /// Appends events that pass `apply`, without running `check`. This lets a test place an apple
    /// wherever it likes.
    pub(crate) fn append_unchecked<S: State>(
        &mut self,
        stream: &Stream,
        events: &[S::Event],
    ) -> Result<()> {
        self.append_with(stream, events, self.time_ms, S::apply)
    }

    fn append_with<S: State>(
        &mut self,
        stream: &Stream,
        events: &[S::Event],
        time_ms: i64,
        step: impl Fn(&mut S, Stamp, &S::Event) -> Result<(), Violation>,
    ) -> Result<()> {
        if events.is_empty() {
            return Ok(());
        }
        let transaction = self.access.transaction()?;
        let replica = self.cache.replica::<S>(transaction, stream)?;
        for draft in drafts(stream, events) {
            let row = transaction.append(draft, time_ms)?;
            replica.admit(&row, &step).map_err(|Damage { cause, .. }| {
                Error::Bug(format!("an event for {stream} breaks its rules: {cause}"))
            })?;
        }
        let is_closed = replica.is_closed;
        self.cache.wrote::<S>(stream, transaction.head());
        if is_closed {
            self.cache.forget(stream);
        }
        Ok(())
    }

    /// Fills an empty log with the rows of another, which the caller has audited.
    pub(crate) fn load(&mut self, fill: impl FnOnce(&mut Loader) -> Result<()>) -> Result<()> {
        self.access.transaction()?.load(fill)
    }

    /// The event that copies a shipped (built-in) tree or language into the log, unless the log
    /// already has that stream.
    ///
    /// The copy goes in with the first write that depends on it. A later release may ship another
    /// tree under the same name, and the log must still replay as it did.
    pub(crate) fn missing_copy<S: State>(&self, stream: &Stream) -> Result<Option<S::Event>> {
        if stream.game().is_some() || self.access.log().has_stream(&stream.to_string())? {
            return Ok(None);
        }
        Ok(S::shipped(stream))
    }

    /// Copies a shipped tree or language into the log, unless the log has it.
    pub(crate) fn adopt<S: State>(&mut self, stream: &Stream) -> Result<()> {
        let copy = self.missing_copy::<S>(stream)?;
        self.append::<S>(stream, copy.as_slice())
    }

    /// Appends a change to a tree or a language.
    pub(crate) fn change<S: State>(&mut self, stream: &Stream, event: S::Event) -> Result<Changed> {
        self.adopt::<S>(stream)?;
        let summary = event.to_string();
        self.append::<S>(stream, &[event])?;
        Ok(Changed { seq: self.head(), stream: stream.clone(), summary })
    }

    /// The name for a new game.
    pub(crate) fn next_game(&self, kind: GameKind) -> Result<GameId> {
        let log = self.access.log();
        let mut starts = Query::kind(Mark::Start.label(kind)).newest_first().singly();
        // A damaged game must not keep a new one from starting.
        let newest = log.page(&mut starts)?.pop().and_then(|row| match row {
            Ok(row) => row.stream.parse::<GameId>().ok(),
            Err(_) => None,
        });
        for number in newest.map_or(1, |game| game.number)..u32::MAX {
            let game = GameId { kind, number };
            if !log.has_stream(&game.to_string())? {
                return Ok(game);
            }
        }
        Err(Error::Refused(format!("the log holds too many {kind} games")))
    }
}

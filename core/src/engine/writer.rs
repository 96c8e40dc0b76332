//! What a command may do while it holds the write lock.

use parlor_store::{Query, Row, Seq, Transaction};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Event, Mark, State, View, cache::Cache, event::drafts};
use crate::{Error, GameId, GameKind, Name, Result, Stream};

/// A change that is on disk.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Changed {
    /// Its event.
    pub seq: Seq,
    /// The tree or the language.
    pub stream: Stream,
    /// The change in words.
    pub summary: String,
}

/// One transaction. Its view is of the log as it was locked, without the transaction's own events.
pub(crate) struct Writer<'a> {
    pub(super) transaction: Transaction<'a>,
    pub(super) cache: &'a mut Cache,
    pub(super) locked_at: Seq,
    pub(super) time_ms: i64,
    pub(super) player: Option<Name>,
    pub(super) last_row: Option<Row>,
}

impl Writer<'_> {
    pub(crate) fn view(&mut self) -> View<'_> {
        View { log: &self.transaction, cache: Some(self.cache), at: self.locked_at }
    }

    pub(crate) fn player(&self) -> Option<Name> {
        self.player.clone()
    }

    /// The newest event, this transaction's included.
    pub(crate) fn head(&self) -> Seq {
        self.transaction.head().seq
    }

    pub(crate) fn append<E: Event>(&mut self, stream: &Stream, events: &[E]) -> Result<()> {
        self.append_dated(stream, events, self.time_ms)
    }

    /// Appends events that happened at another time.
    pub(crate) fn append_dated<E: Event>(
        &mut self,
        stream: &Stream,
        events: &[E],
        time_ms: i64,
    ) -> Result<()> {
        for draft in drafts(stream, events) {
            self.last_row = Some(self.transaction.append(draft, time_ms)?);
        }
        Ok(())
    }

    /// Appends a row of another log as it is.
    pub(crate) fn restore(&mut self, row: &Row, summary: &str) -> Result<()> {
        Ok(self.transaction.restore(row, summary)?)
    }

    /// Copies a shipped stream into the log, unless it is there, so that later releases agree on it.
    pub(crate) fn adopt<S: State>(&mut self, stream: &Stream) -> Result<()> {
        if self.transaction.has_stream(&stream.to_string())? {
            return Ok(());
        }
        self.append(stream, S::shipped(stream).as_slice())
    }

    /// Appends a change to a tree or a language.
    pub(crate) fn change<S: State>(&mut self, stream: &Stream, event: S::Event) -> Result<Changed> {
        self.adopt::<S>(stream)?;
        let summary = event.to_string();
        self.append(stream, &[event])?;
        Ok(Changed { seq: self.head(), stream: stream.clone(), summary })
    }

    /// The name for a new game.
    pub(crate) fn next_game(&self, kind: GameKind) -> Result<GameId> {
        let mut starts = Query::kind(Mark::Start(kind).label()).newest_first().singly();
        // A damaged game must not keep a new one from starting.
        let newest = self.transaction.page(&mut starts)?.pop().and_then(|row| match row {
            Ok(row) => row.stream.parse::<GameId>().ok(),
            Err(_) => None,
        });
        for number in newest.map_or(1, |game| game.number)..u32::MAX {
            let game = GameId { kind, number };
            if !self.transaction.has_stream(&game.to_string())? {
                return Ok(game);
            }
        }
        Err(Error::Refused(format!("the log holds too many {kind} games")))
    }
}

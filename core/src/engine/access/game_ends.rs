//! The first and last events of games, for lists such as `games` and `scores`.
//!
//! Those two events have rows of their own, which an index finds, so no move has to be read.

use std::collections::HashMap;

use parlor_store::{Query, Row, Seq};
use serde::de::DeserializeOwned;

use crate::{
    GameId, GameKind, Result,
    engine::{Event, Handle, Listing, Mark, decode, stream_of},
};

/// How a game began and how it ended, which is all that a listing needs.
pub(crate) struct GameEnds<E> {
    pub id: GameId,
    pub seq: Seq,
    pub time_ms: i64,
    pub first: E,
    /// Absent while the game is unfinished.
    pub last: Option<E>,
    /// When the last of those two was written.
    pub last_time_ms: i64,
}

impl<E: Event + DeserializeOwned> GameEnds<E> {
    /// The games of one kind, oldest first. With `newest`, only that many of the latest.
    pub(crate) fn of_all(
        engine: &Handle,
        kind: GameKind,
        newest: Option<usize>,
    ) -> Result<Listing<Self>> {
        let mut games = Self::marked(engine, Mark::Start.label(kind), Seq(0), newest)?;
        games.items.reverse();
        let Some(oldest) = games.items.first() else { return Ok(games) };
        let ends = Self::marked(engine, Mark::End.label(kind), oldest.seq, None)?;
        games.damage.extend(ends.damage);
        let mut ends: HashMap<_, _> = ends.items.into_iter().map(|end| (end.id, end)).collect();
        for game in &mut games.items {
            if let Some(end) = ends.remove(&game.id) {
                game.last = Some(end.first);
                game.last_time_ms = end.time_ms;
            }
        }
        Ok(games)
    }

    /// The rows with this label after event `after`, newest first.
    ///
    /// A damaged index can skip rows without any error, so the store is asked to confirm how many
    /// there should be.
    fn marked(
        engine: &Handle,
        label: String,
        after: Seq,
        limit: Option<usize>,
    ) -> Result<Listing<Self>> {
        let rows = engine.rows(Query::kind(&label).after(after).newest_first());
        let read = rows.map(|row| Self::read(&row?)).take(limit.unwrap_or(usize::MAX));
        let mut listing = Listing::gather(read)?;
        if listing.damage.is_empty() {
            let items = &listing.items;
            let found = listing.items.len();
            let oldest = items.last().filter(|_| limit == Some(found)).map(|it| it.seq);
            let range = oldest.unwrap_or(after + 1)..=items.first().map_or(after, |it| it.seq);
            let counted = engine.with_log(move |log| log.inspect_kind(&label, range, found));
            listing.damage = Listing::gather([counted])?.damage;
        }
        Ok(listing)
    }

    fn read(row: &Row) -> Result<Self> {
        let id = stream_of(row)?.game().ok_or_else(|| row.damage("it is marked as a game's"))?;
        let first = decode(row)?.swap_remove(0);
        Ok(Self {
            id,
            seq: row.seq,
            time_ms: row.time_ms,
            first,
            last: None,
            last_time_ms: row.time_ms,
        })
    }
}

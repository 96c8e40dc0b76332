//! The first and last events of games, read by their marks without the events between.

use std::collections::HashMap;

use parlor_store::{Query, Row, Seq};
use serde::de::DeserializeOwned;

use super::{Event, Handle, Listing, Mark, decode, stream_of};
use crate::{GameId, GameKind, Result};

pub(crate) struct Bookends<E> {
    pub id: GameId,
    pub seq: Seq,
    pub time_ms: i64,
    pub first: E,
    /// Absent while the game is unfinished.
    pub last: Option<E>,
}

impl<E: Event + DeserializeOwned> Bookends<E> {
    /// The games of one kind, or only so many of the newest, oldest first.
    pub(crate) fn of_all(
        engine: &Handle,
        kind: GameKind,
        newest: Option<usize>,
    ) -> Result<Listing<Self>> {
        let read = |query| engine.rows(query).map(|row| Self::read(&row?));
        let starts = read(Query::kind(Mark::Start(kind).label()).newest_first());
        let mut games = Listing::gather(starts.take(newest.unwrap_or(usize::MAX)))?;
        games.items.reverse();
        let marks = [Mark::Start(kind), Mark::End(kind)];
        let counted = marks.map(|mark| engine.with_log(move |log| log.inspect_kind(&mark.label())));
        games.damage.extend(Listing::gather(counted)?.damage);
        let Some(oldest) = games.items.first() else { return Ok(games) };
        let ends = Listing::gather(read(Query::kind(Mark::End(kind).label()).after(oldest.seq)))?;
        games.damage.extend(ends.damage);
        let mut ends: HashMap<_, _> =
            ends.items.into_iter().map(|end| (end.id, end.first)).collect();
        for game in &mut games.items {
            game.last = ends.remove(&game.id);
        }
        Ok(games)
    }

    fn read(row: &Row) -> Result<Self> {
        let id = stream_of(row)?.game().ok_or_else(|| row.damage("it is marked as a game's"))?;
        let first = decode(row)?.swap_remove(0);
        Ok(Self { id, seq: row.seq, time_ms: row.time_ms, first, last: None })
    }
}

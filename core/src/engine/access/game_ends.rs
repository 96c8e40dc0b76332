//! The first and last events of games, for lists such as `games` and `scores`.
//!
//! Those two events have rows of their own, which an index finds, so no move has to be read.

use std::{
    collections::HashMap,
    sync::{Mutex, PoisonError},
};

use parlor_store::{Query, Row, Seq};
use serde::de::DeserializeOwned;

use crate::{
    GameId, GameKind, Result,
    engine::{Event, Handle, Listing, Mark, Role, decode, stream_of},
};

/// How a game began and how it ended, which is all that a listing needs.
#[derive(Clone)]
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

/// The rows that have been read, by their label. A class's pages ask for the rankings after every
/// game, and only the new rows should then hold up the engine.
type ReadBefore<E> = Mutex<HashMap<String, Vec<GameEnds<E>>>>;

impl<E: Event + DeserializeOwned> GameEnds<E> {
    /// The games of one kind, oldest first.
    pub(crate) fn of_all(engine: &Handle, kind: GameKind) -> Result<Listing<Self>> {
        let mut games = Self::marked(engine, Mark::Start.label(kind))?;
        let ends = Self::marked(engine, Mark::End.label(kind))?;
        games.damage.extend(ends.damage);
        let mut ends: HashMap<_, _> = ends.items.into_iter().map(|end| (end.id, end)).collect();
        for game in &mut games.items {
            game.end_with(ends.remove(&game.id));
        }
        Ok(games)
    }

    /// One game, found through its own stream.
    pub(crate) fn of(engine: &Handle, id: GameId) -> Result<Self> {
        let first = engine.rows(Query::stream(id.to_string()).singly()).next();
        let mut game = Self::read(&first.ok_or_else(|| id.missing())??)?;
        game.end_with(Self::end_of(engine, id)?);
        Ok(game)
    }

    /// What `pick` makes of the games that started up to event `through`, newest first, until it
    /// has picked `count` of them. Older games are not read.
    ///
    /// A kind's games are numbered in the order of their starts. If a number is skipped, either a
    /// damaged index hides that game or a salvage lost it. The reply is then `None`, and
    /// [`GameEnds::of_all`] can tell which.
    pub(crate) fn pick_newest<T>(
        engine: &Handle,
        kind: GameKind,
        through: Seq,
        count: usize,
        mut pick: impl FnMut(Self) -> Option<T>,
    ) -> Result<Option<Vec<T>>> {
        let newest_first = |mark: Mark| {
            let query = Query::kind(mark.label(kind)).through(through).newest_first();
            engine.rows(query).map(|row| Self::read(&row?))
        };
        let mut unread_ends = newest_first(Mark::End).peekable();
        let mut ends = HashMap::new();
        let mut picked = Vec::new();
        let mut next_number = None;
        for game in newest_first(Mark::Start) {
            let mut game = game?;
            if picked.len() == count {
                return Ok(Some(picked));
            }
            if next_number.is_some_and(|number| number != game.id.number) {
                return Ok(None);
            }
            next_number = Some(game.id.number - 1);
            let is_later = |end: &Result<Self>| !end.as_ref().is_ok_and(|end| end.seq < game.seq);
            while let Some(end) = unread_ends.next_if(is_later).transpose()? {
                ends.insert(end.id, end);
            }
            game.end_with(match ends.remove(&game.id) {
                Some(end) => Some(end),
                // It is unfinished, or it ended after `through`.
                None => Self::end_of(engine, game.id)?,
            });
            picked.extend(pick(game));
        }
        Ok(next_number.is_none_or(|number| number == 0).then_some(picked))
    }

    /// The row that ends a game, if it has ended.
    fn end_of(engine: &Handle, id: GameId) -> Result<Option<Self>> {
        let newest = engine.rows(Query::stream(id.to_string()).newest_first().singly()).next();
        let marked = newest.transpose()?.filter(|row| row.kind.is_some());
        let marked = marked.as_ref().map(Self::read).transpose()?;
        Ok(marked.filter(|it| matches!(it.first.role(), Role::End)))
    }

    fn end_with(&mut self, end: Option<Self>) {
        if let Some(end) = end {
            self.last = Some(end.first);
            self.last_time_ms = end.time_ms;
        }
    }

    /// The rows with this label, oldest first.
    ///
    /// A damaged index can skip rows without any error, so the store is asked to confirm how many
    /// there should be.
    fn marked(engine: &Handle, label: String) -> Result<Listing<Self>> {
        // The past is read afresh.
        let kept = if engine.is_pinned() { Default::default() } else { engine.local() };
        let mut kept = ReadBefore::<E>::lock(&kept).unwrap_or_else(PoisonError::into_inner);
        let mut items = kept.remove(&label).unwrap_or_default();
        let newest = |items: &[Self]| items.last().map_or(Seq(0), |it| it.seq);
        let rows = engine.rows(Query::kind(&label).after(newest(&items)));
        let Listing { items: new, mut damage } =
            Listing::gather(rows.map(|row| Self::read(&row?)))?;
        items.extend(new);
        if damage.is_empty() {
            let found = items.len();
            let range = Seq(1)..=newest(&items);
            let label = label.clone();
            let counted = engine.with_log(move |log| log.inspect_kind(&label, range, found));
            damage = Listing::gather([counted])?.damage;
        }
        // A damaged list is not kept, so that its damage is reported every time.
        if damage.is_empty() {
            kept.insert(label, items.clone());
        }
        Ok(Listing { items, damage })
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

//! Choosing events, and finding them without reading the whole log.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap},
    iter::Peekable,
};

use parlor_store::{Query, Row, Seq};
use schemars::JsonSchema;
use serde::Deserialize;

use super::players;
use crate::{
    Game, GameId, GameKind, Handle, Name, Result, Stream, by_game,
    engine::{Mark, Rows, stream_of},
    history::undo::action,
};

/// Looking up a game costs as much as reading about this many events in a row.
const EVENTS_PER_LOOKUP: u64 = 20;
/// With more games than this to look up, the log is read straight through.
const MOST_LOOKUPS: u64 = 2000;

/// Which events to read. The default is all of them.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Filter {
    /// Only this game, tree or language.
    pub stream: Option<Stream>,
    /// Only games of this kind, and the trees or languages that serve them.
    pub kind: Option<GameKind>,
    /// Only this player's games, changes and evidence, in any letter case.
    pub by: Option<Name>,
    /// Only from this time on, in Unix milliseconds.
    pub since: Option<i64>,
    /// Only up to this time, in Unix milliseconds.
    pub until: Option<i64>,
    /// Leave out ticks, which a game like Snake has by the thousand.
    pub no_ticks: bool,
}

/// A filter at work on one log.
pub(in crate::history) struct Sieve<'a> {
    filter: &'a Filter,
    engine: &'a Handle,
    /// Whether each game met so far is the player's.
    games: HashMap<String, bool>,
}

impl<'a> Sieve<'a> {
    pub(in crate::history) fn new(filter: &'a Filter, engine: &'a Handle) -> Self {
        Self { filter, engine, games: HashMap::new() }
    }

    pub(in crate::history) fn admits(&mut self, row: &Row) -> Result<bool> {
        let filter = self.filter;
        let stream = stream_of(row)?;
        let times = filter.since.unwrap_or(i64::MIN)..=filter.until.unwrap_or(i64::MAX);
        let is_ticks = by_game!(stream.kind(), G => G::HAS_TICKS) && row.kind.is_none();
        Ok(filter.kind.is_none_or(|wanted| wanted == stream.kind())
            && filter.stream.as_ref().is_none_or(|wanted| *wanted == stream)
            && times.contains(&row.time_ms)
            && !(filter.no_ticks && is_ticks)
            && filter.by.as_ref().map_or(Ok(true), |player| self.is_by(row, player))?)
    }

    fn is_by(&mut self, row: &Row, player: &Name) -> Result<bool> {
        let first = |query: Query| self.engine.rows(query.singly()).next().transpose();
        if stream_of(row)?.game().is_some() {
            if !self.games.contains_key(&row.stream) {
                let start = first(Query::stream(&row.stream))?;
                let is_theirs = start.map_or(Ok(false), |start| players::names(&start, player))?;
                self.games.insert(row.stream.clone(), is_theirs);
            }
            return Ok(self.games[&row.stream]);
        }
        if row.kind.is_some() || row.txn == row.seq {
            return players::names(row, player);
        }
        // What a tree hears of a round is written together with the round's end.
        match first(Query::all().after(row.txn - 1))? {
            Some(opener) if stream_of(&opener)?.game().is_some() => self.is_by(&opener, player),
            _ => Ok(false),
        }
    }

    /// The rows after event `after` that may be admitted, if the indexes lead to them faster than
    /// reading all the `unread` events would.
    pub(in crate::history) fn shortlist(
        &mut self,
        after: Seq,
        unread: u64,
        newest_first: bool,
    ) -> Option<impl Iterator<Item = Result<Row>> + use<>> {
        let Filter { stream, kind, by, .. } = self.filter;
        let is_one_game = stream.as_ref().is_some_and(|it| it.game().is_some());
        if is_one_game || (by.is_none() && (kind.is_none() || stream.is_some())) {
            return None;
        }
        let most = MOST_LOOKUPS.min(unread / EVENTS_PER_LOOKUP) as usize;
        // One who follows the log has few events to read, and must not pay for all the games.
        if by.is_some() && unread < MOST_LOOKUPS {
            return None;
        }
        let engine = self.engine.clone();
        let kinds = GameKind::ALL.into_iter().filter(|it| kind.is_none_or(|only| only == *it));
        let games = kinds.flat_map(|kind| players::games(|it| engine.rows(it), kind, by.as_ref()));
        // Damage is left for the plain reading to find, which knows what came before it.
        let games = games.take(most + 1).collect::<Result<Vec<_>>>().ok()?;
        if games.len() > most {
            return None;
        }
        let mut queries =
            Vec::from_iter(games.iter().map(|it| Query::stream(it.to_string()).singly()));
        match (by, *kind) {
            (None, Some(kind)) => {
                let subjects = engine.read(move |view| players::subjects(view, kind)).ok()?;
                queries.extend(subjects.iter().map(|it| Query::stream(it.to_string())));
            }
            _ => {
                self.games.extend(games.iter().map(|game| (game.to_string(), true)));
                queries.push(action::rows());
                queries.extend(evidence_of(&engine, &games).ok()?);
            }
        }
        let read = |query: Query| {
            let query = query.after(after);
            engine.rows(if newest_first { query.newest_first() } else { query }).peekable()
        };
        Some(merged(queries.into_iter().map(read).collect(), newest_first))
    }
}

/// Where to find what the ends of these games told their trees, other than lessons.
fn evidence_of(engine: &Handle, games: &[GameId]) -> Result<Vec<Query>> {
    let mut found = Vec::new();
    let first = |it: Query| engine.rows(it.singly()).next().transpose();
    for game in games {
        let last = first(Query::stream(game.to_string()).newest_first())?;
        let Some(end) = last.filter(|it| it.kind == Some(Mark::End.label(game.kind))) else {
            continue;
        };
        let next = first(Query::all().after(end.seq))?;
        let heard = next.filter(|row| row.txn == end.txn && row.kind.is_none());
        found.extend(heard.map(|row| Query::stream(row.stream).after(end.seq).through(row.seq)));
    }
    Ok(found)
}

/// The rows of several sources in the order of the log. An error comes as soon as it is met.
fn merged(
    mut sources: Vec<Peekable<Rows<'static>>>,
    newest_first: bool,
) -> impl Iterator<Item = Result<Row>> {
    let rank = move |source: &mut Peekable<Rows>| {
        let place = |row: &Row| if newest_first { u64::MAX - row.seq.0 } else { row.seq.0 };
        source.peek().map(|next| Reverse(next.as_ref().map_or(0, place)))
    };
    let ranked = sources.iter_mut().enumerate().filter_map(|(at, it)| Some((rank(it)?, at)));
    let mut queue = BinaryHeap::from_iter(ranked);
    std::iter::from_fn(move || {
        let (_, at) = queue.pop()?;
        let row = sources[at].next();
        queue.extend(rank(&mut sources[at]).map(|rank| (rank, at)));
        row
    })
}

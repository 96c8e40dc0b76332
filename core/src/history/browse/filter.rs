//! Filtering the log by stream, kind of game, player and time.
//!
//! Every row that is read is tested against the filter. To spare reading the whole log, a filter by
//! kind or by player first uses the indexes to make a shortlist of the streams that could match.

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
    history::undo::change_rows,
};

/// Looking up one game costs about as much as reading this many consecutive events.
const EVENTS_PER_LOOKUP: u64 = 20;
/// With more games than this to look up, the log is read straight through.
const MOST_LOOKUPS: u64 = 2000;

/// Which events to read. The default is all of them.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Filter {
    /// Only this game, tree or language.
    pub stream: Option<Stream>,
    /// Only games of this kind, and the trees or languages that such games use.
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

/// Applies a filter to the rows of one log.
pub(in crate::history) struct Matcher<'a> {
    filter: &'a Filter,
    engine: &'a Handle,
    /// For each game met so far, whether it belongs to the player that the filter names.
    games: HashMap<String, bool>,
}

impl<'a> Matcher<'a> {
    pub(in crate::history) fn new(filter: &'a Filter, engine: &'a Handle) -> Self {
        Self { filter, engine, games: HashMap::new() }
    }

    pub(in crate::history) fn matches(&mut self, row: &Row) -> Result<bool> {
        let filter = self.filter;
        let stream = stream_of(row)?;
        let times = filter.since.unwrap_or(i64::MIN)..=filter.until.unwrap_or(i64::MAX);
        let is_ticks = stream.game().is_some_and(|it| by_game!(it.kind, G => G::HAS_TICKS))
            && row.kind.is_none();
        Ok(filter.kind.is_none_or(|wanted| Some(wanted) == stream.kind())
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
                let is_theirs = start.map_or(Ok(false), |start| players::is_by(&start, player))?;
                self.games.insert(row.stream.clone(), is_theirs);
            }
            return Ok(self.games[&row.stream]);
        }
        if row.kind.is_some() || row.txn == row.seq {
            return players::is_by(row, player);
        }
        // The row holds a round's answers, added to its tree, and names no player. But it was
        // written in the transaction that ended the round, whose first row leads to the player.
        match first(Query::all().after(row.txn - 1))? {
            Some(opener) if stream_of(&opener)?.game().is_some() => self.is_by(&opener, player),
            _ => Ok(false),
        }
    }

    /// The rows after event `after` that could match, if the indexes lead to them faster than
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
        // Finding a player's games reads the start of every game. That does not pay for a few
        // events, which is all that `log --follow` asks for each time.
        if by.is_some() && unread < MOST_LOOKUPS {
            return None;
        }
        let engine = self.engine.clone();
        let kinds = GameKind::ALL.into_iter().filter(|it| kind.is_none_or(|only| only == *it));
        let games = kinds.flat_map(|kind| players::games(|it| engine.rows(it), kind, by.as_ref()));
        // On damage there is no shortlist. Reading straight through then gives the events before the
        // damage, and reports it.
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
                queries.push(change_rows());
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

/// Queries for the answers that `games` added to their trees' streams as they ended. Lessons are
/// left out, since they are found among the changes.
fn evidence_of(engine: &Handle, games: &[GameId]) -> Result<Vec<Query>> {
    let mut found = Vec::new();
    let first = |it: Query| engine.rows(it.singly()).next().transpose();
    for game in games {
        let last = first(Query::stream(game.to_string()).newest_first())?;
        let Some(end) = last.filter(|it| it.kind == Some(Mark::End.label(game.kind))) else {
            continue;
        };
        let next = first(Query::all().after(end.seq))?;
        let evidence = next.filter(|row| row.txn == end.txn && row.kind.is_none());
        found.extend(evidence.map(|row| Query::stream(row.stream).after(end.seq).through(row.seq)));
    }
    Ok(found)
}

/// Merges sorted sources of rows into one. An error comes ahead of all rows that are still waiting.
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

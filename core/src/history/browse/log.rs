//! Reading events: a page of the log, or all the events of one game.

use parlor_store::{Damage, Query, Row, Seq};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::filter::Matcher;
use crate::{
    Command, GameId, Handle, Result, Stream,
    history::{AnyEvent, Filter},
};

/// An event with its place in the log.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Entry {
    /// Its number.
    pub seq: Seq,
    /// When it was written, in Unix milliseconds.
    pub time: i64,
    /// Its game, tree or language.
    pub stream: Stream,
    /// What happened.
    pub event: AnyEvent,
}

impl Entry {
    pub(crate) fn all_of(row: &Row) -> Result<impl DoubleEndedIterator<Item = Self> + use<>> {
        let (stream, events) = AnyEvent::decode(row)?;
        let first = row.seq;
        let time = row.time_ms;
        let entry = move |(index, event): (usize, _)| Self {
            seq: first + index as u64,
            time,
            stream: stream.clone(),
            event,
        };
        Ok(events.into_iter().enumerate().map(entry))
    }
}

/// Asks for a page of events, oldest first.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ReadLog {
    /// Which events.
    pub filter: Filter,
    /// Only the events after the one with this number.
    pub after: Seq,
    /// How many at most, up to [`ReadLog::MAX_EVENTS`], which is the default.
    pub limit: Option<usize>,
    /// Take the newest events that fit, and not the oldest.
    pub newest: bool,
}

/// Some events, and where to go on from.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct LogPage {
    /// The events, oldest first.
    pub entries: Vec<Entry>,
    /// The `after` of the next page.
    pub through: Seq,
    /// The newest event in the log.
    pub head: Seq,
}

impl ReadLog {
    /// The most events in a page.
    pub const MAX_EVENTS: usize = 10_000;
}

impl Command for ReadLog {
    type Reply = LogPage;

    fn run(self, engine: &Handle) -> Result<LogPage> {
        let Self { filter, after, limit, newest } = self;
        let engine = engine.pinned()?;
        let limit = limit.unwrap_or(usize::MAX).clamp(1, Self::MAX_EVENTS);
        let head = engine.head()?;
        let mut matcher = Matcher::new(&filter, &engine);
        let mut entries = Vec::<Entry>::new();
        // The row that holds `after` may hold later events too.
        let last_seen = engine.rows(Query::all().through(after).newest_first().singly()).next();
        let start = last_seen.and_then(Result::ok).map_or(after, |row| row.seq - 1);
        let rows: Box<dyn Iterator<Item = Result<Row>>> =
            match matcher.shortlist(start, head.0.saturating_sub(after.0), newest) {
                Some(rows) => Box::new(rows),
                None => Box::new(every_row(&engine, filter.stream.as_ref(), after, head, newest)?),
            };
        for row in rows {
            let row = match row {
                Ok(row) if matcher.matches(&row)? => row,
                Ok(_) => continue,
                Err(error) if entries.is_empty() || newest => return Err(error),
                // The events before the damage are returned now, and the next page reports it.
                Err(_) => {
                    return Ok(LogPage { through: entries[entries.len() - 1].seq, entries, head });
                }
            };
            let wanted =
                Entry::all_of(&row)?.filter(|entry| after < entry.seq && entry.seq <= head);
            let room = limit - entries.len();
            if newest {
                entries.extend(wanted.rev().take(room))
            } else {
                entries.extend(wanted.take(room))
            }
            if entries.len() == limit {
                break;
            }
        }
        let is_cut_short = !newest && entries.len() == limit;
        let through =
            entries.last().filter(|_| is_cut_short).map_or(head.max(after), |last| last.seq);
        entries.sort_by_key(|entry| entry.seq);
        Ok(LogPage { entries, through, head })
    }
}

/// The rows of a stream or of the whole log that hold events after `after`. A gap is an error.
fn every_row(
    engine: &Handle,
    stream: Option<&Stream>,
    after: Seq,
    head: Seq,
    newest: bool,
) -> Result<impl Iterator<Item = Result<Row>> + use<>> {
    let all = stream.map_or_else(Query::all, |stream| Query::stream(stream.to_string()));
    let last_seen = engine.rows(all.clone().through(after).newest_first().singly()).next();
    let query = match (last_seen, stream) {
        // Reading starts at the stream's last row that was already seen, so that a row which is
        // missing just after it is noticed.
        (Some(row), Some(_)) => all.starting_with(&row?),
        (None, Some(_)) => all,
        (Some(Ok(row)), None) if row.head().seq > after => all.starting_with(&row),
        (_, None) => all.after(after),
    };
    // The store notices gaps in a stream. For the whole log it is done here: each row must hold the
    // event that comes next.
    let is_whole_log = stream.is_none();
    let mut next = if newest { head } else { after + 1 };
    let without_gap = move |row: Result<Row>| {
        let row = row?;
        if is_whole_log && !(row.seq..=row.head().seq).contains(&next) {
            return Err(Damage { seq: next, stream: None, cause: "it is missing".into() }.into());
        }
        next = if newest { row.seq - 1 } else { row.head().seq + 1 };
        Ok(row)
    };
    Ok(engine.rows(if newest { query.newest_first() } else { query }).map(without_gap))
}

/// Asks for all the events of a game.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Transcript {
    /// The game.
    pub game: GameId,
}

impl Command for Transcript {
    type Reply = Vec<Entry>;

    fn run(self, engine: &Handle) -> Result<Vec<Entry>> {
        let engine = engine.pinned()?;
        let mut entries = Vec::new();
        let head = engine.head()?;
        for row in engine.rows(Query::stream(self.game.to_string())) {
            entries.extend(Entry::all_of(&row?)?.filter(|entry| entry.seq <= head));
        }
        if entries.is_empty() { Err(self.game.missing()) } else { Ok(entries) }
    }
}

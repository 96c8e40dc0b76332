//! Reading changes, and what people have done with them, from the log's rows.
//!
//! An *action* is the making, undoing or redoing of one change. Undo and redo choose among actions.

use parlor_store::{Query, Row, Seq};

use super::{
    reader::Reader,
    request::{Direction, Request, Undoable},
};
use crate::{
    AnyEvent, Error, Name, Result, Stream, by_subject,
    engine::{Event, Mark, stream_of},
};

/// A change to a tree or a language.
#[derive(Clone)]
pub(super) struct Change {
    pub seq: Seq,
    pub stream: Stream,
    pub summary: String,
    pub author: Option<Name>,
    pub is_retraction: bool,
}

impl Change {
    /// The event in `row` as a change and, if it reverses other changes, the request that it
    /// carried out.
    pub(super) fn read(row: &Row) -> Result<(Self, Option<Request>)> {
        let (stream, events) = AnyEvent::decode(row)?;
        let summary = events[0].to_string();
        let author = events[0].role().player().cloned();
        let request = events.into_iter().next().and_then(|event| request_behind(&stream, event));
        let is_retraction = matches!(request, Some(Request::Retract(_)));
        Ok((Self { seq: row.seq, stream, summary, author, is_retraction }, request))
    }

    pub(super) fn at(log: &impl Reader, seq: Seq) -> Result<Self> {
        Ok(Self::read(&row_at(log, seq)?)?.0)
    }

    /// Converts between the command that a person gives and its effect on this change. The
    /// conversion is the same in both directions.
    ///
    /// The two differ only for a retraction, the change that `undo --by` makes. To a person that is
    /// an undo, so their `redo` takes it out of force.
    pub(super) fn oriented(&self, direction: Direction) -> Direction {
        if self.is_retraction { direction.opposite() } else { direction }
    }
}

/// The making, undoing or redoing of a change.
pub(super) struct Action {
    pub seq: Seq,
    pub txn: Seq,
    pub player: Option<Name>,
    pub change: Change,
    /// The command that would reverse it.
    pub reversed_by: Direction,
}

impl Action {
    /// The actions of one row. There are several if it reverts several changes at once.
    pub(super) fn all_in(log: &impl Reader, row: &Row) -> Result<Vec<Self>> {
        let (own, request) = Change::read(row)?;
        let player = own.author.clone();
        let (direction, changes) = match request {
            Some(Request::Reverse(direction, changes)) => {
                let changes = changes.into_iter().map(|seq| Change::at(log, seq));
                (direction, changes.collect::<Result<_>>()?)
            }
            // Making a change puts it in force, as a redo does.
            _ => (Direction::Redo, vec![own]),
        };
        let action = |change: Change| {
            let reversed_by = change.oriented(direction).opposite();
            Self { seq: row.seq, txn: row.txn, player: player.clone(), change, reversed_by }
        };
        Ok(changes.into_iter().map(action).collect())
    }

    /// The first action of event `seq`.
    pub(super) fn at(log: &impl Reader, seq: Seq) -> Result<Self> {
        Self::all_in(log, &row_at(log, seq)?)?.into_iter().next().ok_or_else(|| not_a_change(seq))
    }

    /// The action that a person means by event `seq`. An event from the end of a round means the
    /// lesson that was written with it.
    pub(super) fn named(log: &impl Reader, seq: Seq) -> Result<Self> {
        let head = log.head()?;
        let holder = log.rows(Query::all().through(seq).newest_first().singly()).next();
        let Some(holder) = holder.transpose()?.filter(|_| seq <= head) else {
            return Err(Error::no_event(seq, head));
        };
        let is_in_game = stream_of(&holder)?.game().is_some();
        let next = log.rows(rows().after(seq - 1).singly()).next().transpose()?;
        let row = next.filter(|row| row.seq == seq || (is_in_game && row.txn == holder.txn));
        Self::at(log, row.ok_or_else(|| not_a_change(seq))?.seq)
    }

    /// All the actions in the same transaction as `self`, including `self`.
    pub(super) fn with_the_rest(&self, log: &impl Reader) -> Result<Vec<Self>> {
        let mut actions = Vec::new();
        for row in log.rows(rows().after(self.txn - 1).singly()) {
            let row = row?;
            if row.txn != self.txn {
                break;
            }
            actions.extend(Self::all_in(log, &row)?);
        }
        Ok(actions)
    }

    /// Whether `player` may reverse this action. An undo belongs only to whoever gave it, so that a
    /// pupil cannot bring back what the teacher took away.
    pub(super) fn belongs_to(&self, player: &Name) -> bool {
        let is_player = |name: &Option<Name>| name.as_ref().is_some_and(|it| it.is_like(player));
        is_player(&self.player)
            || (self.reversed_by == Direction::Undo && is_player(&self.change.author))
    }
}

/// The rows of all actions.
pub(in crate::history) fn rows() -> Query {
    Query::kind(Mark::CHANGE_LABEL)
}

fn row_at(log: &impl Reader, seq: Seq) -> Result<Row> {
    log.rows(rows().after(seq - 1).through(seq)).next().ok_or_else(|| not_a_change(seq))?
}

pub(super) fn request_behind(stream: &Stream, event: AnyEvent) -> Option<Request> {
    by_subject!(stream, S => S::request_behind(&event.try_into().ok()?), else None)
}

pub(super) fn not_a_change(seq: Seq) -> Error {
    Error::Refused(format!("event {seq} is not a change to a tree or a language"))
}

/// The error for an attempt to reverse `change` after a `later` change has overridden it, as an
/// import that replaces a tree overrides its lessons.
pub(crate) fn in_the_way(log: &impl Reader, change: Seq, later: Seq) -> Result<Error> {
    let set_aside = Change::at(log, change)?.summary;
    let in_force = Change::at(log, later)?.summary;
    Ok(Error::Refused(format!(
        "event {change} ({set_aside}) was set aside by event {later} ({in_force}), \
         so undo {later} first"
    )))
}

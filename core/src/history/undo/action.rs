//! The rows that undo and redo look at.

use parlor_store::{Query, Row, Seq};

use crate::{
    Changed, Error, Name, Result, Stream,
    engine::{Event, Mark, Role, View, stream_of},
    history::AnyEvent,
};

/// What a person asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::history) enum Direction {
    Undo,
    Redo,
}

/// A change to a tree or a language.
#[derive(Clone)]
pub(in crate::history) struct Change {
    pub seq: Seq,
    pub stream: Stream,
    pub summary: String,
    pub author: Option<Name>,
    /// Whether it takes back one player's work. To a person that is an undo, which redo reverses.
    pub is_retraction: bool,
}

impl Change {
    /// Whether it is in force after the command.
    pub(in crate::history) fn stands_after(&self, direction: Direction) -> bool {
        (direction == Direction::Redo) != self.is_retraction
    }
}

impl From<Change> for Changed {
    fn from(Change { seq, stream, summary, .. }: Change) -> Self {
        Self { seq, stream, summary }
    }
}

/// The making, undoing or redoing of a change.
pub(in crate::history) struct Action {
    pub seq: Seq,
    pub txn: Seq,
    pub player: Option<Name>,
    pub change: Change,
    /// The command that would reverse it.
    pub reversed_by: Direction,
}

impl Action {
    pub(in crate::history) fn read(view: &View, row: &Row) -> Result<Self> {
        let (stream, events) = AnyEvent::decode(row)?;
        let role = events[0].role();
        let seq = row.seq;
        let player = role.player().cloned();
        let change = match role {
            Role::Undo(reversal) | Role::Redo(reversal) if reversal.change < seq => {
                Self::at(view, reversal.change)?.change
            }
            _ => Change {
                seq,
                stream,
                summary: events[0].to_string(),
                author: player.clone(),
                is_retraction: matches!(role, Role::Retraction(_)),
            },
        };
        let is_undo = matches!(role, Role::Undo(_)) != change.is_retraction;
        let reversed_by = if is_undo { Direction::Redo } else { Direction::Undo };
        Ok(Self { seq, txn: row.txn, player, change, reversed_by })
    }

    pub(in crate::history) fn at(view: &View, seq: Seq) -> Result<Self> {
        let row = view.rows(rows().after(seq - 1).through(seq)).next();
        Self::read(view, &row.ok_or_else(|| not_a_change(seq))??)
    }

    /// The action that event `seq` is, or that ended the round of which it is a last event.
    pub(in crate::history) fn named(view: &View, seq: Seq) -> Result<Self> {
        let holder = view.rows(Query::all().through(seq).newest_first().singly()).next();
        let Some(holder) = holder.transpose()?.filter(|_| seq <= view.at()) else {
            return Err(Error::no_event(seq, view.at()));
        };
        let is_in_game = stream_of(&holder)?.game().is_some();
        let next = view.rows(rows().after(seq - 1).singly()).next().transpose()?;
        let row = next.filter(|row| row.seq == seq || (is_in_game && row.txn == holder.txn));
        Self::read(view, &row.ok_or_else(|| not_a_change(seq))?)
    }

    /// The actions of its transaction, itself included.
    pub(in crate::history) fn with_the_rest(&self, view: &View) -> Result<Vec<Self>> {
        let rows = view.rows(rows().after(self.txn - 1).singly());
        let together = rows.take_while(|row| row.as_ref().map_or(true, |row| row.txn == self.txn));
        together.map(|row| Self::read(view, &row?)).collect()
    }

    /// Whether a player may reverse it. An undo is only theirs who gave it, so that a pupil cannot
    /// bring back what the teacher took away.
    pub(in crate::history) fn belongs_to(&self, player: &Name) -> bool {
        let is_player = |name: &Option<Name>| name.as_ref().is_some_and(|it| it.is_like(player));
        is_player(&self.player)
            || (self.reversed_by == Direction::Undo && is_player(&self.change.author))
    }
}

/// The rows of all actions.
pub(in crate::history) fn rows() -> Query {
    Query::kind(Mark::CHANGE_LABEL)
}

pub(in crate::history) fn not_a_change(seq: Seq) -> Error {
    Error::Refused(format!("event {seq} is not a change to a tree or a language"))
}

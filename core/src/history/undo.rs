//! Taking changes back. An undo is one more event, and nothing is rewritten.

use std::collections::HashSet;

use parlor_store::{Query, Row, Seq};
use schemars::JsonSchema;
use serde::Deserialize;

use super::AnyEvent;
use crate::{
    Changed, Command, Error, Handle, Name, Result, Reversal, Stream, Subject, by_subject,
    engine::{Event, Mark, Role, View, Writer, stream_of},
};

/// Takes back a change to a tree or a language, with the rest of its transaction.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Undo {
    /// The change, if not the latest one in force.
    pub seq: Option<Seq>,
    /// Look only at this tree's changes.
    pub tree: Option<Name>,
}

impl Command for Undo {
    type Reply = Vec<Changed>;

    fn run(self, engine: &Handle) -> Result<Vec<Changed>> {
        let only = self.tree.map(Stream::Tree);
        let floor = engine.undo_floor();
        engine.write(move |writer| {
            let mut view = writer.view();
            let latest = match self.seq {
                Some(seq) => named(&view, seq, only.as_ref())?,
                None => latest_in_force(&view, only.as_ref())?,
            };
            if latest.change <= floor {
                return Err(Error::Refused("there is nothing of yours to undo".into()));
            }
            let changes = changes_of(&view, &latest)?;
            changes.iter().try_for_each(|change| ensure_undoable(&mut view, change))?;
            changes.iter().rev().map(|change| reverse(writer, change, true)).collect()
        })
    }
}

/// Takes back the last undo, unless there has been a change since.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Redo {
    /// Look only at this tree's changes.
    pub tree: Option<Name>,
}

impl Command for Redo {
    type Reply = Vec<Changed>;

    fn run(self, engine: &Handle) -> Result<Vec<Changed>> {
        let only = self.tree.map(Stream::Tree);
        engine.write(move |writer| {
            let view = writer.view();
            let changes = changes_of(&view, &last_undo(&view, only.as_ref())?)?;
            changes.iter().rev().map(|change| reverse(writer, change, false)).collect()
        })
    }
}

/// A change, an undo or a redo.
struct Step {
    seq: Seq,
    txn: Seq,
    stream: Stream,
    summary: String,
    /// The change that it is or reverses.
    change: Seq,
    leaves_undone: bool,
}

impl Step {
    fn of(row: Result<Row>) -> Result<Self> {
        let row = row?;
        let (stream, events) = AnyEvent::decode(&row)?;
        let (change, leaves_undone) = match events[0].role() {
            Role::Undo(reversal) => (reversal.change, true),
            Role::Redo(reversal) => (reversal.change, false),
            _ => (row.seq, false),
        };
        let summary = events[0].to_string();
        Ok(Self { seq: row.seq, txn: row.txn, stream, summary, change, leaves_undone })
    }

    fn at(view: &View, seq: Seq) -> Result<Self> {
        let step = view.rows(marked().after(seq - 1).through(seq)).next().map(Self::of);
        step.unwrap_or_else(|| Err(not_a_change(seq)))
    }
}

fn marked() -> Query {
    Query::kind(Mark::CHANGE_LABEL)
}

fn not_a_change(seq: Seq) -> Error {
    Error::Refused(format!("event {seq} is not a change to a tree or a language"))
}

fn newest_first<'a>(
    view: &View<'a>,
    only: Option<&Stream>,
) -> impl Iterator<Item = Result<Step>> + use<'a> {
    let rows = only.map_or_else(marked, |only| Query::stream(only.to_string()));
    let rows = view.rows(rows.newest_first().singly());
    rows.filter(|row| row.as_ref().map_or(true, |row| row.kind.is_some())).map(Step::of)
}

fn latest_in_force(view: &View, only: Option<&Stream>) -> Result<Step> {
    let mut seen = HashSet::new();
    for step in newest_first(view, only) {
        let step = step?;
        if seen.insert(step.change) && !step.leaves_undone {
            return Ok(step);
        }
    }
    Err(Error::Refused("there is nothing to undo".into()))
}

/// The newest undo that is not redone, unless a new change has come since.
fn last_undo(view: &View, only: Option<&Stream>) -> Result<Step> {
    let mut seen = HashSet::new();
    for step in newest_first(view, only) {
        let step = step?;
        if step.change == step.seq {
            break;
        }
        if seen.insert(step.change) && step.leaves_undone {
            return Ok(step);
        }
    }
    Err(Error::Refused("there is nothing to redo".into()))
}

/// The change that event `seq` is, or that was made in its transaction.
fn named(view: &View, seq: Seq, only: Option<&Stream>) -> Result<Step> {
    let holder = view.rows(Query::all().through(seq).newest_first().singly()).next().transpose()?;
    let Some(holder) = holder.filter(|_| seq <= view.at()) else {
        return Err(Error::no_event(seq, view.at()));
    };
    let step = view.rows(marked().after(seq - 1).singly()).next().map(Step::of).transpose()?;
    // A round's last events are part of its lesson; the copy of a shipped tree is part of nothing.
    let is_in_game = stream_of(&holder)?.game().is_some();
    let is_part = |step: &Step| step.seq == seq || (is_in_game && step.txn == holder.txn);
    let step = step.filter(is_part).ok_or_else(|| not_a_change(seq))?;
    match only {
        Some(only) if *only != step.stream => {
            Err(Error::Refused(format!("event {seq} is not of {only}")))
        }
        _ if step.leaves_undone => {
            Err(Error::Refused(format!("event {seq} is an undo; redo takes it back")))
        }
        _ => Ok(step),
    }
}

/// The changes that the transaction of `step` made or reversed.
fn changes_of(view: &View, step: &Step) -> Result<Vec<Step>> {
    let rows = view.rows(marked().after(step.txn - 1).singly());
    let together = rows.take_while(|row| row.as_ref().map_or(true, |row| row.txn == step.txn));
    together.map(|row| Step::at(view, Step::of(row)?.change)).collect()
}

fn ensure_undoable(view: &mut View, change: &Step) -> Result<()> {
    fn standing<S: Subject>(view: &mut View, change: &Step) -> Result<(bool, Option<Seq>)> {
        let state = view.state::<S>(&change.stream)?;
        Ok((state.is_in_force(change.seq), state.obstacle(change.seq)))
    }
    let Step { seq, summary, .. } = change;
    let standing = by_subject!(&change.stream, S => standing::<S>(view, change)?, else return Err(not_a_change(*seq)));
    match standing {
        (true, None) => Ok(()),
        (false, _) => Err(Error::Refused(format!("event {seq} ({summary}) is already undone"))),
        (true, Some(obstacle)) => Err(Error::Refused(format!(
            "event {obstacle} ({}) builds on event {seq} ({summary}), so undo that first",
            Step::at(view, obstacle)?.summary
        ))),
    }
}

fn reverse(writer: &mut Writer, change: &Step, undo: bool) -> Result<Changed> {
    let reversal = Reversal { change: change.seq, player: writer.player() };
    let summary = by_subject!(&change.stream, S => {
        let event = if undo { S::undone(reversal) } else { S::redone(reversal) };
        let summary = format!("{event}: {}", change.summary);
        writer.append::<S>(&change.stream, &[event])?;
        summary
    }, else return Err(not_a_change(change.seq)));
    Ok(Changed { seq: writer.head(), stream: change.stream.clone(), summary })
}

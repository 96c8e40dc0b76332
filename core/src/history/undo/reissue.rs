//! From the events of an undo or a redo back to the command, so that an export can be a test.

use parlor_store::Seq;

use super::{
    action::{Change, request_behind},
    commands::{Aim, Undo},
    reader::Reader,
    request::{Direction, Request, Undoable},
    selection::Selection,
    stacks::StackCache,
};
use crate::{AnyEvent, Handle, Result, Stream, by_subject};

type Transaction<'a> = [(&'a Stream, &'a AnyEvent)];

/// Runs again the undo or redo command that wrote `events`. `None` if they reverse nothing.
pub(crate) fn reissue(engine: &Handle, events: &Transaction) -> Option<Result<()>> {
    let request = |&(stream, event): &(&Stream, &AnyEvent)| request_behind(stream, event.clone());
    let stream = events[0].0;
    Some(match request(&events[0])? {
        Request::Retract(retraction) => {
            let tree = stream.name().filter(|_| events.len() == 1).cloned();
            engine.call(Undo { by: Some(retraction.of), tree, ..Undo::default() }).map(drop)
        }
        Request::Reverse(direction, _) => {
            let changes = events.iter().filter_map(request).flat_map(|request| match request {
                Request::Reverse(_, changes) => changes,
                Request::Retract(_) => Vec::new(),
            });
            reverse(engine, events, direction, changes.collect())
        }
    })
}

fn reverse(
    engine: &Handle,
    events: &Transaction,
    direction: Direction,
    mut changes: Vec<Seq>,
) -> Result<()> {
    if is_outdated(engine, events)? {
        return append(engine, events);
    }
    let Some(&first) = changes.first() else { return append(engine, events) };
    changes.sort();
    let stacks = engine.local::<StackCache>();
    let last = engine.read(move |view| stacks.last_on(view, first))?;
    let direction = Change::at(engine, first)?.oriented(direction);
    // The command named the change or the last action on it, and may have kept to one tree.
    for seq in [last.seq, first] {
        for only in [None, Some(events[0].0.clone())] {
            let mut selection = Selection::new(engine, direction, Some(seq), None);
            selection.scope.stream = only;
            let trial = selection.clone();
            let mut chosen = engine.read(move |view| trial.changes(view)).unwrap_or_default();
            chosen.sort_by_key(|change| change.seq);
            if chosen.iter().map(|change| &change.seq).eq(&changes) {
                return Aim::Reverse(selection).carry_out(engine).map(drop);
            }
        }
    }
    // In a language, `undo --by` is stored as an undo of each of the player's changes.
    let by = last.change.author.filter(|_| direction == Direction::Undo);
    engine.call(Undo { seq: by.is_none().then_some(first), by, ..Undo::default() }).map(drop)
}

fn is_outdated(engine: &Handle, events: &Transaction) -> Result<bool> {
    for in_stream in events.chunk_by(|one, next| one.0 == next.0) {
        let stream = in_stream[0].0;
        let is_outdated = by_subject!(stream, S => {
            let own = in_stream.iter().map(|&(_, event)| event.clone().try_into());
            let own = own.collect::<Result<Vec<_>>>()?;
            engine.clone().current::<S>(stream)?.is_outdated(&own)
        }, else false);
        if is_outdated {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Writes the events as they are.
fn append(engine: &Handle, events: &Transaction) -> Result<()> {
    let events =
        Vec::from_iter(events.iter().map(|&(stream, event)| (stream.clone(), event.clone())));
    engine.write(move |writer| {
        for (stream, event) in events {
            by_subject!(&stream, S => writer.append::<S>(&stream, &[event.try_into()?])?, else ());
        }
        Ok(())
    })
}

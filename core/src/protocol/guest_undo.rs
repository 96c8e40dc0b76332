//! A guest's undo and redo, which reach only the lessons of the rounds that the guest started.
//!
//! [`Undo`] and [`Redo`] tell players apart by name. That is not enough here: if Ann joins on the
//! web and another Ann plays on the command line, neither may undo the other's lessons. So these
//! functions pick the lesson themselves, and then name it to the command.

use std::cmp::Reverse;

use super::{Fault, Guest};
use crate::{
    Error, Handle, Name, Result, Seq,
    history::{Redo, Reversed, Undo},
    twenty::{History, HistoryEntry, List},
};

/// An event that taught, undid or redid one of the guest's lessons.
struct Action {
    seq: Seq,
    /// The event that taught the lesson.
    lesson: Seq,
    /// Whether the lesson is undone now.
    is_undone: bool,
}

pub(crate) fn undo(undo: Undo, engine: &Handle, guest: &Guest) -> Result<Vec<Reversed>, Fault> {
    let actions = actions(guest, engine, undo.tree.as_ref())?;
    let action = match undo.seq {
        Some(seq) => named(&actions, seq)?,
        None => actions.iter().find(|it| !it.is_undone).ok_or_else(|| nothing_to("undo"))?,
    };
    Ok(engine.call(Undo { seq: Some(action.lesson), ..undo })?)
}

pub(crate) fn redo(redo: Redo, engine: &Handle, guest: &Guest) -> Result<Vec<Reversed>, Fault> {
    let actions = actions(guest, engine, redo.tree.as_ref())?;
    // A new lesson leaves nothing to redo, so only the actions after the last one count.
    let mut since_last_lesson = actions.iter().take_while(|it| it.seq != it.lesson);
    let action = match redo.seq {
        Some(seq) => named(&actions, seq)?,
        None => since_last_lesson.find(|it| it.is_undone).ok_or_else(|| nothing_to("redo"))?,
    };
    Ok(engine.call(Redo { seq: Some(action.lesson), ..redo })?)
}

/// All actions on the guest's lessons, in one tree or in every tree, newest first.
fn actions(guest: &Guest, engine: &Handle, only: Option<&Name>) -> Result<Vec<Action>> {
    let trees = match only {
        Some(tree) => vec![tree.clone()],
        None => engine.call(List)?.items.into_iter().map(|it| it.tree).collect(),
    };
    let mut actions = Vec::new();
    for tree in trees {
        let history = engine.call(History { tree })?;
        let action = |entry: &HistoryEntry| {
            let place =
                history.binary_search_by_key(&entry.target.unwrap_or(entry.seq), |it| it.seq);
            let lesson = &history[place.ok()?];
            let action = Action { seq: entry.seq, lesson: lesson.seq, is_undone: lesson.undone };
            guest.has_started(lesson.game?).then_some(action)
        };
        actions.extend(history.iter().filter_map(action));
    }
    actions.sort_by_key(|it| Reverse(it.seq));
    Ok(actions)
}

fn named(actions: &[Action], seq: Seq) -> Result<&Action, Fault> {
    let refusal =
        || Fault::forbidden(format!("event {seq} is not a lesson from one of your rounds"));
    actions.iter().find(|it| it.seq == seq).ok_or_else(refusal)
}

fn nothing_to(verb: &str) -> Error {
    Error::Refused(format!("there is nothing of yours to {verb}"))
}

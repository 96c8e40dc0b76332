//! A guest's undo and redo, which reach only the lessons of the rounds that the guest started, and
//! the changes to the guest's own trees.
//!
//! [`Undo`] and [`Redo`] tell players apart by name. That is not enough here: if Ann joins on the
//! web and another Ann plays on the command line, neither may undo the other's lessons. So these
//! functions pick the change themselves, and then name it to the command.

use std::{cmp::Reverse, collections::BTreeSet};

use super::{Fault, Visit};
use crate::{
    Command, Error, Handle, Name, Result, Seq,
    history::{Redo, Reversed, Undo},
    room::VeilOver,
    twenty::{History, HistoryEntry, List},
};

/// An event that made, undid or redid a change within the guest's reach.
struct Action {
    seq: Seq,
    tree: Name,
    /// The event that made the change.
    change: Seq,
    /// Whether the change is undone now.
    is_undone: bool,
    /// False for a classmate's lesson in one of the guest's trees.
    is_own: bool,
}

pub(crate) fn undo(undo: Undo, visit: &Visit) -> Result<Vec<Reversed>, Fault> {
    let actions = actions(visit, undo.tree.as_ref())?;
    let mut in_force = actions.iter().filter(|it| it.is_own && !it.is_undone);
    let action = match undo.seq {
        Some(seq) => named(&actions, seq)?,
        None => in_force.next().ok_or_else(|| nothing_to("undo"))?,
    };
    // Under a name, undo reaches only that player's changes.
    let engine = visit.engine.as_player(visit.engine.player().filter(|_| action.is_own).cloned());
    veiled(visit, &engine, action, Undo { seq: Some(action.change), ..undo })
}

pub(crate) fn redo(redo: Redo, visit: &Visit) -> Result<Vec<Reversed>, Fault> {
    let mut actions = actions(visit, redo.tree.as_ref())?;
    actions.retain(|it| it.is_own);
    // A new change leaves nothing to redo, so only the actions after the last one count.
    let mut since_last_change = actions.iter().take_while(|it| it.seq != it.change);
    let action = match redo.seq {
        Some(seq) => named(&actions, seq)?,
        None => since_last_change.find(|it| it.is_undone).ok_or_else(|| nothing_to("redo"))?,
    };
    veiled(visit, &visit.engine, action, Redo { seq: Some(action.change), ..redo })
}

/// Runs a reversal behind the veil of its tree, which the request need not have named.
fn veiled(
    visit: &Visit,
    engine: &Handle,
    action: &Action,
    reversal: impl Command<Reply = Vec<Reversed>>,
) -> Result<Vec<Reversed>, Fault> {
    let veil = visit.guest.veiled(VeilOver::Tree(action.tree.clone()))?.veil;
    let mut lines = engine.call(reversal).map_err(|error| {
        let mut fault = Fault::from(error);
        veil.cover_prose(&mut fault.message);
        fault
    })?;
    for Reversed { change, effects } in &mut lines {
        effects.iter_mut().chain([&mut change.summary]).for_each(|it| veil.cover_prose(it));
    }
    Ok(lines)
}

/// All actions within the guest's reach, in one tree or in every tree, newest first.
fn actions(visit: &Visit, only: Option<&Name>) -> Result<Vec<Action>, Fault> {
    let engine = visit.present();
    let mut trees = BTreeSet::new();
    if only.is_some() {
        trees.insert(visit.tree_or_offered(only.cloned())?);
    } else {
        trees.extend(engine.call(List)?.items.into_iter().map(|it| it.tree));
        trees.extend(visit.own_trees().iter().cloned());
    }
    let mut actions = Vec::new();
    for tree in trees.into_iter().filter(|tree| visit.room.shows(tree)) {
        let history = engine.call(History { tree: tree.clone() })?;
        let is_owner = visit.owns(&tree);
        let action = |entry: &HistoryEntry| {
            let place =
                history.binary_search_by_key(&entry.target.unwrap_or(entry.seq), |it| it.seq);
            let change = &history[place.ok()?];
            let is_own = match change.game {
                Some(round) => visit.has_started(round),
                None => is_owner && visit.is_guests_name(change.player.as_ref()),
            };
            (is_own || (is_owner && change.game.is_some())).then(|| Action {
                seq: entry.seq,
                tree: tree.clone(),
                change: change.seq,
                is_undone: change.undone,
                is_own,
            })
        };
        actions.extend(history.iter().filter_map(action));
    }
    actions.sort_by_key(|it| Reverse(it.seq));
    Ok(actions)
}

fn named(actions: &[Action], seq: Seq) -> Result<&Action, Fault> {
    let refusal = || Fault::forbidden("that change is neither your lesson nor in a tree of yours");
    actions.iter().find(|it| it.seq == seq).ok_or_else(refusal)
}

fn nothing_to(verb: &str) -> Error {
    Error::Refused(format!("there is nothing of yours to {verb}"))
}

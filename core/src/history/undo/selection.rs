//! Which changes a person means by `undo` or `redo`, and whether they may reverse them.

use std::sync::Arc;

use parlor_store::Seq;

use super::{
    action::{Action, Change, not_a_change},
    request::{Direction, Undoable},
    stacks::{Scope, StackCache},
};
use crate::{Error, Handle, Name, Result, Stream, by_subject, engine::View};

/// An undo or a redo of one transaction, as a person gave it.
#[derive(Clone)]
pub(super) struct Selection {
    pub direction: Direction,
    /// The event that they named. Without one, they mean the latest.
    pub seq: Option<Seq>,
    pub scope: Scope,
    stacks: Arc<StackCache>,
}

impl Selection {
    pub(super) fn new(
        engine: &Handle,
        direction: Direction,
        seq: Option<Seq>,
        tree: Option<Name>,
    ) -> Self {
        let scope = Scope { stream: tree.map(Stream::Tree), player: engine.player().cloned() };
        Self { direction, seq, scope, stacks: engine.local() }
    }

    /// The changes to reverse, in the order in which to do it.
    pub(super) fn changes(&self, view: &mut View) -> Result<Vec<Change>> {
        let chosen = self.chosen(view)?;
        let mut changes = Vec::new();
        for action in chosen.with_the_rest(view)? {
            if self.is_due(view, &action.change)? && self.may_reverse(view, &action)? {
                changes.push(action.change);
            }
        }
        if changes.is_empty() {
            return Err(Error::Refused(self.refusal(view, &chosen.change)?));
        }
        changes.sort_by_key(|change| change.seq);
        if self.direction == Direction::Undo {
            changes.reverse();
        }
        Ok(changes)
    }

    /// The action whose transaction is meant.
    fn chosen(&self, view: &mut View) -> Result<Action> {
        let Some(seq) = self.seq else { return self.latest(view) };
        let action = Action::named(view, seq)?;
        match &self.scope.stream {
            Some(only) if *only != action.change.stream => {
                Err(Error::Refused(format!("event {seq} is not of {only}")))
            }
            _ if (self.direction, action.reversed_by) == (Direction::Undo, Direction::Redo)
                && !self.is_due(view, &action.change)? =>
            {
                Err(Error::Refused(format!("event {seq} is an undo; redo {seq} takes it back")))
            }
            _ => Ok(action),
        }
    }

    /// The action that a plain undo or redo means.
    fn latest(&self, view: &mut View) -> Result<Action> {
        let mut end = Seq(u64::MAX);
        while let Some(seq) = self.stacks.next(view, &self.scope, self.direction, end)? {
            let action = Action::at(view, seq)?;
            // A retraction (`undo --by`) is one action however many changes it takes back. So those
            // changes are still on the undo stack, and have to be skipped here.
            if self.is_due(view, &action.change)? {
                return Ok(action);
            }
            end = seq;
        }
        let whose = if self.scope.player.is_some() { " of yours" } else { "" };
        let verb = if self.direction == Direction::Undo { "undo" } else { "redo" };
        Err(Error::Refused(format!("there is nothing{whose} to {verb}")))
    }

    /// Whether this command would alter `change`: for an undo, whether it is not undone already.
    fn is_due(&self, view: &mut View, change: &Change) -> Result<bool> {
        Ok(is_in_force(view, change)? != change.oriented(self.direction).leaves_in_force())
    }

    fn may_reverse(&self, view: &View, action: &Action) -> Result<bool> {
        if self.scope.player.is_none() || self.direction == Direction::Undo {
            return Ok(self.scope.admits(action));
        }
        // A player may redo only what they undid themselves, so look at the last action on the
        // change. If that is no undo, the change went with a retraction, which is not theirs.
        let last = self.stacks.last_on(view, action.change.seq)?;
        Ok(last.reversed_by == Direction::Redo && self.scope.admits(&last))
    }

    fn refusal(&self, view: &mut View, change: &Change) -> Result<String> {
        let is_done = !self.is_due(view, change)?;
        let reason = match (self.direction, &change.author) {
            (Direction::Undo, _) if is_done => "is already undone".into(),
            (Direction::Redo, _) if is_done && change.is_retraction => "is already reversed".into(),
            (Direction::Redo, _) if is_done => "is not undone".into(),
            (Direction::Undo, Some(author)) => format!("is {author}’s, not yours"),
            (Direction::Undo, None) => "is not yours".into(),
            (Direction::Redo, _) => "was not undone by you".into(),
        };
        Ok(format!("event {} ({}) {reason}", change.seq, change.summary))
    }
}

fn is_in_force(view: &mut View, Change { seq, stream, .. }: &Change) -> Result<bool> {
    by_subject!(stream, S => Ok(view.state::<S>(stream)?.is_in_force(*seq)), else Err(not_a_change(*seq)))
}

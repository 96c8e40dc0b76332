//! Taking changes back. An undo is one more event, and nothing is rewritten.

use std::{collections::BTreeSet, sync::Arc};

use parlor_store::Seq;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    action::{Action, Change, Direction, not_a_change},
    retract::Retract,
    stacks::{Memory, Scope},
};
use crate::{
    Changed, Command, Error, Handle, Name, Result, Reversal, Stream, Subject, by_subject,
    engine::{Stamp, View, Writer},
};

/// Takes back a change to a tree or a language, with the rest of its transaction.
///
/// A handle with a player reaches only that player's changes, unless `by` names another.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Undo {
    /// The change, if not the latest one in force.
    pub seq: Option<Seq>,
    /// Look only at this tree's changes.
    pub tree: Option<Name>,
    /// Take back all that this player taught, changed and testified, as one step.
    pub by: Option<Name>,
    /// Write nothing, and reply with what would go.
    pub dry_run: bool,
}

impl Command for Undo {
    type Reply = Vec<Changed>;

    fn run(self, engine: &Handle) -> Result<Vec<Changed>> {
        let Self { seq, tree, by, dry_run } = self;
        match by {
            Some(_) if seq.is_some() => {
                Err(Error::Invalid("name an event or a player, not both".into()))
            }
            Some(of) => Retract { of, only: tree.map(Stream::Tree), dry_run }.run(engine),
            None if dry_run => Reverse::new(engine, Direction::Undo, seq, tree).rehearse(engine),
            None => Reverse::new(engine, Direction::Undo, seq, tree).run(engine),
        }
    }
}

/// Brings back a change that was undone, if it still has a place.
///
/// A handle with a player reaches only what that player undid.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Redo {
    /// The change, or the event that undid it. Without it, the last undo, unless there has been a
    /// change since.
    pub seq: Option<Seq>,
    /// Look only at this tree's changes.
    pub tree: Option<Name>,
}

impl Command for Redo {
    type Reply = Vec<Changed>;

    fn run(self, engine: &Handle) -> Result<Vec<Changed>> {
        Reverse::new(engine, Direction::Redo, self.seq, self.tree).run(engine)
    }
}

/// An undo or a redo of one transaction.
#[derive(Clone)]
struct Reverse {
    direction: Direction,
    seq: Option<Seq>,
    scope: Scope,
    memory: Arc<Memory>,
}

impl Command for Reverse {
    type Reply = Vec<Changed>;

    fn run(self, engine: &Handle) -> Result<Vec<Changed>> {
        engine.write(move |writer| {
            let changes = self.changes(&mut writer.view())?;
            changes.iter().map(|change| self.write(writer, change)).collect()
        })
    }
}

impl Reverse {
    fn new(engine: &Handle, direction: Direction, seq: Option<Seq>, tree: Option<Name>) -> Self {
        let scope = Scope { stream: tree.map(Stream::Tree), player: engine.player().cloned() };
        Self { direction, seq, scope, memory: engine.local() }
    }

    fn rehearse(self, engine: &Handle) -> Result<Vec<Changed>> {
        engine.read(move |view| {
            let changes = self.changes(view)?;
            for stream in BTreeSet::from_iter(changes.iter().map(|change| &change.stream)) {
                by_subject!(stream, S => self.try_out::<S>(view, stream, &changes)?, else ());
            }
            Ok(changes.into_iter().map(Changed::from).collect())
        })
    }

    /// Reverses the changes of one stream in a copy of its state, since each may clear the way for
    /// the next.
    fn try_out<S: Subject>(
        &self,
        view: &mut View,
        stream: &Stream,
        changes: &[Change],
    ) -> Result<()> {
        let mut state = Arc::unwrap_or_clone(view.state::<S>(stream)?);
        let mut at = Stamp { seq: view.at(), ..Stamp::default() };
        for change in changes.iter().filter(|change| change.stream == *stream) {
            ensure_nothing_in_the_way(view, change, &state)?;
            at.seq = at.seq + 1;
            state
                .apply(at, &self.event::<S>(change))
                .map_err(|rule| Error::Bug(rule.to_string()))?;
        }
        Ok(())
    }

    fn event<S: Subject>(&self, change: &Change) -> S::Event {
        let reversal = Reversal { change: change.seq, player: self.scope.player.clone() };
        if change.stands_after(self.direction) { S::redone(reversal) } else { S::undone(reversal) }
    }

    /// The changes to reverse, in the order in which to do it.
    fn changes(&self, view: &mut View) -> Result<Vec<Change>> {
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
            _ if (self.direction, action.reversed_by) == (Direction::Undo, Direction::Redo) => {
                Err(Error::Refused(format!("event {seq} is an undo; redo {seq} takes it back")))
            }
            _ => Ok(action),
        }
    }

    /// The action that a plain undo or redo means.
    fn latest(&self, view: &mut View) -> Result<Action> {
        let mut end = Seq(u64::MAX);
        while let Some(seq) = self.memory.next(view, &self.scope, self.direction, end)? {
            let action = Action::at(view, seq)?;
            // The stacks still have what a retraction took back, as it has no action on each.
            if self.is_due(view, &action.change)? {
                return Ok(action);
            }
            end = seq;
        }
        let whose = if self.scope.player.is_some() { " of yours" } else { "" };
        let verb = if self.direction == Direction::Undo { "undo" } else { "redo" };
        Err(Error::Refused(format!("there is nothing{whose} to {verb}")))
    }

    /// Whether the change is not yet as this command would leave it.
    fn is_due(&self, view: &mut View, change: &Change) -> Result<bool> {
        Ok(is_in_force(view, change)? != change.stands_after(self.direction))
    }

    fn may_reverse(&self, view: &View, action: &Action) -> Result<bool> {
        if self.scope.player.is_none() || self.direction == Direction::Undo {
            return Ok(self.scope.admits(action));
        }
        // Whose undo it is shows only in the last action, which need not be the one that was named.
        // If that is no undo, a retraction took the change, and its author may not bring it back.
        let last = self.memory.last_on(view, action.change.seq)?;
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

    fn write(&self, writer: &mut Writer, change: &Change) -> Result<Changed> {
        let Change { seq, stream, summary, author, is_retraction } = change;
        by_subject!(stream, S => {
            let state = writer.view().state::<S>(stream)?;
            ensure_nothing_in_the_way(&mut writer.view(), change, &*state)?;
            drop(state);
            writer.append::<S>(stream, &[self.event::<S>(change)])?;
        }, else return Err(not_a_change(*seq)));
        let verb = match (is_retraction, change.stands_after(self.direction)) {
            (false, false) => "undid",
            (false, true) => "redid",
            (true, false) => "reversed",
            (true, true) => "repeated",
        };
        let is_other = |name: &&Name| self.scope.player.as_ref().is_none_or(|me| !me.is_like(name));
        let whose = author.as_ref().filter(is_other).map(|author| format!("{author}’s "));
        let summary = format!("{verb} {}event {seq}: {summary}", whose.unwrap_or_default());
        Ok(Changed { seq: writer.head(), stream: stream.clone(), summary })
    }
}

fn is_in_force(view: &mut View, Change { seq, stream, .. }: &Change) -> Result<bool> {
    by_subject!(stream, S => Ok(view.state::<S>(stream)?.is_in_force(*seq)), else Err(not_a_change(*seq)))
}

fn ensure_nothing_in_the_way(view: &mut View, change: &Change, state: &impl Subject) -> Result<()> {
    let Change { seq, summary, .. } = change;
    let Some(obstacle) = state.obstacle(*seq) else { return Ok(()) };
    let Action { change: other, reversed_by, .. } = Action::at(view, obstacle)?;
    let undoing = if is_in_force(view, &other)? { "" } else { "the undoing of " };
    let what = format!("{undoing}event {} ({})", other.seq, other.summary);
    Err(Error::Refused(match (is_in_force(view, change)?, reversed_by) {
        (true, Direction::Undo) => {
            format!("{what} builds on event {seq} ({summary}), so undo that first")
        }
        (true, Direction::Redo) => {
            format!("{what} came after event {seq} ({summary}), so reverse that with redo first")
        }
        (false, _) => format!("{what} has left no place for event {seq} ({summary})"),
    }))
}

/// Gives again the command that undid or redid these changes of `stream` and others, in this order.
pub(crate) fn reissue(engine: &Handle, stream: &Stream, changes: Vec<Seq>) -> Result<()> {
    let memory = engine.local::<Memory>();
    let first = changes[0];
    let (last, direction) = engine.read(move |view| {
        let last = memory.last_on(view, first)?;
        let is_undo = is_in_force(view, &last.change)? != last.change.stands_after(Direction::Undo);
        Ok((last, if is_undo { Direction::Undo } else { Direction::Redo }))
    })?;
    // A command names the change or the last action on it, and may keep to one tree.
    for seq in [last.seq, first] {
        for only in [None, Some(stream.clone())] {
            let mut command = Reverse::new(engine, direction, Some(seq), None);
            command.scope.stream = only;
            let trial = command.clone();
            let reversed = engine.read(move |view| trial.changes(view)).unwrap_or_default();
            if reversed.iter().map(|change| &change.seq).eq(&changes) {
                return engine.call(command).map(drop);
            }
        }
    }
    let by = last.change.author.filter(|_| direction == Direction::Undo);
    engine.call(Undo { seq: by.is_none().then_some(first), by, ..Undo::default() }).map(drop)
}

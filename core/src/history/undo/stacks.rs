//! What a plain `undo` or `redo` would take next.
//!
//! These are an editor's undo and redo stacks. They are not stored: they follow from the log's last
//! rows, which are read backwards only as far as needed. An engine keeps what it has read, so that
//! the thousandth undo in a row costs no more than the first.

use std::{
    collections::{BTreeSet, HashMap},
    sync::{Mutex, PoisonError},
};

use parlor_store::{Head, Query, Row, Seq};

use super::{
    action::{self, Action},
    request::Direction,
};
use crate::{Name, Result, Stream, engine::View};

/// The most scopes that are remembered.
const SCOPES: usize = 256;
/// Most searches end within this many rows, so these are fetched one at a time and not by the page.
const ROWS_READ_SINGLY: usize = 8;

/// The changes that a command may reach.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Scope {
    pub stream: Option<Stream>,
    pub player: Option<Name>,
}

impl Scope {
    pub(super) fn admits(&self, action: &Action) -> bool {
        self.stream.as_ref().is_none_or(|only| *only == action.change.stream)
            && self.player.as_ref().is_none_or(|player| action.belongs_to(player))
    }

    fn rows(&self) -> Query {
        let of_stream = |stream: &Stream| Query::stream(stream.to_string());
        self.stream.as_ref().map_or_else(action::rows, of_stream)
    }
}

/// An engine's stacks, for each scope in use.
#[derive(Default)]
pub(super) struct StackCache(Mutex<HashMap<Scope, Stacks>>);

impl StackCache {
    /// The last action before event `end` that a plain undo or redo could reverse. A new change
    /// leaves nothing to redo.
    pub(super) fn next(
        &self,
        view: &View,
        scope: &Scope,
        way: Direction,
        end: Seq,
    ) -> Result<Option<Seq>> {
        let found = self.search(view, scope, |stacks| match way {
            Direction::Undo => stacks.to_undo.range(..end).next_back().copied().map(Some),
            Direction::Redo => {
                let undo = stacks.to_redo.range(..end).next_back().copied();
                // The search back through the log ends at the first undo or change that it meets.
                let is_over = undo.or(stacks.last_change).is_some();
                is_over.then(|| undo.filter(|_| undo > stacks.last_change))
            }
        });
        found.map(Option::flatten)
    }

    /// The action that last made, undid or redid a change.
    pub(super) fn last_on(&self, view: &View, change: Seq) -> Result<Action> {
        let found = self.search(view, &Scope::default(), |it| it.last_on.get(&change).copied())?;
        Action::at(view, found.unwrap_or(change))
    }

    fn search<T>(
        &self,
        view: &View,
        scope: &Scope,
        find: impl Fn(&Stacks) -> Option<T>,
    ) -> Result<Option<T>> {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // The stacks leave the cache while they are updated, so that an error cannot leave them half read.
        let mut stacks = all.remove(scope).unwrap_or_default();
        stacks.read_newer(view, scope)?;
        stacks.read_older(view, scope, |stacks| find(stacks).is_some())?;
        if all.len() >= SCOPES {
            all.clear();
        }
        Ok(find(all.entry(scope.clone()).or_insert(stacks)))
    }
}

/// The stacks of one scope, as far as an unbroken run of the log's rows shows them.
#[derive(Default)]
struct Stacks {
    /// The number of the oldest row that has been read, and the end of the newest.
    read: Option<(Seq, Head)>,
    /// For each change, the last action on it.
    last_on: HashMap<Seq, Seq>,
    /// The actions in `last_on` that are in scope and that `undo` would reverse. `to_redo` has
    /// those that `redo` would.
    to_undo: BTreeSet<Seq>,
    to_redo: BTreeSet<Seq>,
    /// The newest change in scope, whether or not it is in force.
    last_change: Option<Seq>,
}

impl Stacks {
    fn read_newer(&mut self, view: &View, scope: &Scope) -> Result<()> {
        let Some((_, newest)) = self.read else { return Ok(()) };
        // If the newest row was read inside a transaction that then failed, it is gone: start again.
        let still_there = view.rows(scope.rows().through(newest.seq).newest_first().singly());
        if still_there.flatten().next().is_none_or(|row| row.head() != newest) {
            *self = Self::default();
            return Ok(());
        }
        view.rows(scope.rows().after(newest.seq)).try_for_each(|row| self.note(view, scope, &row?))
    }

    fn read_older(
        &mut self,
        view: &View,
        scope: &Scope,
        is_enough: impl Fn(&Self) -> bool,
    ) -> Result<()> {
        for is_near in [true, false] {
            let last = self.read.map_or(view.at(), |(first, _)| first - 1);
            let older = scope.rows().through(last).newest_first();
            let mut rows = match is_near {
                true => view.rows(older.singly()).take(ROWS_READ_SINGLY),
                false => view.rows(older).take(usize::MAX),
            };
            while !is_enough(self)
                && let Some(row) = rows.next()
            {
                self.note(view, scope, &row?)?;
            }
        }
        Ok(())
    }

    fn note(&mut self, view: &View, scope: &Scope, row: &Row) -> Result<()> {
        self.read = Some(match self.read {
            Some((first, _)) if first < row.seq => (first, row.head()),
            Some((_, newest)) => (row.seq, newest),
            None => (row.seq, row.head()),
        });
        if row.kind.is_some() {
            Action::all_in(view, row)?.iter().for_each(|action| self.note_action(scope, action));
        }
        Ok(())
    }

    fn note_action(&mut self, scope: &Scope, action: &Action) {
        let change = &action.change;
        let is_in_scope = scope.admits(action);
        if is_in_scope && change.seq == action.seq && !change.is_retraction {
            self.last_change = self.last_change.max(Some(action.seq));
        }
        let last = self.last_on.entry(change.seq).or_default();
        if *last < action.seq {
            self.to_undo.remove(last);
            self.to_redo.remove(last);
            *last = action.seq;
            match action.reversed_by {
                Direction::Undo => self.to_undo.extend(is_in_scope.then_some(action.seq)),
                Direction::Redo => self.to_redo.extend(is_in_scope.then_some(action.seq)),
            }
        }
    }
}

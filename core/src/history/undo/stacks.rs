//! What undo and redo would take next.
//!
//! That follows from the log's last rows, read backwards only as far as needed. An engine keeps
//! what it has read, so that the thousandth undo in a row costs no more than the first.

use std::{
    collections::{BTreeSet, HashMap},
    sync::{Mutex, PoisonError},
};

use parlor_store::{Head, Query, Row, Seq};

use super::action::{self, Action, Direction};
use crate::{Name, Result, Stream, engine::View};

/// The most scopes that are remembered.
const SCOPES: usize = 256;
/// So many rows are fetched one at a time, since most searches end within them.
const ROWS_READ_SINGLY: usize = 8;

/// The changes that a command may reach.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(in crate::history) struct Scope {
    pub stream: Option<Stream>,
    pub player: Option<Name>,
}

impl Scope {
    pub(in crate::history) fn admits(&self, action: &Action) -> bool {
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
pub(in crate::history) struct Memory(Mutex<HashMap<Scope, Stacks>>);

impl Memory {
    /// The last action before event `end` that a plain undo or redo could reverse. A new change
    /// leaves nothing to redo.
    pub(in crate::history) fn next(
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
                // The search is over at an undo or at a change, whichever it meets first.
                let is_over = undo.or(stacks.last_change).is_some();
                is_over.then(|| undo.filter(|_| undo > stacks.last_change))
            }
        });
        found.map(Option::flatten)
    }

    /// The action that last made, undid or redid a change.
    pub(in crate::history) fn last_on(&self, view: &View, change: Seq) -> Result<Action> {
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
        // They are taken out meanwhile, so that an error leaves nothing half read.
        let mut stacks = all.remove(scope).unwrap_or_default();
        stacks.read_newer(view, scope)?;
        stacks.read_older(view, scope, |stacks| find(stacks).is_some())?;
        if all.len() >= SCOPES {
            all.clear();
        }
        Ok(find(all.entry(scope.clone()).or_insert(stacks)))
    }
}

/// What an unbroken run of rows says.
#[derive(Default)]
struct Stacks {
    /// The run's first row, and the end of its last.
    read: Option<(Seq, Head)>,
    /// For each change, the last action on it.
    last_on: HashMap<Seq, Seq>,
    /// Those of these actions that are in scope, by the command that reverses them.
    to_undo: BTreeSet<Seq>,
    to_redo: BTreeSet<Seq>,
    /// The newest change in scope, whether or not it is in force.
    last_change: Option<Seq>,
}

impl Stacks {
    fn read_newer(&mut self, view: &View, scope: &Scope) -> Result<()> {
        let Some((_, newest)) = self.read else { return Ok(()) };
        // A row that was read in a transaction that then failed is no longer there.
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
        if row.kind.is_none() {
            return Ok(());
        }
        let action = Action::read(view, row)?;
        let change = &action.change;
        let is_in_scope = scope.admits(&action);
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
        Ok(())
    }
}

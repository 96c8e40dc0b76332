//! Undoing and redoing the changes to a language.
//!
//! A language is the sum of its lessons in force, so reversing one needs no plan. The only rule is
//! that a change cannot be reversed while a later one overrides it, as forgetting a language
//! overrides its lessons, since nothing would show.

use std::collections::HashMap;

use parlor_store::Seq;

use super::{Language, LanguageEvent, state::Edit};
use crate::{
    Name, Renumber, Result, Reversal, Stream,
    history::{Direction, Planned, Reader, Request, Undoable, in_the_way},
};

impl Undoable for Language {
    fn is_in_force(&self, change: Seq) -> bool {
        self.ledger.is_in_force(change)
    }

    fn request_behind(event: &LanguageEvent) -> Option<Request> {
        match event {
            LanguageEvent::Undone(it) => Some(Request::Reverse(Direction::Undo, vec![it.change])),
            LanguageEvent::Redone(it) => Some(Request::Reverse(Direction::Redo, vec![it.change])),
            _ => None,
        }
    }

    fn plan(
        log: &mut impl Reader,
        stream: &Stream,
        request: &Request,
        player: Option<&Name>,
    ) -> Result<Vec<Planned<LanguageEvent>>> {
        let language = log.current::<Self>(stream)?;
        let (direction, changes) = match request {
            Request::Reverse(direction, changes) => {
                for &change in changes {
                    if let Some(later) = language.set_aside_by(change, changes) {
                        return Err(in_the_way(log, change, later)?);
                    }
                }
                (*direction, changes.clone())
            }
            Request::Retract(retraction) => {
                let mut changes = Vec::new();
                for &change in retraction.changes.iter().rev() {
                    if language.is_in_force(change)
                        && language.set_aside_by(change, &changes).is_none()
                    {
                        changes.push(change);
                    }
                }
                (Direction::Undo, changes)
            }
        };
        let planned = |change| {
            let reversal = Reversal { change, player: player.cloned() };
            let event = match direction {
                Direction::Undo => LanguageEvent::Undone(reversal),
                Direction::Redo => LanguageEvent::Redone(reversal),
            };
            Planned { event, effects: Vec::new() }
        };
        Ok(changes.into_iter().map(planned).collect())
    }
}

impl Language {
    /// The newest change in force that makes `change` count for nothing, other than those `going`.
    fn set_aside_by(&self, change: Seq, going: &[Seq]) -> Option<Seq> {
        let is_forgetting = matches!(self.ledger.get(change)?.edit, Edit::Forget);
        let mut later = self.ledger.after(change).filter(|it| !going.contains(&it.seq));
        let later = later.rfind(|it| match it.edit {
            Edit::Forget => true,
            // A language that was forgotten and then added afresh is a new one.
            Edit::Add(_) => is_forgetting,
            Edit::Learn(_) => false,
        });
        later.map(|it| it.seq)
    }
}

/// For `salvage`. Only an undo or a redo refers to an earlier event.
#[derive(Default)]
pub struct Renumbering;

impl Renumber<LanguageEvent> for Renumbering {
    fn translate(&self, event: &LanguageEvent, kept: &HashMap<Seq, Seq>) -> Option<LanguageEvent> {
        let mut event = event.clone();
        if let LanguageEvent::Undone(reversal) | LanguageEvent::Redone(reversal) = &mut event {
            reversal.change = *kept.get(&reversal.change)?;
        }
        Some(event)
    }

    fn keep(&mut self, _: &LanguageEvent) {}
}

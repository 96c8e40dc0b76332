//! The states that replay builds for a language and for a *sitting*, which is one game of
//! Languages.

use parlor_store::{Seq, Version};

use super::{Counts, DEFAULT_CODES, LanguageEvent, Shipped, SittingEvent};
use crate::{
    Stream,
    engine::{Stamp, State, Violation, ensure},
    history::{Direction, Ledger},
};

/// A language's lessons. They are kept apart, so that undoing one gives exactly the earlier model.
#[derive(Debug, Clone, Default)]
pub struct Language {
    shipped: Option<Counts>,
    pub(super) ledger: Ledger<Edit>,
}

#[derive(Debug, Clone)]
pub(super) enum Edit {
    Add(Counts),
    Learn(Counts),
    Forget,
}

/// What a language knows.
#[derive(Default)]
pub(super) struct Knowledge {
    /// The shipped counts, as they were when they were last copied into the log.
    pub copy: Option<Counts>,
    pub lessons: Vec<Counts>,
}

impl Knowledge {
    pub fn is_empty(&self) -> bool {
        self.copy.is_none() && self.lessons.is_empty()
    }
}

impl Language {
    pub(super) fn knowledge(&self) -> Knowledge {
        let mut known = Knowledge { copy: self.shipped.clone(), lessons: Vec::new() };
        for change in self.ledger.after(Seq(0)) {
            match &change.edit {
                Edit::Add(counts) => known.copy = Some(counts.clone()),
                Edit::Learn(counts) => known.lessons.push(counts.clone()),
                Edit::Forget => known = Knowledge::default(),
            }
        }
        known
    }
}

impl State for Language {
    type Event = LanguageEvent;

    fn apply(&mut self, at: Stamp, event: &LanguageEvent) -> Result<(), Violation> {
        match event {
            LanguageEvent::Shipped(counts) => {
                ensure(at.version == Version(1), "a shipped language comes first or not at all")?;
                self.shipped = Some(counts.clone());
            }
            LanguageEvent::Added { counts, .. } => {
                self.ledger.record(at, Edit::Add(counts.clone()))
            }
            LanguageEvent::Learned { counts, .. } => {
                self.ledger.record(at, Edit::Learn(counts.clone()))
            }
            LanguageEvent::Forgot { .. } => self.ledger.record(at, Edit::Forget),
            LanguageEvent::Undone(reversal) => {
                self.ledger.reverse(at, Direction::Undo, reversal.change)?
            }
            LanguageEvent::Redone(reversal) => {
                self.ledger.reverse(at, Direction::Redo, reversal.change)?
            }
        }
        Ok(())
    }

    fn check(&self, event: &LanguageEvent) -> Result<(), Violation> {
        let is_sound = event.clone().counts_mut().is_none_or(|counts| counts.validate().is_ok());
        ensure(is_sound, "its counts are malformed")
    }

    fn shipped(stream: &Stream) -> Option<LanguageEvent> {
        let Stream::Language(name) = stream else { return None };
        let language =
            Shipped::find(name).filter(|language| DEFAULT_CODES.contains(&language.code))?;
        Some(LanguageEvent::Shipped(language.counts()))
    }
}

/// One game of Languages, in which the identifier is given some phrases.
#[derive(Debug, Clone, Copy, Default)]
pub enum Sitting {
    /// It has not started.
    #[default]
    NotStarted,
    /// It has had this many phrases.
    Open(u32),
    /// It has ended.
    Over,
}

impl State for Sitting {
    type Event = SittingEvent;

    fn apply(&mut self, _: Stamp, event: &SittingEvent) -> Result<(), Violation> {
        *self = match (*self, event) {
            (Self::NotStarted, SittingEvent::Started { .. }) => Self::Open(0),
            (Self::Open(phrases), SittingEvent::Identified { percent: ..=100, .. }) => {
                Self::Open(phrases + 1)
            }
            (Self::Open(1..), SittingEvent::Mixed { .. }) => *self,
            (Self::Open(phrases), ended) if *ended == SittingEvent::Ended { phrases } => Self::Over,
            _ => return Err(Violation("a sitting does not go so")),
        };
        Ok(())
    }
}

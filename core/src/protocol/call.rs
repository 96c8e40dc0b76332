//! A request that has been parsed and is ready to run.

use parlor_store::Seq;
use serde_json::value::RawValue;

use super::{Cost, Fault, Guest, Need, request::handle_for};
use crate::{Handle, Name};

/// Runs a command whose type is no longer known, for a guest if one is given.
pub(super) type Run = Box<dyn FnOnce(&Handle, Option<&Guest>) -> Outcome + Send>;
type Outcome = Result<Box<RawValue>, Fault>;

/// A command with its arguments, from [`prepare`](super::prepare). It borrows nothing from the
/// request, so it can be looked at on one thread and run on another.
pub struct Call {
    pub(super) name: &'static str,
    pub(super) need: Need,
    pub(super) cost: Cost,
    pub(super) player: Option<Name>,
    pub(super) at: Option<Seq>,
    pub(super) run: Run,
}

impl Call {
    /// The right that it needs.
    pub fn need(&self) -> Need {
        self.need
    }

    /// The work that it asks for.
    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// Whether it reads an earlier moment. No cache holds the past, so the engine's thread may have
    /// to replay the log for it.
    pub fn reads_the_past(&self) -> bool {
        self.at.is_some()
    }

    /// Runs it, if `allows` grants what it needs. It blocks as [`Handle::call`] does.
    pub fn run(self, engine: &Handle, allows: impl FnOnce(Need) -> bool) -> Outcome {
        self.ensure(allows)?;
        (self.run)(&handle_for(engine, self.player.as_ref(), self.at)?, None)
    }

    /// Runs it with a guest's rights, and under the guest's name whatever the request says.
    pub fn run_for(self, guest: &Guest) -> Outcome {
        self.ensure(|need| guest.allows(need))?;
        (self.run)(&handle_for(guest.engine(), None, self.at)?, Some(guest))
    }

    fn ensure(&self, allows: impl FnOnce(Need) -> bool) -> Result<(), Fault> {
        if allows(self.need) {
            return Ok(());
        }
        Err(Fault::forbidden(format_args!("you may not use {} like that", self.name)))
    }
}

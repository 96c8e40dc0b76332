//! A request that has been parsed and is ready to run.

use parlor_store::Seq;
use serde_json::value::{RawValue, to_raw_value};

use super::{Cost, Fault, Guest, Need, Visit, request::handle_for};
use crate::{
    Handle, Name,
    room::{Veil, VeilOver, Veiled, ensure_free_tree_name},
};

/// Runs a command whose type is no longer known.
pub(super) type Run = Box<dyn FnOnce(Caller) -> Outcome + Send>;
type Outcome = Result<Box<RawValue>, Fault>;

pub(super) enum Caller<'a> {
    Trusted(&'a Handle),
    Guest(&'a Visit<'a>),
}

/// A command with its arguments, from [`prepare`](super::prepare). It borrows nothing from the
/// request, so it can be looked at on one thread and run on another.
pub struct Call {
    pub(super) name: &'static str,
    pub(super) need: Need,
    pub(super) cost: Cost,
    pub(super) subject: VeilOver,
    pub(super) player: Option<Name>,
    pub(super) at: Option<Seq>,
    pub(super) run: Run,
}

/// Who will see a reply that the host asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    /// The host alone, who may audit everything.
    Host,
    /// Perhaps a whole class, on a projector. What is hidden from guests is covered.
    Class,
}

impl Call {
    /// The command's name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The right that it needs.
    pub fn need(&self) -> Need {
        self.need
    }

    /// The work that it asks for.
    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// Runs it, if `allows` grants what it needs. It blocks as [`Handle::call`] does.
    pub fn run(self, engine: &Handle, allows: impl FnOnce(Need) -> bool) -> Outcome {
        if !allows(self.need) {
            return Err(Fault::forbidden(format_args!("you may not use {} like that", self.name)));
        }
        (self.run)(Caller::Trusted(&handle_for(engine, self.player.as_ref(), self.at)?))
    }

    /// Runs it for the host of a room, who has every right but that to name files on the server.
    pub fn run_for_host(self, engine: &Handle, audience: Audience) -> Outcome {
        if let (Need::Plant, VeilOver::Tree(name)) = (self.need, &self.subject) {
            ensure_free_tree_name(engine, name)?;
        }
        let veil = match audience {
            Audience::Host => Veil::default(),
            Audience::Class => Veiled::over(engine, self.subject.clone(), None)?.veil,
        };
        // Under a name, undo and redo reach only that player's changes. The host may reach anyone's.
        let is_reversal = matches!(self.need, Need::Reverse | Need::ReverseAll);
        let engine = engine.as_player(engine.player().filter(|_| !is_reversal).cloned());
        covered(self.run(&engine, |need| need != Need::Files), &veil)
    }

    /// Runs it with a guest's rights, and under the guest's name whatever the request says.
    pub fn run_for(self, guest: &Guest) -> Outcome {
        let visit = guest.visit(self.need, self.subject, self.at)?;
        covered((self.run)(Caller::Guest(&visit)), &visit.veil)
    }
}

fn covered(outcome: Outcome, veil: &Veil) -> Outcome {
    match outcome {
        Ok(reply) if veil.hides_anything() => {
            let mut reply = serde_json::from_str(reply.get())?;
            veil.cover_json(&mut reply);
            Ok(to_raw_value(&reply)?)
        }
        Ok(reply) => Ok(reply),
        Err(mut fault) => {
            veil.cover_quotations(&mut fault.message);
            Err(fault)
        }
    }
}

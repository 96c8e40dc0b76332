//! One round of Twenty Questions, from the first question to the lesson.
//!
//! A round lives in the log, which holds the player's replies and not parlor's prompts. The prompt
//! follows from those replies and from the tree as it stood at the last of them, so any process can
//! go on with any round.
//!
//! To follow a reply through the code, read these in order:
//!
//! | File | Job |
//! |---|---|
//! | `commands`, `runner` | What front ends call. Slow work happens here, outside the write lock |
//! | `decisions` | Starting and replying, as pure functions from a round and its tree to events |
//! | `choice` | What a player can reply, and how a typed line is read as a reply |
//! | `rules` | Which events each reply leads to |
//! | `naming` | Which known thing a typed name may mean |
//! | `events`, `state` | What is stored, and the [`Round`] that it adds up to |
//! | `stage` | What the round waits for next |
//! | `position`, `step`, `prompt` | How that becomes the [`Step`] that a front end shows |
//!
//! `script` has the words that parlor says. `walk` follows answers down the tree, and `guessers`
//! supplies the guesser that chooses the questions of a forgiving round, which `fitter` fits.
//! `shown` caches prompts, and `settings` picks the tree and the mode for a player who names none.
//! `explain` works out afterwards what parlor suspected at each step.

mod choice;
mod commands;
mod decisions;
mod events;
mod explain;
mod fitter;
mod guessers;
mod naming;
mod position;
mod prompt;
mod rules;
mod runner;
mod script;
mod settings;
mod shown;
mod stage;
mod state;
mod step;
#[cfg(test)]
mod tests;
mod walk;

pub use choice::{Choice, Said};
pub use commands::{Reply, ReplyToStep, Resume, Start};
pub use events::{Mode, RoundEvent};
pub use explain::{Excerpt, ExcerptNode, Explain, Explained, Moment, Odds, Split, Suspect};
pub(crate) use guessers::TreeWrite;
pub use prompt::Prompt;
pub(crate) use runner::refit_time;
pub(super) use runner::with_knowledge;
pub use script::{farewell, opening};
pub use settings::{Settings, UsualSettings};
pub use state::Round;
pub use step::{Candidate, Exchange, RoundResult, Step};

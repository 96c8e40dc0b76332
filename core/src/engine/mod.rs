//! The event-sourcing engine. The log of events is the only stored data, and every state is
//! rebuilt by replaying it.
//!
//! A game implements three traits. None of their methods is given a way to do I/O, so the rules
//! are pure.
//!
//! | Trait | Is | Its main method |
//! |---|---|---|
//! | [`Event`] | A fact, stored for ever | |
//! | [`State`] | What a stream's events add up to | [`apply`](State::apply): state and event to state |
//! | [`Decide`] | A command on one stream | [`decide`](Decide::decide): state to events and a reply |
//!
//! [`Handle::call`] takes the write lock, brings the state up to date, asks the command for its
//! events, passes each through [`check`](State::check) and [`apply`](State::apply), commits, and
//! only then replies. Replay is the same `apply` without the command.
//!
//! ```
//! use parlor_core::{
//!     Seq,
//!     engine::{Decide, Occasion, Stamp, State},
//!     snake::{Direction::Up, SnakeEvent, SnakeState, Start, Steer},
//! };
//!
//! // No log and no engine: a decision needs only a state.
//! let occasion = Occasion { stream: "snake-1".parse()?, player: None, seq: Seq(1) };
//! let mut state = SnakeState::default();
//! let (events, position) = Start::default().decide(&state, occasion.clone())?;
//! for event in &events {
//!     state.apply(Stamp::default(), event)?;
//! }
//! let (events, _) = Steer { game: position.game, moves: vec![Up] }.decide(&state, occasion)?;
//! assert_eq!(events, [SnakeEvent::Moved(Up)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The engine knows only streams and states. [`Game`](crate::Game) adds what makes a state a game.
//!
//! The machinery is in three folders: `channel` carries commands to the one owner of the log,
//! `access` is what a command can read and write once it is there, and `replay` rebuilds states.

mod access;
mod channel;
mod clock;
mod decide;
mod event;
mod handle;
mod meter;
mod replay;
mod state;
#[cfg(test)]
mod tests;

pub use access::{rows::Listing, writer::Changed};
pub use channel::follower::Follower;
pub use clock::Clock;
pub use decide::{Decide, Decided, Occasion, Target};
pub use event::{Event, Opening, Role, Words};
pub use handle::{Command, Handle, default_log_path};
pub use state::{Stamp, State, Violation, ensure};

pub(crate) use access::{game_ends::GameEnds, rows::Rows, view::View, writer::Writer};
pub(crate) use decide::{DecideAcross, DecidedAcross};
pub(crate) use handle::Overseer;
pub(crate) use meter::Meter;
pub(crate) use replay::{
    encoding::{Mark, decode, draft, stream_of, summary},
    replica::Replica,
};

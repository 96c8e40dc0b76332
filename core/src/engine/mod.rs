//! Event sourcing: the log is the only truth, and all else is what replaying it gives.
//!
//! Three traits say all of it, and their signatures keep the rules pure.
//!
//! | Trait | Is | Its heart |
//! |---|---|---|
//! | [`Event`] | A fact, stored for ever | |
//! | [`State`] | What a stream's events add up to | [`apply`](State::apply): state and event to state |
//! | [`Decide`] | A command on one stream | [`decide`](Decide::decide): state to events and a reply |
//!
//! [`Handle::call`] takes the write lock, brings the state up to date, asks the command for its
//! events, holds each to [`check`](State::check) and [`apply`](State::apply), commits, and only
//! then replies. Replay is the same `apply` without the command.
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
//! This module knows streams and states. [`Game`](crate::Game) adds what makes a state a game.

mod cache;
mod clock;
mod decide;
mod encoding;
mod event;
mod follower;
mod game_ends;
mod group;
mod handle;
mod job;
mod ledger;
mod replica;
mod rows;
mod state;
#[cfg(test)]
mod tests;
mod view;
mod worker;
mod writer;

pub use clock::Clock;
pub use decide::{Decide, Decided, Occasion, Target};
pub use event::{Event, Opening, Retraction, Reversal, Role, Words};
pub use follower::Follower;
pub use handle::{Command, Handle, default_log_path};
pub use rows::Listing;
pub use state::{Stamp, State, Violation, ensure};
pub use writer::Changed;

pub(crate) use encoding::{Mark, decode, draft, stream_of, summary};
pub(crate) use game_ends::GameEnds;
pub(crate) use ledger::{Change, Ledger};
pub(crate) use replica::Replica;
pub(crate) use rows::Rows;
pub(crate) use view::View;
pub(crate) use writer::Writer;

//! Tests of the rules on a log in memory: given events, when a command, then events.
//!
//! ```
//! use parlor_core::{
//!     Opening,
//!     snake::{Control, Direction::Up, Setup, SnakeEvent, Steer},
//!     testkit::Scenario,
//! };
//!
//! let setup = Setup::default();
//! let control = Control::Live;
//! let apple = (9, 9).into();
//! let started = SnakeEvent::Started { opening: Opening::new(None), setup, control, apple };
//! Scenario::new()?
//!     .given("snake-1", [started])?
//!     .when(Steer { game: "snake-1".parse()?, moves: vec![Up] })?
//!     .then("snake-1", [SnakeEvent::Moved(Up)]);
//! # Ok::<(), parlor_core::Error>(())
//! ```
//!
//! A [`Scenario`] can also start from an export, as it is or [reissued](Scenario::reissue).

mod inputs;
mod reissue;
mod scenario;

pub use scenario::{Effect, Scenario};

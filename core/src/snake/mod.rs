//! Snake.

mod geometry;
mod pilot;

pub use geometry::{BadSize, Cell, Direction, Size};
pub use pilot::{BadPilot, Pilot, PilotKind};

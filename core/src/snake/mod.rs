//! Snake.

mod geometry;

pub use geometry::{BadSize, Cell, Direction, Size};

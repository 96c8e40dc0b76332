//! The rules and the engine of parlor's three games.

pub mod input;
pub mod lang;
pub mod snake;
pub mod twenty;

mod text;

pub use text::{BadText, Text};

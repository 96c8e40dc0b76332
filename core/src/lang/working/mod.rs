//! The queries that show how the identifier works. None of them writes.
//!
//! - [`Weigh`] gives a verdict with its runners-up, and what each word says.
//! - [`Multiply`] works out a word's probability in the first-order chain, letter by letter.
//! - [`Preview`] gives the model that a [`Sample`] of text makes. The other two take a sample as
//!   well, and then answer as if it had been taught.

mod chain;
mod sample;
#[cfg(test)]
mod tests;
mod weigh;

pub use chain::{Multiplication, Multiplied, Multiply, Transitions};
pub use sample::{Preview, Previewed, Sample};
pub use weigh::{Rival, Weigh, Weighed, WeighedWord};

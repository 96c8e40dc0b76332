//! Twenty Questions.

pub mod formats;
pub mod picture;

mod answer;
mod grow;
mod guesser;
mod knowledge;
mod outline;
mod table;
mod wording;

pub use answer::Answer;
pub use grow::grow;
pub use guesser::{Guesser, Move, Turn};
pub use knowledge::{Knowledge, QuestionId, Tally, ThingId, TooManyCells};
pub use outline::{Entry, Outline, Unbalanced};
pub use table::{Table, TableRow};

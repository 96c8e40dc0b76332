//! Twenty Questions.

pub mod formats;
pub mod picture;

mod answer;
mod outline;
mod table;
mod wording;

pub use answer::Answer;
pub use outline::{Entry, Outline, Unbalanced};
pub use table::{Table, TableRow};

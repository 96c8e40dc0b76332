//! Language identification by Markov chains over letters.

mod classic;
mod counts;
mod frequencies;
mod gram;
mod identifier;
mod learner;
mod model;
mod shipped;
mod spelling;
mod table;
mod verdict;

pub use classic::{FirstOrder, Term};
pub use counts::{BadCounts, Counts};
pub use identifier::{Identifier, Mode, Options};
pub use learner::Learner;
pub use model::Model;
pub use shipped::{CREDIT, DEFAULT_CODES, Shipped, shipped};
pub use verdict::{Explanation, Score, UNDETERMINED, Verdict, Word};

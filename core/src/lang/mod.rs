//! Language identification by Markov chains over letters.

mod classic;
mod commands;
mod counts;
mod events;
mod game;
mod gram;
mod identifier;
mod learner;
mod model;
mod queries;
mod shipped;
mod spelling;
mod state;
mod table;
#[cfg(test)]
mod tests;
mod verdict;
mod word_list;

pub use classic::{FirstOrder, Term};
pub use commands::{Add, Finish, Forget, Learn, LearnText, Said, Say};
pub use counts::Counts;
pub use events::{LanguageEvent, SittingEvent};
pub use identifier::{Identifier, Mode, Options};
pub use learner::Learner;
pub use model::Model;
pub use queries::{Chain, Identify, LanguageInfo, List, Load};
pub use shipped::{CREDIT, DEFAULT_CODES, Shipped, shipped};
pub use verdict::{Explanation, Score, UNDETERMINED, Verdict, Word};
pub use word_list::{ListError, ListOptions, Material};

pub use state::{Language, Sitting};

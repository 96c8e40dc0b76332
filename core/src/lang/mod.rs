//! Language identification as a game. The identifier itself is the crate [`parlor_identifier`].

mod commands;
mod events;
mod game;
mod known;
mod learner;
mod queries;
mod state;
#[cfg(test)]
mod tests;
mod undo;
mod word_list;
mod working;

pub use commands::{Add, Finish, Forget, Learn, LearnText, Said, Say};
pub use events::{KeptSpan, LanguageEvent, SittingEvent};
pub use learner::Learner;
pub use parlor_identifier::{
    CREDIT, Counts, DEFAULT_CODES, Explanation, FirstOrder, Guess, Identifier, Mode, Model,
    Options, Scope, Score, Shipped, Span, Term, TooLongToExplain, UNDETERMINED, Verdict, Word,
    display_name, shipped,
};
pub use queries::{
    Chain, Guessed, Identified, Identify, IdentifyMany, LanguageInfo, List, ListShipped, Load,
};
pub use state::{Language, Sitting};
pub use word_list::{ListFormat, ListOptions};
pub use working::{
    Multiplication, Multiplied, Multiply, Preview, Previewed, Rival, Sample, Transitions, Weigh,
    Weighed, WeighedWord,
};

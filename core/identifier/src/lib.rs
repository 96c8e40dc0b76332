//! Names the language of a text, with Markov chains over its letters.
//!
//! ```
//! use parlor_identifier::Identifier;
//!
//! let identifier = Identifier::shipped();
//! assert_eq!(identifier.language("Привет, как дела?"), Some("ru"));
//! let spans = identifier.spans("Thank you very much. Obrigado pela ajuda!");
//! assert_eq!(spans[1].language.as_deref(), Some("pt"));
//! ```
//!
//! The shipped languages are one table, which the build script compiles from word lists. Cargo does
//! not optimise build scripts unless it is told to, so add this to your `Cargo.toml`, and the same
//! for `dev`:
//!
//! ```toml
//! [profile.release.package.parlor-identifier]
//! opt-level = 3
//! ```

mod cleaning;
mod counter;
mod counts;
mod first_order;
mod gram;
mod identifier;
mod letters;
mod model;
mod options;
mod scoring;
mod script;
mod shipped;
// Only the build script trains chains this way, and Cargo runs no tests of a build script.
#[cfg(test)]
mod smoothing;
mod table;
mod verdict;
mod word_list;

pub use counter::WordCounter;
pub use counts::{BadCounts, Counts};
pub use first_order::FirstOrder;
pub use identifier::{Identifier, TooLongToExplain};
pub use model::Model;
pub use options::{Mode, Options, Scope};
pub use shipped::{CREDIT, DEFAULT_CODES, Shipped, display_name, shipped};
pub use verdict::{Explanation, Guess, Score, Span, Term, UNDETERMINED, Verdict, Word};

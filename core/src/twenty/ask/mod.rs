//! Twenty Questions the other way round: parlor keeps a secret, and the player asks.
//!
//! A typed question goes through three steps. `english` reads it as a `meaning`, without looking at
//! the secret. The meaning is then tested against the secret, and a command records the answer.
//!
//! | File | Job |
//! |---|---|
//! | `start`, `commands` | Choosing a secret, and playing for it |
//! | `events`, `state`, `progress` | What is stored, what it adds up to, and what a front end shows |
//! | `english`, `meaning`, `response` | From typed words to an answer |
//! | `kinds`, `sizes`, `traits` | What is known of the deck's things apart from their answers |
//! | `suspects`, `review` | The things that still fit, for hints and for looking back |
//! | `rankings` | The best games, and how a race stands |

mod commands;
mod english;
mod events;
mod game;
mod kinds;
mod meaning;
mod progress;
mod rankings;
mod response;
mod review;
mod sizes;
mod start;
mod state;
mod suspects;
#[cfg(test)]
mod tests;
mod traits;

pub use commands::{Ask, GiveUp, Hint, Look};
pub use events::{AskEvent, Secret, Verdict};
pub use progress::{Answered, Progress, Told};
pub use rankings::{FewestTurns, Race, Rank, Rankings, Runner, Standings, Stumper};
pub use response::{AnswerFor, Response, SuggestQuestions};
pub use review::{Dispute, Review, ReviewedTurn};
pub use start::{Hide, SetRace};
pub use state::Asking;

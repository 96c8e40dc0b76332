//! Tables, with a row per thing and a column per question.
//!
//! The cells are gathered by column, and each column is then judged as a whole: it holds the
//! things, answers, a few categories, or nothing that a game can ask about.

mod cell;
mod column;
mod grid;
mod meaning;
mod read;
mod sheet;

pub(super) use read::read;
pub(super) use sheet::{Sheet, THING_HEADING, looks_like_one, starts_like_export};

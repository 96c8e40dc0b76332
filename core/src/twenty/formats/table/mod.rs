//! Tables, with a row per thing and a column per question.
//!
//! The cells are gathered by column. One column is chosen for the things' names. Each other column
//! is judged as a whole: it holds answers, a few categories, or nothing that a game can ask about.

mod cell;
mod column;
mod grid;
mod meaning;
mod names;
mod read;
mod sheet;

pub(super) use read::read;
pub(super) use sheet::{Sheet, THING_HEADING, looks_like_one, starts_like_export};

//! Tree files and tables, read in the forms that people have them and written in a few.
//!
//! A form is chosen first and only then read. There is no second try, so a damaged file cannot
//! pass as a sound one in another form.
//!
//! | Folder | Forms |
//! |---|---|
//! | `lines` | Trees with a node on each line |
//! | `nested` | JSON and YAML, and other trees whose nodes name their branches |
//! | `table` | A row per thing and a column per question |

mod error;
mod format;
mod guess;
mod limits;
mod lines;
mod nested;
mod nodes;
mod note;
mod numbers;
mod read;
mod recognise;
mod table;
mod words;
mod write;

#[cfg(test)]
mod tests;

pub use error::{ParseError, Remedy, WriteError};
pub use format::{Format, Side, UnknownFormat};
pub use limits::{MAX_FILE_BYTES, MAX_TABLE_CELLS};
pub use note::Note;
pub(super) use read::read_with;
pub use read::{Contents, ReadOptions, read, read_table, read_tree};
pub use write::{write_table, write_tree};

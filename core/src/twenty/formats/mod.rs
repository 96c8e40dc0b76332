//! Reads tree files and tables in the forms that people have them, and writes them in a few.
//!
//! A file's form is decided first, and the file is then read in that form only. So a damaged file
//! is refused, and cannot pass as a sound file of another form.
//!
//! | Folder | Forms |
//! |---|---|
//! | `lines` | Trees with a node on each line |
//! | `nested` | Trees in JSON and YAML, and others whose nodes name their branches |
//! | `table` | A row per thing and a column per question |

mod format;
mod limits;
mod lines;
mod nested;
mod nodes;
mod options;
mod read;
mod recognise;
mod table;
mod words;
mod write;

#[cfg(test)]
mod tests;

pub use format::Format;
pub use limits::{MAX_FILE_BYTES, MAX_TABLE_CELLS};
pub use options::{ReadOptions, Side};
pub(super) use read::{read_sheet, read_text};
pub use read::{read_table, read_tree};
pub use write::{WriteError, write_table, write_tree};

//! Files of rows and cells: finding the table in one, and writing cells that are safe to open.

mod cell;
mod layout;
mod row;

pub use cell::csv_cell;
pub(crate) use cell::unguarded;
pub use layout::{Clue, Layout, sniff};
pub(crate) use layout::{DELIMITERS, SAMPLE_ROWS, declared_delimiter, find_headings};
pub use row::Row;
pub(crate) use row::{most_common, parser, rows};

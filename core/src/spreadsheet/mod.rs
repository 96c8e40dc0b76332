//! Files of rows and cells, as spreadsheets save them.
//!
//! [`open`] gives the text of a file, and turns a workbook's sheet into CSV on the way, so that the
//! readers of tables and word lists need to know only CSV. [`sniff`] finds a CSV file's delimiter
//! and headings, and [`csv_cell`] writes a cell that is safe to open in a spreadsheet.

mod cell;
mod file;
mod layout;
mod row;
mod unpacked;
mod workbook;

#[cfg(test)]
mod tests;

pub use cell::csv_cell;
pub(crate) use cell::unguarded;
pub use file::{FileOptions, Opened, open};
pub use layout::{Clue, Layout, sniff};
pub(crate) use layout::{DELIMITERS, declared_delimiter, find_headings};
pub use row::Row;
pub(crate) use row::{commonest_width, is_among, parser, rows};

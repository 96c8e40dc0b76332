//! The layout of the compiled table of shipped languages. The build script shares this module, so
//! it writes the table with the same code that reads it.
//!
//! The table has two parts. The [`lexicon`] has the listed words, already scored in every
//! [lane](lanes), and the [`chains`] score all other words. Numbers are stored as little-endian
//! bytes, so the table is the same on every machine.

pub mod chains;
pub mod hashing;
pub mod lanes;
pub mod lexicon;
pub mod word;

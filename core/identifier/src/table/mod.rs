//! The shipped languages, compiled. The build script shares this module, and writes what it reads.
//!
//! Each word list has a *lane*: its place in every row of costs or gains. Numbers are stored as
//! little-endian bytes, so the table is the same on every machine.

pub mod chains;
pub mod hashing;
pub mod lanes;
pub mod lexicon;
pub mod word;

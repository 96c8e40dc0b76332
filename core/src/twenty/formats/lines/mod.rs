//! Trees with a node on each line: a question, then its whole yes branch, then its no branch.
//!
//! The forms differ in how they tell a question from a thing: by a marker such as `Q:`, a question
//! mark, indentation, or `NULL` lines after each thing.

mod labels;
mod line;
mod marked;
mod unmarked;

pub(super) use labels::yes_first;
pub(super) use line::{Line, Order, split, take_numbers};
pub(super) use marked::{Marker, read_hash_q, read_qa, read_qa_line};
pub(super) use unmarked::{by_signs, null_marker, read_indented, read_null_markers, read_plain};

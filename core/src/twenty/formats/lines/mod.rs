//! Trees with a node on each line: a question, then its whole yes branch, then its no branch.

mod labels;
mod line;
mod marked;
mod unmarked;

pub(super) use line::{Line, Order, split, take_numbers};
pub(super) use marked::{Marker, read_hash_q, read_qa, read_qa_line};
pub(super) use unmarked::{by_signs, null_marker, read_indented, read_null_markers, read_plain};

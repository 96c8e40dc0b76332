//! JSON, YAML and other files whose nodes name their branches.
//!
//! Each is first parsed into a [`Document`] of lists, objects and texts. The tree or the table is
//! then looked for in that, so that all these forms follow the same rules.

mod document;
mod find;
mod json;
mod keys;
mod linked;
mod node;
mod python;
mod records;
mod tree;
mod yaml;

pub(super) use document::Document;
pub(super) use find::{Found, find_table, find_tree_or_table};
pub(super) use json::{parse_json, starts_like_json};
pub(super) use linked::{heads_nodes, linked_lines, linked_rows};
pub(super) use yaml::{looks_like_yaml, parse_yaml};

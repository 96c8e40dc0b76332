//! JSON and YAML, and other files whose nodes name their branches.
//!
//! Each is first parsed into a [`Document`]. The tree or the table is then looked for in that.

mod document;
mod find;
mod json;
mod keys;
mod linked;
mod node;
mod records;
mod tree;
mod yaml;

pub(super) use document::Document;
pub(super) use find::{Found, find};
pub(super) use json::{parse_json, starts_like_json};
pub(super) use linked::{heads_nodes, linked_lines, linked_rows};
pub(super) use yaml::{looks_like_yaml, parse_yaml};

//! JSON, YAML and other files whose nodes name their branches.
//!
//! Each is first parsed into a [`Value`]. The tree or the table is then looked for in that, through
//! wrappers such as `{"version": 1, "root": …}`, so that all these forms follow the same rules.

pub(super) mod keys;
mod linked;
mod node;
mod tree;

use itertools::Itertools;

use super::{nodes::Node, options::ReadOptions};
use crate::{
    FileError,
    document::{Value, records},
};
pub(super) use linked::{heads_nodes, linked_lines, linked_rows};
use node::{forks, is_question};

/// How many wrappers down a tree is looked for.
const MAX_WRAPPERS: usize = 4;

pub(super) enum Found<'a> {
    Tree(Vec<Node<'a>>),
    Records(&'a Value),
}

pub(super) fn find<'a>(
    mut value: &'a Value,
    options: &ReadOptions,
) -> Result<Found<'a>, FileError> {
    let may_be_tree = !options.name_a_column();
    loop {
        let is_flat = value.is_object() && value.values().all(|it| it.values().len() == 0);
        if may_be_tree && (is_flat || is_question(value)) {
            return tree::nested(value).map(Found::Tree);
        } else if may_be_tree && tree::links_by_id(value) {
            return tree::linked(value).map(Found::Tree);
        }
        let mut trees = value.values().filter(|it| may_be_tree && holds_tree(it, MAX_WRAPPERS));
        value = match (trees.next(), trees.next()) {
            (_, Some(second)) => return Err(second.refuse("a second tree starts here")),
            (Some(only), None) => only,
            _ if records::are_in(value) => return Ok(Found::Records(value)),
            _ => unwrapped(value)?,
        };
    }
}

/// The only list or object in `value`, or else the only one that holds a table.
fn unwrapped(value: &Value) -> Result<&Value, FileError> {
    let inner = value.values().filter(|it| it.values().len() > 0);
    let only = inner.clone().exactly_one().ok();
    only.or_else(|| inner.filter(|it| records::are_in(it)).exactly_one().ok())
        .ok_or_else(|| value.refuse("there is no tree with yes and no branches, and no table"))
}

fn holds_tree(value: &Value, levels: usize) -> bool {
    (forks(value) && (value.is_object() || value.values().any(Value::is_list)))
        || (levels > 0 && value.values().any(|inner| holds_tree(inner, levels - 1)))
}

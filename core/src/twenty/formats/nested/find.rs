//! Looks through wrappers such as `{"version": 1, "root": …}` for the tree or the table.

use foldhash::HashSet;

use super::{
    document::{Document, Value},
    keys,
    node::{Parts, forks, named_branches},
    records::Records,
    tree::Root,
};
use crate::FileError;

/// How many wrappers down a tree is looked for.
const MAX_WRAPPERS: usize = 4;

pub enum Found<'a> {
    Tree(Root<'a>),
    Table(Records<'a>),
}

pub fn find_tree_or_table(document: &Document) -> Result<Found<'_>, FileError> {
    let mut value = document.root();
    loop {
        if is_question(value) {
            return Ok(Found::Tree(Root::nested(value)));
        }
        if links_by_id(value) {
            return Root::among(value).map(Found::Tree);
        }
        let mut trees = value.values().filter(|it| holds_tree(*it, MAX_WRAPPERS));
        value = match (trees.next(), trees.next()) {
            (Some(only), None) => only,
            (_, Some(second)) => return Err(second.refuse("a second tree starts here")),
            _ if value.is_object() && value.values().all(|it| it.members().len() == 0) => {
                return Ok(Found::Tree(Root::nested(value)));
            }
            _ if Records::are_in(value) => return Records::new(value).map(Found::Table),
            _ => unwrapped(value)?,
        };
    }
}

/// For a file that the user has said is a table.
pub fn find_table(document: &Document) -> Result<Found<'_>, FileError> {
    let mut value = document.root();
    while !Records::are_in(value) {
        value = unwrapped(value)?;
    }
    Records::new(value).map(Found::Table)
}

/// The only list or object in `value`, or else the only one that holds a table.
fn unwrapped(value: Value<'_>) -> Result<Value<'_>, FileError> {
    let mut inner = Vec::from_iter(value.values().filter(|it| it.members().len() > 0));
    if inner.len() > 1 {
        inner.retain(|it| Records::are_in(*it));
    }
    match inner[..] {
        [only] => Ok(only),
        _ => Err(value.refuse("there is no tree with yes and no branches, and no list of things")),
    }
}

/// Whether `value` is meant as a question, even if it is damaged.
fn is_question(value: Value) -> bool {
    let asks = |(key, text): (&str, Value)| keys::is(key, keys::QUESTION) && text.text().is_some();
    let is_keyed =
        |(key, it): (&str, Value)| !keys::is(key, keys::ROOT) && it.is_object() && forks(it);
    forks(value)
        || value.members().any(asks)
        || value.is_object() && value.only_member().is_some_and(is_keyed)
        || named_branches(value).any(|(_, it)| it.is_object())
}

/// Whether `value` is a flat list or object of nodes, whose branches are ids.
fn links_by_id(value: Value) -> bool {
    let keys = HashSet::from_iter(value.members().map(|(key, _)| key));
    let is_id =
        |branch: Value| branch.scalar().is_some_and(|id| value.is_list() || keys.contains(id));
    let has_id = |node: Value| {
        node.is_object() && forks(node) && Parts::of(node).branches.iter().any(|(_, it)| is_id(*it))
    };
    let is_node_or_thing = |it: Value| it.is_object() || it.text().is_some();
    value.values().all(is_node_or_thing) && value.values().any(has_id)
}

fn holds_tree(value: Value, levels: usize) -> bool {
    (forks(value) && (value.is_object() || value.values().any(Value::is_list)))
        || (levels > 0 && value.values().any(|inner| holds_tree(inner, levels - 1)))
}

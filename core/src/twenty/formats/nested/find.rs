//! Looks through wrappers such as `{"version": 1, "root": ...}` for the tree or the table.

use foldhash::HashSet;

use super::{
    document::{Document, Value},
    keys,
    node::{Parts, branches, forks},
    records::Records,
    tree::Root,
};
use crate::twenty::formats::error::{Cause, ParseError};

/// How far down in its wrappers a tree is looked for.
const MAX_WRAPPERS: usize = 4;

pub enum Found<'a> {
    Tree(Root<'a>),
    Table(Records<'a>),
}

pub fn find(document: &Document) -> Result<Found<'_>, ParseError> {
    let mut value = document.root();
    loop {
        if is_node(value) {
            return Ok(Found::Tree(Root::nested(value)));
        }
        if links_by_id(value) {
            return Root::among(value).map(Found::Tree);
        }
        let collections = Vec::from_iter(value.members().filter(|(_, it)| it.members().len() > 0));
        let trees =
            Vec::from_iter(collections.iter().filter(|(_, it)| holds_tree(*it, MAX_WRAPPERS)));
        value = match (&trees[..], &collections[..]) {
            ([(_, only)], _) => *only,
            ([_, (_, second), ..], _) => return Err(Cause::SecondTree.at(second.line())),
            _ if Records::are_in(value) => return Records::new(value).map(Found::Table),
            (_, [(key, only)])
                if only.is_object()
                    || only.values().any(Value::is_object)
                    || keys::is(key, keys::ROOT) =>
            {
                *only
            }
            (_, []) if value.is_object() => return Ok(Found::Tree(Root::nested(value))),
            _ => {
                let mut tables = collections.iter().filter(|(_, it)| Records::are_in(*it));
                match (tables.next(), tables.next()) {
                    (Some((_, only)), None) => *only,
                    _ => return Err(Cause::NoTree.at(value.line())),
                }
            }
        };
    }
}

/// Whether `value` is a question, sound or not. It may have its text as a key around it.
fn is_node(value: Value) -> bool {
    let has_question =
        value.members().any(|(key, it)| keys::is(key, keys::QUESTION) && it.text().is_some());
    let is_keyed = value.is_object()
        && value.members().len() == 1
        && value
            .members()
            .all(|(key, it)| !keys::is(key, keys::ROOT) && it.is_object() && forks(it));
    forks(value) || is_keyed || has_question || branches(value).any(|(_, it)| it.is_object())
}

/// Whether `value` is a collection of nodes that name their branches by id.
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

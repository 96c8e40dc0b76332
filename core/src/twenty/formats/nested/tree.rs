//! Walks a tree from its root, and lists its nodes. Branches hold either nodes or their ids.

use std::ptr;

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::{
    keys,
    node::{Parts, forks},
};
use crate::{
    FileError,
    document::{Value, check_expanded},
    file_error::quoted,
    twenty::formats::{
        nodes::{Branch, Kind, Node},
        words::{ends_in_question_mark, thing_guessed},
    },
};

const MISSING_BRANCH: &str = "a question needs both a yes and a no branch, and no other";
const REACHED_TWICE: &str = "two branches lead to the same question, so this is no tree";

type ById<'a> = HashMap<String, &'a Value>;

/// Whether `value` is a flat list or object of nodes, whose branches are ids.
pub fn links_by_id(value: &Value) -> bool {
    let keys = HashSet::from_iter(value.members().map(|(key, _)| key));
    let is_id = |it: &Value| it.scalar().is_some_and(|id| value.is_list() || keys.contains(id));
    let has_id = |it: &Value| forks(it) && Parts::of(it).branches.iter().any(|it| is_id(it.1));
    value.values().all(|it| it.is_object() || it.text().is_some()) && value.values().any(has_id)
}

pub fn nested(root: &Value) -> Result<Vec<Node<'_>>, FileError> {
    walk(root, &ById::default())
}

/// A node's id is its key, a member such as `id`, or else its place in the list. The root is the
/// node that no branch leads to.
pub fn linked(all: &Value) -> Result<Vec<Node<'_>>, FileError> {
    let mut by_id = ById::default();
    for (place, (key, node)) in all.members().enumerate() {
        let ids = node.members().filter_map(|it| Some((keys::rank(it.0, keys::ID)?, id(it.1)?)));
        let id = if all.is_object() { Some(key) } else { ids.min().map(|(_, id)| id) };
        if by_id.insert(id.map_or_else(|| place.to_string(), String::from), node).is_some() {
            return Err(node.refuse("this node has the id of an earlier one"));
        }
    }
    let mut reached = HashSet::default();
    for node in all.values() {
        reached.extend(branches(&Parts::of(node), &by_id)?.iter().map(|it| ptr::from_ref(it.1)));
    }
    let root = all.values().find(|&node| !reached.contains(&ptr::from_ref(node)));
    walk(root.ok_or_else(|| all.refuse(REACHED_TWICE))?, &by_id)
}

/// The nodes in preorder, each labelled with the branch that leads to it.
fn walk<'a>(root: &'a Value, by_id: &ById<'a>) -> Result<Vec<Node<'a>>, FileError> {
    let mut nodes = Vec::new();
    let mut pending = vec![(None, root)];
    let mut seen = HashSet::default();
    let mut text_bytes = 0;
    let mut doubtful = None;
    while let Some((label, value)) = pending.pop() {
        let parts = Parts::of(value);
        let branches = branches(&parts, by_id)?;
        // A thing may be shared. A shared question could make a loop, or a vast tree.
        let kind = match (branches.len(), seen.insert(ptr::from_ref(value))) {
            (0, _) => Kind::Leaf,
            (2, true) => Kind::Question,
            (2, false) => return Err(value.refuse(REACHED_TWICE)),
            _ => return Err(value.refuse(MISSING_BRANCH)),
        };
        pending.extend(branches.into_iter().rev().map(|(branch, it)| (Some(branch), it)));
        let text = parts.text(kind)?;
        if kind == Kind::Leaf && is_doubtful_thing(&parts, text, nodes.is_empty()) {
            doubtful.get_or_insert(value);
        }
        text_bytes += text.len() + parts.value.members().len();
        check_expanded(text_bytes, value.line)?;
        nodes.push(Node { line: value.line, kind, text, label });
    }
    let strays = by_id.values().filter(|&&node| !seen.contains(&ptr::from_ref(node)));
    if let Some(stray) = strays.min_by_key(|it| it.line) {
        return Err(stray.refuse("no branch leads from the first question to this node"));
    }
    // If every leaf is a guess, then "Is it a cat?" needs no branches.
    let is_whole = |it: &Node| it.kind == Kind::Question || thing_guessed(it.text).is_some();
    let cut_short = doubtful.filter(|_| !nodes.iter().all(is_whole));
    cut_short.map_or(Ok(nodes), |question| Err(question.refuse(MISSING_BRANCH)))
}

/// The branches that lead somewhere, with their ids looked up.
fn branches<'a>(parts: &Parts<'a>, ids: &ById<'a>) -> Result<Vec<(Branch, &'a Value)>, FileError> {
    // Programs that keep their nodes in an array give a leaf the branches 0 and 0, or -1 and -1.
    let shared_id = parts.branches.iter().map(|it| id(it.1)).all_equal_value();
    let is_leaf = matches!(shared_id, Ok(Some("0" | "-1")));
    let is_filled = |it: &Value| !is_leaf && (it.scalar().is_some() || it.values().len() > 0);
    let look_up = |&(branch, value): &(Branch, &'a Value)| match id(value) {
        Some(id) if let Some(&node) = ids.get(id) => Ok((branch, node)),
        // Among ids a branch may still be a thing's name, but not one like `7` or `q7`.
        Some(id) if !ids.is_empty() && id.ends_with(char::is_numeric) && !id.contains(' ') => {
            Err(value.refuse(&format!("a branch leads to {}, which is no node's id", quoted(id))))
        }
        _ => Ok((branch, value)),
    };
    parts.branches.iter().filter(|it| is_filled(it.1)).map(look_up).collect()
}

/// A value as an id. Data frame libraries save the id 2 as 2.0 in a column with gaps.
fn id(value: &Value) -> Option<&str> {
    value.scalar().map(|id| id.strip_suffix(".0").unwrap_or(id))
}

/// Whether an object without branches may be something other than a thing: a question that lost
/// its branches when the file was cut short or, at the root, any object at all that has a name.
fn is_doubtful_thing(parts: &Parts, text: &str, is_root: bool) -> bool {
    let is_under = |list| parts.texts().any(|(key, it)| it == text && keys::is(key, list));
    let is_question = ends_in_question_mark(text) && !is_under(keys::THING);
    let is_lone_name =
        parts.texts().count() == 1 && (is_under(keys::THING) || is_under(keys::TEXT));
    match parts.branches.len() {
        0 => parts.value.is_object() && (is_question || is_root && !is_lone_name),
        empty_branches => empty_branches == 1,
    }
}

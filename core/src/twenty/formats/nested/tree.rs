//! Walks a tree from its root, and lists its nodes. Branches hold either nodes or their ids.

use foldhash::{HashMap, HashSet};

use super::{
    document::Value,
    keys::{self, Branch},
    node::{Parts, TOO_MANY_BRANCHES, texts},
};
use crate::{
    FileError,
    file_error::quoted,
    twenty::formats::{
        guess,
        limits::check_expanded,
        nodes::{Kind, Node},
        options::Side,
        words::ends_in_question_mark,
    },
};

const MISSING_BRANCH: &str = "a question needs both a yes and a no branch";
const REACHED_TWICE: &str = "two branches lead to the same question, so this is no tree";
const UNREACHED: &str = "no branch leads from the first question to this node";

pub struct Root<'a> {
    value: Value<'a>,
    /// Every node by its id. It is empty if the nodes are nested.
    by_id: HashMap<String, Value<'a>>,
}

impl<'a> Root<'a> {
    pub fn nested(value: Value<'a>) -> Self {
        Self { value, by_id: HashMap::default() }
    }

    /// The root among `nodes`: the one that no branch leads to. A node's id is its key, a member
    /// such as `id`, or else its place in the list.
    pub fn among(nodes: Value<'a>) -> Result<Self, FileError> {
        let mut root = Self::nested(nodes);
        for (place, (key, node)) in nodes.members().enumerate() {
            let ids =
                node.members().filter_map(|it| Some((keys::rank(it.0, keys::ID)?, id(it.1)?)));
            let id = match ids.min() {
                _ if nodes.is_object() => key.to_owned(),
                Some((_, id)) => id.to_owned(),
                None => place.to_string(),
            };
            if root.by_id.insert(id, node).is_some() {
                return Err(node.refuse("this node has the id of an earlier one"));
            }
        }
        let mut reached = HashSet::default();
        for node in nodes.values() {
            reached.extend(root.branches(&Parts::of(node))?.iter().map(|(_, child)| child.index));
        }
        let mut roots = nodes.values().filter(|node| !reached.contains(&node.index));
        root.value = roots.next().ok_or_else(|| nodes.refuse(REACHED_TWICE))?;
        roots.next().map_or(Ok(root), |stray| Err(stray.refuse(UNREACHED)))
    }

    /// The nodes in preorder, the yes branch first.
    pub fn nodes(&self, yes: Option<Side>) -> Result<Vec<Node<'a>>, FileError> {
        let mut nodes = Vec::new();
        let mut pending = vec![self.value];
        let mut seen = HashSet::default();
        let mut text_bytes = 0;
        let mut lacks_branches = None;
        while let Some(value) = pending.pop() {
            let parts = Parts::of(value);
            let branches = self.branches(&parts)?;
            let is_question = !branches.is_empty();
            // A thing may be shared. A shared question could make a loop, or a vast tree.
            if !seen.insert(value.index) && is_question {
                return Err(value.refuse(REACHED_TWICE));
            }
            if is_question {
                pending.extend(yes_and_no(value, &branches, yes)?.into_iter().rev());
            }
            let text = parts.text(is_question)?;
            if !is_question && is_doubtful_thing(&parts, text, nodes.is_empty()) {
                lacks_branches.get_or_insert(value);
            }
            text_bytes += (text.len() + parts.value.members().len()) as u64;
            check_expanded(text_bytes, value.line())?;
            let kind = if is_question { Kind::Question } else { Kind::Leaf };
            nodes.push(Node::new(value.line(), kind, text));
        }
        // If every leaf is a guess, then "Is it a cat?" needs no branches.
        let mut leaves = nodes.iter().filter(|node| node.kind == Kind::Leaf);
        let are_guesses = leaves.all(|leaf| guess::thing_in(leaf.text).is_some());
        if let Some(question) = lacks_branches.filter(|_| !are_guesses) {
            return Err(question.refuse(MISSING_BRANCH));
        }
        let strays = self.by_id.values().filter(|node| !seen.contains(&node.index));
        strays.min_by_key(|it| it.index).map_or(Ok(nodes), |stray| Err(stray.refuse(UNREACHED)))
    }

    /// The branches that lead somewhere, with their ids looked up.
    fn branches(&self, parts: &Parts<'a>) -> Result<Vec<(Branch, Value<'a>)>, FileError> {
        let mut found = Vec::new();
        let ids = Vec::from_iter(parts.branches.iter().map(|&(_, value)| id(value)));
        // Programs that keep their nodes in an array give a leaf these two branches.
        if matches!(ids[..], [Some("0"), Some("0")] | [Some("-1"), Some("-1")]) {
            return Ok(found);
        }
        for (&(branch, value), id) in parts.branches.iter().zip(ids) {
            match id {
                _ if value.is_empty() => {}
                Some(id) if let Some(&node) = self.by_id.get(id) => found.push((branch, node)),
                // Among ids a branch may still be a thing's name, but not one like `7` or `q7`.
                Some(id)
                    if !self.by_id.is_empty()
                        && id.ends_with(char::is_numeric)
                        && !id.contains(' ') =>
                {
                    let id = quoted(id);
                    return Err(value
                        .refuse(&format!("a branch leads to {id}, which no node has as its id")));
                }
                _ => found.push((branch, value)),
            }
        }
        Ok(found)
    }
}

/// A value as an id. Data frame libraries save the id 2 as 2.0 in a column with gaps.
fn id(value: Value<'_>) -> Option<&str> {
    value.scalar().map(|id| id.strip_suffix(".0").unwrap_or(id))
}

fn yes_and_no<'a>(
    question: Value,
    branches: &[(Branch, Value<'a>)],
    yes_side: Option<Side>,
) -> Result<[Value<'a>; 2], FileError> {
    let is_yes = |branch| match (branch, yes_side) {
        (Branch::Answer(yes), _) => Ok(yes),
        (Branch::Side(side), Some(yes_side)) => Ok(side == yes_side),
        (Branch::Side(_), None) => Err(question
            .refuse("programs differ on whether yes is the left (first) branch or the right one")
            .or("yes", "left", "Left, or first, means yes")
            .or("yes", "right", "Right, or second, means yes")),
    };
    match *branches {
        [(one, yes), (other, no)] if is_yes(one)? && !is_yes(other)? => Ok([yes, no]),
        [(one, no), (other, yes)] if !is_yes(one)? && is_yes(other)? => Ok([yes, no]),
        [_] => Err(question.refuse(MISSING_BRANCH)),
        _ => Err(question.refuse(TOO_MANY_BRANCHES)),
    }
}

/// Whether an object without branches may be something other than a thing: a question that lost
/// its branches when the file was cut short or, at the root, any object at all that has a name.
fn is_doubtful_thing(parts: &Parts, text: &str, is_root: bool) -> bool {
    let is_under = |list| {
        parts.value.members().any(|(key, it)| it.text() == Some(text) && keys::is(key, list))
    };
    let is_question = ends_in_question_mark(text) && !is_under(keys::THING);
    let is_lone_name =
        texts(parts.value).count() == 1 && (is_under(keys::THING) || is_under(keys::TEXT));
    match parts.branches.len() {
        0 => parts.value.is_object() && (is_question || is_root && !is_lone_name),
        empty_branches => empty_branches == 1,
    }
}

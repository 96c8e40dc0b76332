//! Walks a tree from its root, through nested nodes or through ids.

use foldhash::{HashMap, HashSet};

use super::{
    document::Value,
    keys::{self, Branch},
    node::Parts,
};
use crate::twenty::formats::{
    error::{Cause, ParseError},
    format::Side,
    guess,
    limits::MAX_FILE_BYTES,
    nodes::{Kind, Node},
    words::ends_in_question_mark,
};

pub struct Root<'a> {
    value: Value<'a>,
    /// Every node by its id, where branches are ids. It is empty where nodes are nested.
    by_id: HashMap<String, Value<'a>>,
}

impl<'a> Root<'a> {
    pub fn nested(value: Value<'a>) -> Self {
        Self { value, by_id: HashMap::default() }
    }

    /// The root among `nodes`: the one that no branch leads to. A node's id is its key, a member
    /// such as `id`, or else its place in the list.
    pub fn among(nodes: Value<'a>) -> Result<Self, ParseError> {
        let mut root = Self::nested(nodes);
        for (place, (key, node)) in nodes.members().enumerate() {
            let ids = node
                .members()
                .filter_map(|(key, id)| Some((keys::rank(key, keys::ID)?, id.scalar()?)));
            let id = match ids.min() {
                _ if nodes.is_object() => key.to_owned(),
                Some((_, id)) => whole(id).to_owned(),
                None => place.to_string(),
            };
            if root.by_id.insert(id, node).is_some() {
                return Err(Cause::RepeatedId.at(node.line()));
            }
        }
        // A branch may also repeat the text of the question that it leads to.
        for node in nodes.values() {
            let question = node.members().find(|(key, _)| keys::is(key, keys::QUESTION));
            if let Some(text) =
                question.and_then(|(_, it)| it.text()).filter(|it| ends_in_question_mark(it))
            {
                root.by_id.entry(text.to_owned()).or_insert(node);
            }
        }
        let mut reached = HashSet::default();
        for node in nodes.values() {
            reached.extend(root.branches(&Parts::of(node))?.iter().map(|(_, child)| child.index));
        }
        let mut roots = nodes.values().filter(|node| !reached.contains(&node.index));
        root.value = roots.next().ok_or(Cause::ReachedTwice.at(nodes.line()))?;
        roots.next().map_or(Ok(root), |stray| Err(Cause::Unreached.at(stray.line())))
    }

    /// The nodes in preorder, the yes branch first.
    pub fn nodes(&self, yes: Option<Side>) -> Result<Vec<Node<'a>>, ParseError> {
        let mut nodes = Vec::new();
        let mut pending = vec![self.value];
        let mut seen = HashSet::default();
        let mut text_bytes = 0;
        let mut bare_question = None;
        while let Some(value) = pending.pop() {
            let parts = Parts::of(value);
            let line = value.line();
            let branches = self.branches(&parts)?;
            let is_question = !branches.is_empty();
            // A thing may be shared. A shared question could make a loop, or a vast tree.
            if !seen.insert(value.index) && is_question {
                return Err(Cause::ReachedTwice.at(line));
            }
            if is_question {
                let [yes, no] = yes_and_no(&branches, yes).map_err(|cause| cause.at(line))?;
                pending.extend([no, yes]);
            }
            let text = parts.text(is_question)?;
            if !is_question && lacks_branches(&parts, text, nodes.is_empty()) {
                bare_question.get_or_insert(line);
            }
            text_bytes += (text.len() + parts.value.members().len()) as u64;
            if text_bytes > MAX_FILE_BYTES {
                return Err(Cause::TooManyAliases.at(line));
            }
            nodes.push(Node::new(
                line,
                if is_question { Kind::Question } else { Kind::Leaf },
                text,
            ));
        }
        // Where every leaf is a guess, "Is it a cat?" needs no branches.
        let is_guess =
            |node: &Node| node.kind == Kind::Question || guess::thing_in(node.text).is_some();
        if let Some(line) = bare_question.filter(|_| !nodes.iter().all(is_guess)) {
            return Err(Cause::MissingBranch.at(line));
        }
        let strays = self.by_id.values().filter(|node| !seen.contains(&node.index));
        strays
            .map(|node| node.line())
            .min()
            .map_or(Ok(nodes), |line| Err(Cause::Unreached.at(line)))
    }

    /// The branches that lead somewhere, with ids looked up.
    fn branches(&self, parts: &Parts<'a>) -> Result<Vec<(Branch, Value<'a>)>, ParseError> {
        let mut found = Vec::new();
        let ids = Vec::from_iter(parts.branches.iter().map(|(_, value)| value.scalar().map(whole)));
        if matches!(ids[..], [Some("0"), Some("0")] | [Some("-1"), Some("-1")]) {
            return Ok(found);
        }
        for (&(branch, value), id) in parts.branches.iter().zip(ids) {
            match id.and_then(|id| self.by_id.get(id)) {
                Some(&node) => found.push((branch, node)),
                None if value.is_empty() => {}
                None if !self.by_id.is_empty() && id.is_some_and(is_like_id) => {
                    return Err(Cause::NoSuchNode(id.unwrap_or_default().into()).at(value.line()));
                }
                None => found.push((branch, value)),
            }
        }
        Ok(found)
    }
}

/// Data frame libraries save the id 2 as 2.0 in a column with gaps.
fn whole(id: &str) -> &str {
    id.strip_suffix(".0").unwrap_or(id)
}

/// Beside ids, a branch may be a thing's name, but `7` or `q7` is an id that leads nowhere.
fn is_like_id(text: &str) -> bool {
    text.ends_with(|last: char| last.is_ascii_digit()) && !text.contains(' ')
}

fn yes_and_no<'a>(
    branches: &[(Branch, Value<'a>)],
    yes_side: Option<Side>,
) -> Result<[Value<'a>; 2], Cause> {
    let is_yes = |branch| match branch {
        Branch::Answer(yes) => Ok(yes),
        Branch::Side(side) => yes_side.map(|yes| yes == side).ok_or(Cause::WhichSide),
    };
    match *branches {
        [(one, first), (other, second)] => match (is_yes(one)?, is_yes(other)?) {
            (true, false) => Ok([first, second]),
            (false, true) => Ok([second, first]),
            _ => Err(Cause::TooManyBranches),
        },
        [_] => Err(Cause::MissingBranch),
        _ => Err(Cause::TooManyBranches),
    }
}

/// Whether a node without branches is a question that has lost them, as in YAML that is cut short.
/// Programs with one class for all nodes save a thing under `question` too.
fn lacks_branches(parts: &Parts, text: &str, is_root: bool) -> bool {
    let holds_text = |list| {
        parts.value.members().any(|(key, it)| it.text() == Some(text) && keys::is(key, list))
    };
    // Most objects have a name, so a tree of one thing must have nothing else.
    let is_any_object = is_root
        && (parts.has_several_texts() || !holds_text(keys::THING) && !holds_text(keys::TEXT));
    let has_both_keys = parts.branches.len() > 1;
    let asks = ends_in_question_mark(text) && !holds_text(keys::THING);
    !has_both_keys
        && parts.value.is_object()
        && (asks || parts.branches.len() == 1 || is_any_object)
}

//! Finds the text and the branches in a value that stands for one node.

use super::{
    document::Value,
    keys::{self, Branch},
};
use crate::{
    FileError,
    file_error::quoted,
    twenty::formats::{
        options::Side,
        words::{answer_in, ends_in_question_mark},
    },
};

pub const TOO_MANY_BRANCHES: &str = "a question has more branches than one for yes and one for no";

/// A value, seen as a node.
pub struct Parts<'a> {
    /// The node itself, without any wrappers.
    pub value: Value<'a>,
    /// A branch's value is a node, the id of a node, or empty.
    pub branches: Vec<(Branch, Value<'a>)>,
    /// The node's text, if it has no key of its own: a bare thing, or a question used as a key.
    keyless_text: Option<&'a str>,
}

/// The members of an object whose keys name branches.
pub fn named_branches(object: Value<'_>) -> impl Iterator<Item = (Branch, Value<'_>)> {
    object.members().filter_map(|(key, value)| {
        // `"y": 40` is a position, and `"right": true` is a flag.
        let is_setting =
            value.literal().is_some_and(|it| key.len() == 1 || it.parse::<f64>().is_err());
        Some((keys::branch(key).filter(|_| !is_setting)?, value))
    })
}

/// Whether `value` itself has two branches.
pub fn forks(value: Value) -> bool {
    Parts::here(value).branches.len() == 2
}

/// The members of an object that could be its question or its thing.
pub fn texts(object: Value<'_>) -> impl Iterator<Item = (&str, &str)> {
    let texts = object.members().filter_map(|(key, value)| Some((key, value.text()?)));
    texts.filter(|(key, _)| keys::branch(key).is_none() && !keys::is(key, keys::REMARK))
}

impl<'a> Parts<'a> {
    /// Looks through wrappers such as `{"Leaf": {…}}`. In `{"Is it big?": {"yes": …, "no": …}}` the
    /// node has no text inside, so the wrapper's key is its text.
    pub fn of(mut value: Value<'a>) -> Self {
        let mut last_key = "";
        while let Some((key, inner)) = value.only_member()
            && (inner.is_object() || value.is_list())
            && keys::branch(key).is_none()
        {
            last_key = key;
            value = inner;
        }
        let mut parts = Self::here(value);
        let is_text = !last_key.is_empty() && !keys::is(last_key, keys::ROOT);
        if is_text && parts.branches.len() == 2 && texts(value).next().is_none() {
            parts.keyless_text.get_or_insert(last_key);
        }
        parts
    }

    fn here(value: Value<'a>) -> Self {
        let mut parts =
            Self { value, branches: named_branches(value).collect(), keyless_text: value.scalar() };
        let children = value.members().find(|(key, _)| keys::is(key, keys::CHILDREN));
        // `["Is it big?", first, second]`. Three bare texts with no question may be any list.
        if let Some(first) = value.values().next().and_then(Value::text)
            && value.is_list()
            && value.values().len() == 3
            && (ends_in_question_mark(first) || value.values().any(|it| it.scalar().is_none()))
        {
            parts.keyless_text = Some(first);
            parts.branches = listed_branches(value.values().skip(1));
        // `{"Is it big?": [first, second]}`.
        } else if let Some((question, pair)) = value.only_member()
            && ends_in_question_mark(question)
            && pair.is_list()
        {
            parts.keyless_text = Some(question);
            parts.branches = listed_branches(pair.values());
        } else if let Some((_, children)) = children.filter(|_| parts.branches.is_empty()) {
            parts.branches = match children.is_list() {
                true => listed_branches(children.values()),
                false => named_branches(children).collect(),
            };
        }
        parts
    }

    /// The question, or the thing's name: the text under a known key, or else the only text.
    pub fn text(&self, is_question: bool) -> Result<&'a str, FileError> {
        if let Some(text) = self.keyless_text {
            return Ok(text);
        }
        if self.value.is_list() && self.value.values().len() > 1 {
            return Err(self.value.refuse("a branch leads to a list, and not to one node"));
        }
        let mut lists = [keys::THING, keys::TEXT, keys::QUESTION];
        if is_question {
            lists.reverse();
        }
        let known = self.value.members().filter_map(|(key, value)| {
            let rank = (0..3).find_map(|list| Some((list, keys::rank(key, lists[list])?)))?;
            let text = value.scalar()?;
            // A number, or the answer that leads to the node, is its text only as a last resort.
            let is_label = value.literal().is_some() || answer_in(&text.to_lowercase()).is_some();
            Some((is_label, is_question && !ends_in_question_mark(text), rank, key, text))
        });
        let (key, text) = match (known.min(), &Vec::from_iter(texts(self.value).take(2))[..]) {
            (Some((false, .., key, text)), _) | (Some((.., key, text)), []) => (key, text),
            (_, &[only]) => only,
            _ => return Err(self.value.refuse("the node has no \"question\" or \"thing\"")),
        };
        self.check_nothing_is_lost(key).map(|()| text)
    }

    /// Refuses a second text under the same key, a third branch, and a node under any other key.
    fn check_nothing_is_lost(&self, text_key: &str) -> Result<(), FileError> {
        let is_branch = |value: Value| self.branches.iter().any(|(_, it)| it.index == value.index);
        let is_stray_node = |value: Value| {
            let is_text_key = |(key, _)| key == text_key || keys::is(key, keys::QUESTION);
            let is_thing = value.only_member().is_some_and(|(key, _)| keys::is(key, keys::THING));
            value.is_object()
                && !is_branch(value)
                && !value.values().any(is_branch)
                && (forks(value) || is_thing || value.members().any(is_text_key))
        };
        if let Some((key, value)) = self.value.members().filter(|it| it.0 == text_key).nth(1) {
            return Err(value.refuse(&format!("the key {} gives a second text", quoted(key))));
        }
        for (key, value) in self.value.members().filter(|it| !is_branch(it.1)) {
            if value.text().is_some() && keys::is(key, keys::THIRD_BRANCH) {
                return Err(value.refuse(TOO_MANY_BRANCHES));
            }
            if (is_stray_node(value) || value.values().any(is_stray_node))
                && !keys::is(key, keys::REMARK)
            {
                let key = quoted(key);
                return Err(
                    value.refuse(&format!("the key {key} holds a node, but is not yes or no"))
                );
            }
        }
        Ok(())
    }
}

/// Branches in a list. The first is the left one, unless each holds the answer that leads to it.
fn listed_branches<'a>(children: impl Iterator<Item = Value<'a>>) -> Vec<(Branch, Value<'a>)> {
    // A third branch is enough to have the node refused.
    let children = Vec::from_iter(children.take(3));
    let labelled = |&child: &Value<'a>| {
        let yes = child.values().find_map(|value| answer_in(&value.text()?.to_lowercase()))?;
        // In `{"label": "yes", "next": {…}}` the node stands beside its label.
        let inner = child.values().find(|it| it.is_object()).filter(|_| child.values().len() == 2);
        Some((Branch::Answer(yes), inner.unwrap_or(child)))
    };
    let sides = [Side::Left, Side::Right, Side::Right].map(Branch::Side);
    let by_label: Option<_> = children.iter().map(labelled).collect();
    by_label.unwrap_or_else(|| sides.into_iter().zip(children).collect())
}

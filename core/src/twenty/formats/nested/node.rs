//! Finds the text and the branches in a value that stands for one node.

use std::ptr;

use itertools::Itertools;

use super::keys;
use crate::{
    FileError,
    document::Value,
    file_error::quoted,
    twenty::formats::{
        nodes::{Branch, Kind},
        options::Side,
        words::{answer_in, ends_in_question_mark},
    },
};

/// A value, seen as a node.
pub struct Parts<'a> {
    /// The node itself, without any wrappers.
    pub value: &'a Value,
    /// A branch's value is a node, the id of a node, or empty.
    pub branches: Vec<(Branch, &'a Value)>,
    /// The node's text, if it has no key of its own: a bare thing, or a question used as a key.
    keyless_text: Option<&'a str>,
}

/// Whether `value` itself has two branches.
pub fn forks(value: &Value) -> bool {
    Parts::here(value).branches.len() == 2
}

/// Whether `value` is meant as a question, even if it is damaged.
pub fn is_question(value: &Value) -> bool {
    let asks = |(key, it): (&str, &Value)| keys::is(key, keys::QUESTION) && it.text().is_some();
    let parts = Parts::of(value);
    forks(value)
        || value.members().any(asks)
        || parts.keyless_text.is_some() && parts.branches.len() == 2
        || named_branches(value).iter().any(|(_, it)| it.is_object())
}

impl<'a> Parts<'a> {
    /// Looks through wrappers such as `{"Leaf": {…}}`. In `{"Is it big?": {"yes": …, "no": …}}` the
    /// node has no text inside, so the wrapper's key is its text.
    pub fn of(mut value: &'a Value) -> Self {
        let mut last_key = "";
        while let Ok((key, inner)) = value.members().exactly_one()
            && (inner.is_object() || value.is_list())
            && keys::branch(key).is_none()
        {
            last_key = key;
            value = inner;
        }
        let mut parts = Self::here(value);
        let is_text = !last_key.is_empty() && !keys::is(last_key, keys::ROOT);
        if is_text && parts.branches.len() == 2 && parts.texts().next().is_none() {
            parts.keyless_text.get_or_insert(last_key);
        }
        parts
    }

    fn here(value: &'a Value) -> Self {
        let children = value.members().find(|(key, _)| keys::is(key, keys::CHILDREN));
        let named = named_branches(value);
        let (keyless_text, branches) = match value.members().take(4).collect_vec()[..] {
            // `["Is it big?", first, second]`. Three bare texts with no question may be any list.
            [(_, first), _, _]
                if let Some(text) = first.text().filter(|_| value.is_list())
                    && (ends_in_question_mark(text)
                        || value.values().any(|it| it.scalar().is_none())) =>
            {
                (Some(text), listed_branches(value.values().skip(1)))
            }
            // `{"Is it big?": [first, second]}`.
            [(key, pair)] if ends_in_question_mark(key) && pair.is_list() => {
                (Some(key), listed_branches(pair.values()))
            }
            _ => match children.filter(|_| named.is_empty()) {
                Some((_, list)) if list.is_list() => (None, listed_branches(list.values())),
                Some((_, object)) => (None, named_branches(object)),
                None => (value.scalar(), named),
            },
        };
        Self { value, branches, keyless_text }
    }

    /// The members that could be the node's question or its thing.
    pub fn texts(&self) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        let texts = self.value.members().filter_map(|(key, value)| Some((key, value.text()?)));
        texts.filter(|(key, _)| keys::branch(key).is_none() && !keys::is(key, keys::REMARK))
    }

    /// The question, or the thing's name: the text under a known key, or else the only text.
    pub fn text(&self, kind: Kind) -> Result<&'a str, FileError> {
        if let Some(text) = self.keyless_text {
            return Ok(text);
        } else if self.value.is_list() {
            return Err(self.value.refuse("a branch leads to a list, and not to one node"));
        }
        let lists = match kind {
            Kind::Question => [keys::QUESTION, keys::TEXT, keys::THING],
            Kind::Leaf => [keys::THING, keys::TEXT, keys::QUESTION],
        };
        let known = self.value.members().filter_map(|(key, value)| {
            let rank = (0..3).find_map(|list| Some((list, keys::rank(key, lists[list])?)))?;
            let text = value.scalar()?;
            // A number, or the answer that leads to the node, is its text only as a last resort.
            let is_label = value.text().is_none() || answer_in(&text.to_lowercase()).is_some();
            Some((
                is_label,
                kind == Kind::Question && !ends_in_question_mark(text),
                rank,
                key,
                text,
            ))
        });
        let (key, text) = match (known.min(), self.texts().at_most_one()) {
            (Some((false, .., key, text)), _) | (Some((.., key, text)), Ok(None)) => (key, text),
            (_, Ok(Some(only))) => only,
            _ => return Err(self.value.refuse("the node has no \"question\" or \"thing\"")),
        };
        let Some((key, lost)) = self.lost_member(key) else { return Ok(text) };
        Err(lost.refuse(&format!("the key {} holds a node, but is not yes or no", quoted(key))))
    }

    /// A member with a node that would be lost: a second text, or a branch under some other key.
    fn lost_member(&self, text_key: &str) -> Option<(&'a str, &'a Value)> {
        let is_branch = |value: &Value| self.branches.iter().any(|it| ptr::eq(it.1, value));
        let is_stray_node = |value: &Value| {
            let is_text_key = |(key, _)| key == text_key || keys::is(key, keys::QUESTION);
            let is_thing =
                value.members().exactly_one().is_ok_and(|it| keys::is(it.0, keys::THING));
            value.is_object()
                && !is_branch(value)
                && !value.values().any(is_branch)
                && (forks(value) || is_thing || value.members().any(is_text_key))
        };
        let mut others = self.value.members().filter(|it| !is_branch(it.1));
        let stray = others.find(|&(key, value)| {
            value.text().is_some() && keys::is(key, keys::THIRD_BRANCH)
                || (is_stray_node(value) || value.values().any(is_stray_node))
                    && !keys::is(key, keys::REMARK)
        });
        stray.or(self.value.members().filter(|it| it.0 == text_key).nth(1))
    }
}

/// The members of an object whose keys name branches.
fn named_branches(object: &Value) -> Vec<(Branch, &Value)> {
    let branches = object.members().filter_map(|(key, value)| {
        // `"y": 40` is a position, and `"right": true` is a flag.
        let literal = value.scalar().filter(|_| value.text().is_none());
        let is_setting = literal.is_some_and(|it| key.len() == 1 || it.parse::<f64>().is_err());
        Some((keys::branch(key).filter(|_| !is_setting)?, value))
    });
    branches.collect()
}

/// Branches in a list, of which the first is the left one. A third has the node refused.
fn listed_branches<'a>(list: impl Iterator<Item = &'a Value>) -> Vec<(Branch, &'a Value)> {
    [Side::Left, Side::Right, Side::Right].map(Branch::Side).into_iter().zip(list).collect()
}

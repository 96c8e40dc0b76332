//! Finds the text and the branches in a value that stands for one node.

use super::{
    document::Value,
    keys::{self, Branch},
};
use crate::twenty::formats::{
    error::{Cause, ParseError},
    format::Side,
    words::{answer_in, ends_in_question_mark},
};

/// A value as a node. A branch may be empty, or the id of another node.
pub struct Parts<'a> {
    /// The object or text itself, inside any wrappers.
    pub value: Value<'a>,
    pub branches: Vec<(Branch, Value<'a>)>,
    /// The text, where it is not a member of `value`: a bare thing, or a key.
    outer_text: Option<&'a str>,
}

/// The members of an object that are called like branches.
pub fn branches(object: Value<'_>) -> impl Iterator<Item = (Branch, Value<'_>)> {
    object.members().filter_map(|(key, value)| {
        // `"y": 40` is a position, and `"right": true` a flag.
        let is_literal = value.scalar().is_some() && value.text().is_none();
        let is_flag = is_literal && value.scalar().is_some_and(|it| it.parse::<f64>().is_err());
        let is_setting = is_flag || (is_literal && key.len() == 1);
        Some((keys::branch(key).filter(|_| !is_setting)?, value))
    })
}

/// Whether `value` has two branches in any of the ways that [`Parts::of`] knows.
pub fn forks(value: Value) -> bool {
    let has_children = |(key, children): (&str, Value)| {
        keys::is(key, keys::CHILDREN)
            && (branches(children).count() > 1
                || (children.is_list() && children.values().len() == 2))
    };
    branches(value).count() > 1
        || value.members().any(has_children)
        || is_triple(value)
        || keyed_pair(value).is_some()
}

/// `["Is it big?", first, second]`. Three bare texts that ask nothing may be any list.
fn is_triple(value: Value) -> bool {
    let Some(first) = value.values().next().and_then(Value::text) else { return false };
    value.is_list()
        && value.values().len() == 3
        && (ends_in_question_mark(first) || value.values().any(|it| it.scalar().is_none()))
}

/// The question and the list in `{"Is it big?": [first, second]}`.
fn keyed_pair(value: Value<'_>) -> Option<(&str, Value<'_>)> {
    let only = value.members().next().filter(|_| value.members().len() == 1);
    only.filter(|(key, it)| ends_in_question_mark(key) && it.is_list() && it.values().len() == 2)
}

fn texts(object: Value<'_>) -> impl Iterator<Item = (&str, &str)> {
    let texts = object.members().filter_map(|(key, value)| Some((key, value.text()?)));
    texts.filter(|(key, _)| keys::branch(key).is_none() && !keys::is(key, keys::REMARK))
}

impl<'a> Parts<'a> {
    pub fn of(mut value: Value<'a>) -> Self {
        let mut outer_text = None;
        // `{"Leaf": {...}}` only wraps a node, but in `{"Is it big?": {...}}` the key is its text.
        while let (1, Some((key, inner))) = (value.members().len(), value.members().next())
            && (inner.is_object() || value.is_list())
            && keys::branch(key).is_none()
        {
            let is_text =
                !key.is_empty() && !keys::is(key, keys::ROOT) && texts(inner).next().is_none();
            outer_text = Some(key).filter(|_| is_text && forks(inner));
            value = inner;
        }
        let mut found = Vec::from_iter(branches(value));
        if is_triple(value) {
            outer_text = value.values().next().and_then(Value::text);
            found = in_order(value.values().skip(1));
        } else if let Some((question, pair)) = keyed_pair(value) {
            outer_text = Some(question);
            found = in_order(pair.values());
        } else if let Some((_, children)) =
            value.members().find(|(key, _)| keys::is(key, keys::CHILDREN))
            && found.is_empty()
        {
            found = if children.is_list() {
                in_order(children.values())
            } else {
                branches(children).collect()
            };
        }
        Self { value, branches: found, outer_text: outer_text.or(value.scalar()) }
    }

    pub fn has_several_texts(&self) -> bool {
        texts(self.value).count() > 1
    }

    /// The question, or the thing's name.
    pub fn text(&self, is_question: bool) -> Result<&'a str, ParseError> {
        if let Some(text) = self.outer_text {
            return Ok(text);
        }
        if self.value.is_list() && self.value.values().len() > 1 {
            return Err(Cause::SeveralThings.at(self.value.line()));
        }
        let lists = if is_question {
            [keys::QUESTION, keys::TEXT, keys::THING]
        } else {
            [keys::THING, keys::TEXT, keys::QUESTION]
        };
        let rank = |key| {
            lists.iter().enumerate().find_map(|(list, it)| Some((list, keys::rank(key, it)?)))
        };
        let known = self.value.members().filter_map(|(key, value)| {
            let rank = rank(key)?;
            // The text may stand one level down, as in `"animal": {"name": "cat"}`.
            let inner =
                || texts(value).find(|(key, _)| lists.iter().any(|list| keys::is(key, list)));
            let text =
                value.scalar().or_else(|| inner().filter(|_| !forks(value)).map(|it| it.1))?;
            // A number, or the answer that leads here, is the text only if nothing else is.
            let is_label = value.text().is_none() && !value.is_object()
                || answer_in(&text.to_lowercase()).is_some();
            Some(((is_label, is_question && !ends_in_question_mark(text), rank), key, text))
        });
        let best = known.min_by_key(|&(order, ..)| order);
        let (key, text) = match (best, &Vec::from_iter(texts(self.value).take(2))[..]) {
            (Some(((false, ..), key, text)), _) | (Some((_, key, text)), []) => (key, text),
            (_, &[only]) => only,
            (_, &[(one, _), (other, _), ..]) => {
                return Err(Cause::WhichText(one.into(), other.into()).at(self.value.line()));
            }
            (None, []) => return Err(Cause::NoText.at(self.value.line())),
        };
        self.check_nothing_is_lost(key).map(|()| text)
    }

    /// Refuses a second text under the same key, a third branch, and nodes under keys that name no branch.
    fn check_nothing_is_lost(&self, text_key: &str) -> Result<(), ParseError> {
        let mut same_key = self.value.members().filter(|(key, _)| *key == text_key);
        if let Some((key, value)) = same_key.nth(1) {
            return Err(Cause::Repeated(key.into()).at(value.line()));
        }
        let third = self.value.members().find(|(key, value)| {
            keys::is(key, keys::THIRD_BRANCH) && value.text().is_some_and(|it| !it.is_empty())
        });
        if let Some((_, value)) = third {
            return Err(Cause::TooManyBranches.at(value.line()));
        }
        let is_branch = |value: Value| self.branches.iter().any(|(_, it)| it.index == value.index);
        let is_node = |value: Value| {
            let has_text = |(key, _)| key == text_key || keys::is(key, keys::QUESTION);
            let is_thing = value.members().len() == 1
                && value.members().any(|(key, _)| keys::is(key, keys::THING));
            value.is_object()
                && !is_branch(value)
                && !value.values().any(is_branch)
                && (forks(value) || is_thing || value.members().any(has_text))
        };
        let lost = self.value.members().find(|&(key, value)| {
            value.members().len() > 0
                && key != text_key
                && !keys::is(key, keys::REMARK)
                && !is_branch(value)
                && (is_node(value) || value.values().any(is_node))
        });
        lost.map_or(Ok(()), |(key, value)| Err(Cause::UnknownBranch(key.into()).at(value.line())))
    }
}

/// Branches in a list. The first is the left one, unless each says which answer leads to it.
fn in_order<'a>(children: impl Iterator<Item = Value<'a>>) -> Vec<(Branch, Value<'a>)> {
    // A third is enough to have the node refused.
    let children = Vec::from_iter(children.take(3));
    let labelled = |&child: &Value<'a>| {
        let yes = child.values().find_map(|value| answer_in(&value.text()?.to_lowercase()))?;
        // In `{"label": "yes", "next": {...}}` the node is inside its label.
        let inner = child.values().find(|it| it.is_object()).filter(|_| child.values().len() == 2);
        Some((Branch::Answer(yes), inner.unwrap_or(child)))
    };
    let sides = [Side::Left, Side::Right, Side::Right].map(Branch::Side);
    let by_label: Option<_> = children.iter().map(labelled).collect();
    by_label.unwrap_or_else(|| sides.into_iter().zip(children).collect())
}

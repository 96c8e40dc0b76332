//! Finding the tree or the node that a person means.

use std::{collections::BTreeSet, sync::Arc};

use super::{NodeId, Nodes, Slot, Tree, shipped};
use crate::{
    Error, Handle, Name, Result, Stream,
    engine::View,
    fold_case,
    twenty::{
        Answer,
        names::slips,
        wording::{question_key, thing_key},
    },
};

const MATCHES_LISTED: usize = 20;

/// The tree, if there is one by this name.
pub(in crate::twenty) fn load(view: &mut View, name: &Name) -> Result<Arc<Tree>> {
    let tree = view.state::<Tree>(&Stream::Tree(name.clone()))?;
    let Err(missing) = expect_planted(&tree, name) else { return Ok(tree) };
    let others = names(view)?.into_iter().filter(|other| other != name);
    let near = others.filter_map(|it| Some((slips(&fold_case(name), &fold_case(&it))?, it))).min();
    Err(match near {
        Some((_, meant)) => Error::NotFound(format!("{missing}; do you mean “{meant}”?")),
        None => missing,
    })
}

/// The trees that ship, and all that the log has had.
pub(super) fn names(view: &mut View) -> Result<BTreeSet<Name>> {
    let shipped = shipped::NAMES.iter().filter_map(|name| name.parse().ok());
    Ok(shipped.chain(view.names(Tree::PREFIX)?).collect())
}

/// Fails if the tree does not exist: it was never made, or its making is undone.
pub(in crate::twenty) fn expect_planted(tree: &Tree, name: &Name) -> Result<()> {
    match tree.nodes.root() {
        Some(_) => Ok(()),
        None => Err(Error::NotFound(format!("there is no tree named “{name}”"))),
    }
}

/// [`load`], for work on the caller's thread.
pub(super) fn fetch(engine: &Handle, name: &Name) -> Result<Arc<Tree>> {
    let name = name.clone();
    engine.read(move |view| load(view, &name))
}

/// The node with this id, or else the one node with this text.
pub(super) fn node(nodes: &Nodes, wanted: &str) -> Result<NodeId> {
    by_id(nodes, wanted).map_or_else(|| only(nodes, wanted, &by_text(nodes, wanted)), Ok)
}

/// All the nodes with the same thing or question as `wanted`, which is an id or a text.
pub(super) fn all_like(nodes: &Nodes, wanted: &str) -> Result<Vec<NodeId>> {
    let matches = alike(nodes, by_id(nodes, wanted).map_or(wanted, |id| &nodes[id].text));
    if matches.is_empty() { only(nodes, wanted, &[]).map(|id| vec![id]) } else { Ok(matches) }
}

/// The one node with this text, or else the node with this id: a thing's name may be a number.
pub(super) fn thing(nodes: &Nodes, wanted: &str) -> Result<NodeId> {
    let matches = by_text(nodes, wanted);
    by_id(nodes, wanted)
        .filter(|_| matches.is_empty())
        .map_or_else(|| only(nodes, wanted, &matches), Ok)
}

/// The nodes in the tree that stand for the same thing or question as `text`.
pub(super) fn alike(nodes: &Nodes, text: &str) -> Vec<NodeId> {
    let as_question = question_key(text);
    let as_thing = thing_key(text);
    let is_alike = |id: &NodeId| match &nodes[*id] {
        node if node.is_question() => question_key(&node.text) == as_question,
        node => thing_key(&node.text) == as_thing,
    };
    nodes.walk(nodes.root()).map(|(id, _)| id).filter(is_alike).collect()
}

fn by_id(nodes: &Nodes, wanted: &str) -> Option<NodeId> {
    let id = NodeId(wanted.strip_prefix('#').unwrap_or(wanted).parse().ok()?);
    nodes.get(id).map(|_| id)
}

fn by_text(nodes: &Nodes, wanted: &str) -> Vec<NodeId> {
    let mut matches = alike(nodes, wanted);
    let is_exact = |id: &NodeId| nodes[*id].text == wanted.trim();
    if matches.iter().any(is_exact) {
        matches.retain(is_exact);
    }
    matches
}

fn only(nodes: &Nodes, wanted: &str, matches: &[NodeId]) -> Result<NodeId> {
    let wanted = wanted.replace(char::is_control, "\u{FFFD}");
    match matches {
        [] => Err(Error::NotFound(format!("the tree has no node “{wanted}”"))),
        [id] => Ok(*id),
        _ => {
            let mut message =
                format!("{} nodes are “{wanted}”; name one by its id:", matches.len());
            for &id in matches.iter().take(MATCHES_LISTED) {
                message += &format!("\n  {id}  {}{}", nodes[id].text, whereabouts(nodes, id));
            }
            Err(Error::Invalid(message + if matches.len() > MATCHES_LISTED { "\n  …" } else { "" }))
        }
    }
}

fn whereabouts(nodes: &Nodes, id: NodeId) -> String {
    match nodes[id].slot {
        Slot::Root => String::new(),
        Slot::Under(question, answer) => {
            format!("  ({} to “{}”)", Answer::from(answer), nodes[question].text)
        }
    }
}

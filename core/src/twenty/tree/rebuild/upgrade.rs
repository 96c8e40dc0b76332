//! Bringing this release's deck into a log that holds an older one.
//!
//! The tree gets the new deck's shape, with the players' rewordings and without what they removed.
//! The part of the old tree that they taught is then woven into that. A thing that the tree already
//! has keeps its leaf, and so its teacher.

use std::collections::{HashMap, HashSet};

use parlor_store::Seq;

use super::{
    commit::commit,
    grafts::{questions_in, surgery},
    sketch::{Basis, Sketch},
};
use crate::{
    Changed, Error, Handle, Name, Result, Text,
    engine::{Stamp, State, Violation},
    twenty::{
        Evidence, Knowledge, NodeId, Outline, PackedTables, Surgery, Tree, TreeEvent, Upgrade,
        deck::{Deck, Part, other_names},
        tree::{Nodes, Spellings, lookup, nodes::Provenance},
        wording::{question_key, thing_key},
    },
};

/// Upgrades the tree if it shipped with parlor, was not replaced, and has never had a deck with as
/// many things as today's.
pub(in crate::twenty) fn upgrade(engine: &Handle, name: &Name) -> Result<Option<Changed>> {
    let Some(part) = Part::named(name) else { return Ok(None) };
    let things = part.things().len();
    let is_due = move |tree: &Tree| tree.is_from_deck() && tree.largest_deck < things;
    let tree_name = name.clone();
    if !engine.read(move |view| Ok(is_due(&*lookup::load(view, &tree_name)?)))? {
        return Ok(None);
    }
    // Another round may have started, and upgraded the tree, in the meantime.
    let plan = move |tree: &Tree, evidence: &Evidence| {
        Ok((if is_due(tree) { plan(tree, evidence, part.deck())? } else { None }, ()))
    };
    Ok(commit(engine, name, plan)?.0)
}

/// The event, unless the tree is too large to rearrange. It then plays on with its old deck.
fn plan(tree: &Tree, evidence: &Evidence, deck: &Deck) -> Result<Option<TreeEvent>> {
    let old = &tree.nodes;
    let (tables, mut outline) = under_taught_names(deck, tree);
    let rewordings = evidence.rewordings(HashSet::new);
    let wording = rewordings.since(evidence.planted());
    outline.texts_mut().for_each(|text| wording.update(text));
    let mut new = nodes_of(&outline).map_err(bug)?;
    let reworded = carry_over_rewordings(tree, &mut new);

    let Some(knowledge) = knowledge_after(tree, evidence, &tables, &new)? else { return Ok(None) };
    let staying = leaves_that_stay_put(old, &new, evidence.planted(), &knowledge);
    let mut sketch = Sketch::new(knowledge);
    let taught = sketch.draw(old, |id| {
        (old[id].is_question() || staying.contains(&id)).then_some(Basis::Node(id))
    });
    let removed = removed_keys(tree);
    let mut drawn = HashSet::new();
    let shipped = sketch.draw(&new, |id| {
        let text = &new[id].text;
        if new[id].is_question() {
            return Some(reworded.get(&id).map_or(Basis::Untaught, |&node| Basis::Node(node)));
        }
        // A rewording can give two of the deck's things one name.
        let is_first = drawn.insert(thing_key(text));
        let basis = match old.leaves_named(text).next() {
            Some(leaf) => (!staying.contains(&leaf)).then_some(Basis::Node(leaf)),
            None => (!removed.contains(&thing_key(text))).then_some(Basis::Brought(None)),
        };
        basis.filter(|_| is_first)
    });
    let top = sketch.weave([shipped, taught], None);
    let surgery = surgery(old, &sketch, top, &questions_in(old));
    Ok(Some(TreeEvent::Upgraded(Box::new(Upgrade { tables, surgery }))))
}

/// The leaves that keep the old tree's questions above them.
///
/// Those are the things for which the new deck has no place, and those that a taught question sets
/// apart, unless the deck disagrees with the way there. A thing that was taught a second time keeps
/// only its first leaf.
fn leaves_that_stay_put(
    old: &Nodes,
    new: &Nodes,
    planted: Seq,
    knowledge: &Knowledge,
) -> HashSet<NodeId> {
    let is_taught = |id: NodeId| !old[id].source.is_derived && old[id].source.added > planted;
    let is_well_filed = |leaf: NodeId| {
        let thing = knowledge.find_thing(&old[leaf].text);
        old.path(leaf).into_iter().all(|(question, answer)| {
            let cell = thing.zip(knowledge.find_question(&old[question].text));
            cell.is_none_or(|(thing, question)| knowledge.verdict(thing, question) != Some(!answer))
        })
    };
    let stays_put = |&leaf: &NodeId| {
        let name = &old[leaf].text;
        if old.leaves_named(name).next() != Some(leaf) {
            // "Turkey" beside "turkey" is a thing of its own.
            return old.leaves_named(name).find(|&first| old[first].text == *name) == Some(leaf);
        }
        let is_set_apart = old.fork_of(leaf).is_some_and(|(question, _)| is_taught(question));
        new.leaves_named(name).next().is_none() || (is_set_apart && is_well_filed(leaf))
    };
    let leaves = old.ever().filter(|(_, node)| node.in_tree && !node.is_question());
    leaves.map(|(id, _)| id).filter(stays_put).collect()
}

/// The deck's tables and tree, with the players' names for the new things that they have already
/// taught. Where "Ronaldo" was taught, the answers for "Cristiano Ronaldo" go to that leaf.
fn under_taught_names(deck: &Deck, tree: &Tree) -> (PackedTables, Outline) {
    let nodes = &tree.nodes;
    let removed = removed_keys(tree);
    let as_known = |name: &str| match nodes.leaves_named(name).next() {
        Some(leaf) => Some(nodes[leaf].text.clone()),
        None => Text::new(name).ok().filter(|name| removed.contains(&thing_key(name))),
    };
    let new_things = deck.tables.things().iter().filter(|name| as_known(name).is_none());
    let taught_names = HashMap::<_, _>::from_iter(new_things.filter_map(|name| {
        Some((name, other_names::of(&thing_key(name)).iter().find_map(|it| as_known(it))?))
    }));
    let mut tables = deck.tables.clone();
    let mut outline = deck.outline.clone();
    for name in tables.things_mut().iter_mut().chain(outline.texts_mut()) {
        if let Some(taught) = taught_names.get(&*name) {
            *name = taught.clone();
        }
    }
    (tables, outline)
}

fn removed_keys(tree: &Tree) -> HashSet<String> {
    tree.removals().map(|(_, fork)| thing_key(&tree.nodes[fork.leaf].text)).collect()
}

fn nodes_of(outline: &Outline) -> Result<Nodes, Violation> {
    let mut nodes = Nodes::default();
    let root = nodes.add_outline(outline, Provenance::derived(Seq(0)));
    nodes.relink(Some(root), []).map(|()| nodes)
}

/// Carries over each question that was reworded at only one of its nodes. The new text goes where
/// `new` asks the old one of some of the same things.
///
/// Returns those nodes of `new`, each with the old tree's node that is to stand there.
fn carry_over_rewordings(tree: &Tree, new: &mut Nodes) -> HashMap<NodeId, NodeId> {
    let old = &tree.nodes;
    let mut carried = HashMap::new();
    for (_, rewording) in tree.rewordings().filter(|(change, _)| change.is_in_force()) {
        let Some(node) = old.get(rewording.node).filter(|node| node.is_question()) else {
            continue;
        };
        let was = question_key(&rewording.from);
        let beneath = old.walk(Some(rewording.node));
        let leaves = beneath.filter_map(|(id, _)| new.leaves_named(&old[id].text).next());
        let asks_it = |(question, _): &(NodeId, bool)| question_key(&new[*question].text) == was;
        let place = leaves.flat_map(|leaf| new.path(leaf)).find(asks_it);
        if let Some((place, _)) = place {
            new.reword(place, &node.text);
            carried.insert(place, rewording.node);
        }
    }
    carried
}

/// What will be known of the things of both trees, with no tie left in the deck's answers.
///
/// Weaving puts a question above a thing only if the answer is known. Where the deck says that
/// people would split, either side will do, and must not keep the question from being used.
fn knowledge_after(
    tree: &Tree,
    evidence: &Evidence,
    tables: &PackedTables,
    new: &Nodes,
) -> Result<Option<Knowledge>> {
    let old = &tree.nodes;
    let surgery = Surgery { first: old.next_id(), grafts: Vec::new() };
    let draft = TreeEvent::Upgraded(Box::new(Upgrade { tables: tables.clone(), surgery }));
    let mut evidence = evidence.clone();
    evidence.apply(Stamp { seq: tree.last_event + 1, ..Stamp::default() }, &draft).map_err(bug)?;

    let in_tree = old.ever().map(|(_, node)| node).filter(|node| node.in_tree);
    let (questions, leaves): (Vec<_>, Vec<_>) = in_tree.partition(|node| node.is_question());
    let new_leaves = new.ever().map(|(_, node)| node).filter(|node| !node.is_question());
    let arrivals = new_leaves.filter(|leaf| old.leaves_named(&leaf.text).next().is_none());
    let things = Vec::from_iter(leaves.into_iter().chain(arrivals).map(|leaf| &leaf.text));
    let questions = Vec::from_iter(questions.into_iter().map(|node| &node.text));
    let Ok(mut knowledge) = evidence.knowledge_of(&things, &questions, Spellings::Apart) else {
        return Ok(None);
    };
    let asked = Vec::from_iter(knowledge.questions().filter(|&it| knowledge.passes(it) > 0));
    for thing in knowledge.things() {
        for &question in &asked {
            if knowledge.is_in_deck(thing) && knowledge.verdict(thing, question).is_none() {
                knowledge.add(thing, question, false.into());
            }
        }
    }
    Ok(Some(knowledge))
}

fn bug(rule: Violation) -> Error {
    Error::Bug(format!("an upgrade fails: {rule}"))
}

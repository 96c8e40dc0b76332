//! What each node would say if one player had never come.
//!
//! A node that someone taught is theirs. One that parlor derived, as a rebalancing does, is traced
//! by its text to the nodes and tables that had that text.

use std::collections::HashMap;

use parlor_store::Seq;

use crate::{
    Retraction, Text,
    twenty::{
        Evidence, NodeId, Tree,
        grow::question_naming,
        tree::edit::{Edit, Rewording},
        wording::{question_key, thing_key},
    },
};

/// The nodes that belong to the tree as it is planted, whether or not they are in it now.
pub(super) struct Lineage {
    /// Each one's text without the player. Their own nodes have none.
    texts: HashMap<NodeId, Option<Text>>,
    /// Those that have borne a wording of the player's, with any that the player gave them directly.
    pub reworded: HashMap<NodeId, Vec<Text>>,
}

/// For the key of each text in use, what it would be without the player.
#[derive(Default)]
struct Meanings(HashMap<String, Option<Text>>);

impl Meanings {
    /// A text that anyone else uses as it is stays, whatever the player has used it for.
    fn note(&mut self, key: String, text: &Text, without: Option<&Text>) {
        let known = self.0.entry(key).or_default();
        if without == Some(text) || known.is_none() {
            *known = without.cloned();
        }
    }
}

impl Lineage {
    /// `before` and `after` are the evidence with the player and without. Nodes from before event
    /// `planted` belong to a tree that someone else has replaced.
    pub(super) fn trace(
        tree: &Tree,
        [before, after]: [&Evidence; 2],
        retraction: &Retraction,
        planted: Seq,
    ) -> Self {
        let nodes = &tree.nodes;
        let mut rewordings = HashMap::<_, Vec<(&Rewording, bool)>>::new();
        let mut first_texts = HashMap::new();
        for change in tree.ledger.changes() {
            let Edit::Reword(it) = &change.edit else { continue };
            first_texts.entry(it.node).or_insert(&it.from);
            let is_retracted = after.retracted.contains_key(&change.seq);
            if is_retracted || change.is_in_force() {
                rewordings.entry(it.node).or_default().push((it, is_retracted));
            }
        }
        let mut things = Meanings::default();
        let mut questions = Meanings::default();
        before.headings().iter().for_each(|it| questions.note(question_key(it), it, None));
        after.headings().iter().for_each(|it| questions.note(question_key(it), it, Some(it)));

        let live = nodes.ever().filter(|(_, node)| {
            let stands = tree.ledger.get(node.source.added).is_none_or(|it| it.is_in_force());
            node.in_tree || (node.source.added >= planted && (stands || node.source.is_derived))
        });
        // Leaves come first, since a question may ask after one by name.
        let (asked, leaves): (Vec<_>, Vec<_>) = live.partition(|(_, node)| node.is_question());
        let mut lineage = Self { texts: HashMap::new(), reworded: HashMap::new() };
        for (id, node) in leaves.into_iter().chain(asked) {
            let rewordings = rewordings.remove(&id).unwrap_or_default();
            let first = if rewordings.is_empty() { &node.text } else { first_texts[&id] };
            let mut text = match (node.source.is_derived, node.is_question()) {
                _ if nodes.teacher(id).is_some_and(|it| it.is_like(&retraction.of)) => None,
                (false, _) if retraction.changes.binary_search(&node.source.added).is_ok() => None,
                (false, _) => Some(first.clone()),
                (true, true) => derived(&questions, question_key, first),
                (true, false) => derived(&things, thing_key, first),
            };
            if text.as_ref().is_some_and(|text| text != first) {
                lineage.reworded.insert(id, Vec::new());
            }
            let mut note = |said: &Text, without: Option<&Text>| {
                if node.is_question() {
                    return questions.note(question_key(said), said, without);
                }
                things.note(thing_key(said), said, without);
                let naming = question_naming(said);
                let without = without.map(question_naming);
                questions.note(question_key(&naming), &naming, without.as_ref());
            };
            note(first, text.as_ref());
            for (Rewording { to, .. }, is_retracted) in rewordings {
                match is_retracted {
                    true => lineage.reworded.entry(id).or_default().push(to.clone()),
                    false => text = text.map(|_| to.clone()),
                }
                note(to, text.as_ref());
            }
            lineage.texts.insert(id, text);
        }
        lineage
    }

    /// The node's text, unless it goes or is already gone for good.
    pub(super) fn text(&self, id: NodeId) -> Option<&Text> {
        self.texts.get(&id)?.as_ref()
    }

    /// The node's text as it is, and those that the player gave it before.
    pub(super) fn texts_with_player<'a>(
        &'a self,
        tree: &'a Tree,
        id: NodeId,
    ) -> impl Iterator<Item = &'a Text> {
        self.reworded.get(&id).into_iter().flatten().chain([&tree.nodes[id].text])
    }

    pub(super) fn is_reworded(&self, id: NodeId) -> bool {
        self.reworded.contains_key(&id)
    }

    pub(super) fn is_theirs(&self, id: NodeId) -> bool {
        self.texts.get(&id).is_some_and(Option::is_none)
    }
}

/// The text of a derived node. It keeps its own spelling unless it stands for something else.
fn derived(meanings: &Meanings, key: fn(&str) -> String, text: &Text) -> Option<Text> {
    match meanings.0.get(&key(text)) {
        Some(Some(meant)) if key(meant) != key(text) => Some(meant.clone()),
        Some(None) => None,
        _ => Some(text.clone()),
    }
}

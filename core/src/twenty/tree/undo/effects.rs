//! Describes what an undo or a redo does to a tree, by quoting its things and questions.

use std::collections::{BTreeSet, HashSet};

use crate::{
    Text, counted,
    twenty::{
        Difference, MAX_TURNS, NodeInfo, Tree,
        grow::question_naming,
        tree::{Nodes, queries::differences},
    },
};

/// A list ends after this many texts, as when a whole imported tree goes.
const TEXTS_LISTED: usize = 200;
/// From this many things newly asked for by name, there is probably a better way to mend the tree.
const MANY_BY_NAME: usize = 5;

pub(super) fn effects(before: &Tree, after: &Tree) -> Vec<String> {
    let differences = differences(&before.nodes, &after.nodes);
    let named_before = asked_by_name(&before.nodes);
    let named_after = asked_by_name(&after.nodes);
    let namings =
        HashSet::<_>::from_iter(named_before.union(&named_after).map(|it| question_naming(it)));
    // Things, and then questions: those that go, and those that come.
    let mut moved = <[[Vec<String>; 2]; 2]>::default();
    let mut reworded = Vec::new();
    for difference in &differences {
        match difference {
            Difference::Removed(node) | Difference::Added(node)
                if !namings.contains(&node.text) =>
            {
                let comes = matches!(difference, Difference::Added(_));
                moved[usize::from(node.is_question)][usize::from(comes)].push(credited(node));
            }
            Difference::Reworded { from, node } => {
                reworded.push(format!("“{from}” becomes “{}”", node.text));
            }
            _ => {}
        }
    }
    let quoted = |thing: &&Text| format!("“{thing}”");
    let newly_named = Vec::from_iter(named_after.difference(&named_before).map(quoted));
    let freed = named_before.difference(&named_after);
    let freed = freed.filter(|thing| after.nodes.leaves_named(thing).next().is_some());
    let [[things_going, things_coming], [questions_going, questions_coming]] = moved;
    let lists = [
        ("Things that go", &things_going),
        ("Questions that go", &questions_going),
        ("Things that come back", &things_coming),
        ("Questions that come in", &questions_coming),
        ("Texts that change", &reworded),
        ("Asked for by name, since no question is known to set them apart", &newly_named),
        ("No longer asked for by name", &freed.map(quoted).collect()),
    ];
    let mut effects = Vec::from_iter(lists.into_iter().filter_map(|(title, all)| list(title, all)));
    if after.nodes.root().is_none() {
        effects.push("Nothing is left, so the tree goes.".into());
    } else if before.about() != after.about() {
        effects.push(format!("Rounds ask the player to think of {}.", after.about()));
    }
    if differences.contains(&Difference::Rearranged) {
        let [was, is] = [before, after].map(|tree| beyond_reach(&tree.nodes));
        let reach = format!(" Things beyond {MAX_TURNS} turns: {is}, from {was}.");
        effects.push(format!("The tree is rearranged.{}", if was == is { "" } else { &reach }));
    }
    if newly_named.len() >= MANY_BY_NAME && !questions_going.is_empty() {
        effects.push(format!(
            "Asking for {} by name makes rounds longer. To avoid that, keep the lesson, and \
             reword its question or remove only its thing.",
            counted(newly_named.len(), "thing")
        ));
    }
    if effects.is_empty() {
        effects.push("The tree’s things, questions and shape stay as they are.".into());
    }
    effects
}

fn credited(NodeInfo { text, player, .. }: &NodeInfo) -> String {
    player.as_ref().map_or_else(|| format!("“{text}”"), |player| format!("“{text}” ({player})"))
}

fn list(title: &str, all: &[String]) -> Option<String> {
    let (listed, rest) = all.split_at(all.len().min(TEXTS_LISTED));
    let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
    (!all.is_empty()).then(|| format!("{title}: {}{more}.", listed.join(", ")))
}

/// The things that are reached by a question such as "Is it a bat?" which parlor made itself.
fn asked_by_name(nodes: &Nodes) -> BTreeSet<&Text> {
    let derived = nodes.ever().filter(|(_, node)| node.in_tree && node.source.is_derived);
    derived.filter_map(|(id, _)| Some(&nodes[nodes.leaf_named_by(id)?].text)).collect()
}

fn beyond_reach(nodes: &Nodes) -> usize {
    let deep = nodes.walk(nodes.root()).filter(|&(_, depth)| depth >= MAX_TURNS);
    deep.filter(|&(id, _)| !nodes[id].is_question()).count()
}

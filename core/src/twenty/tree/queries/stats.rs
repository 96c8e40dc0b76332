//! A tree in figures, and its flaws.

use std::collections::HashMap;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::twenty::tree::{Growth, NodeId, Nodes, lookup};
use crate::{
    Command, Handle, Name, Result, Text,
    twenty::{
        MAX_TURNS,
        wording::{question_key, thing_key},
    },
};

/// The most points in [`TreeStats::growth`].
const GROWTH_POINTS: usize = 60;

/// Asks for a tree's figures.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Stats {
    /// The tree.
    pub tree: Name,
}

/// A tree's figures.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct TreeStats {
    /// Its name.
    pub tree: Name,
    /// Its inner nodes.
    pub questions: usize,
    /// Its leaves.
    pub things: usize,
    /// The most questions on a path.
    pub depth: usize,
    /// The mean number of questions on a path.
    pub mean_depth: f64,
    /// The share of leaves that a classic round guesses within its turns.
    pub reachable: f64,
    /// Rounds played to the end.
    pub rounds: u64,
    /// The share of those that parlor won, if there are any.
    pub win_rate: Option<f64>,
    /// Things with several leaves.
    pub duplicates: Vec<Duplicate>,
    /// Branches that need both answers to one question.
    pub contradictions: Vec<Contradiction>,
    /// The tree's size after some of its changes, which are spread evenly from the first to the
    /// last.
    pub growth: Vec<Growth>,
}

/// A thing with several leaves.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Duplicate {
    /// The thing.
    pub thing: Text,
    /// Its leaves.
    pub nodes: Vec<NodeId>,
}

/// A question that is asked again below itself, so that one of its branches needs both answers.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Contradiction {
    /// The question.
    pub question: Text,
    /// Where it is first asked.
    pub first: NodeId,
    /// Where it is asked again.
    pub again: NodeId,
}

impl Command for Stats {
    type Reply = TreeStats;

    fn run(self, engine: &Handle) -> Result<TreeStats> {
        let tree = lookup::fetch(engine, &self.tree)?;
        let nodes = &tree.nodes;
        let things = tree.nodes.things();
        let leaves = nodes.walk(nodes.root()).filter(|&(id, _)| !nodes[id].is_question());
        let (leaves, depths): (Vec<_>, Vec<_>) = leaves.unzip();
        let per_thing = |total: usize| total as f64 / things as f64;
        let (rounds, wins) = tree.record().map_or((0, 0), |it| (it.rounds, it.wins));
        Ok(TreeStats {
            tree: self.tree,
            questions: things - 1,
            things,
            depth: depths.iter().copied().max().unwrap_or(0),
            mean_depth: per_thing(depths.iter().sum()),
            reachable: per_thing(depths.iter().filter(|&&depth| depth < MAX_TURNS).count()),
            rounds,
            win_rate: (rounds > 0).then(|| wins as f64 / rounds as f64),
            duplicates: duplicates(nodes, &leaves),
            contradictions: contradictions(nodes),
            growth: sample(&tree.growth),
        })
    }
}

fn duplicates(nodes: &Nodes, leaves: &[NodeId]) -> Vec<Duplicate> {
    let mut by_thing = IndexMap::<_, Vec<_>>::new();
    for &leaf in leaves {
        by_thing.entry(thing_key(&nodes[leaf].text)).or_default().push(leaf);
    }
    let repeated = by_thing.into_values().filter(|leaves| leaves.len() > 1);
    repeated
        .map(|leaves| Duplicate { thing: nodes[leaves[0]].text.clone(), nodes: leaves })
        .collect()
}

fn contradictions(nodes: &Nodes) -> Vec<Contradiction> {
    let mut found = Vec::new();
    let mut path = Vec::<(String, NodeId)>::new();
    let mut first_asked = HashMap::new();
    for (id, depth) in nodes.walk(nodes.root()).filter(|&(id, _)| nodes[id].is_question()) {
        for (key, left) in path.drain(depth..) {
            if first_asked.get(&key) == Some(&left) {
                first_asked.remove(&key);
            }
        }
        let key = question_key(&nodes[id].text);
        let first = *first_asked.entry(key.clone()).or_insert(id);
        if first != id {
            found.push(Contradiction { question: nodes[id].text.clone(), first, again: id });
        }
        path.push((key, id));
    }
    found
}

fn sample(growth: &[Growth]) -> Vec<Growth> {
    let points = growth.len().min(GROWTH_POINTS);
    (0..points).map(|point| growth[point * (growth.len() - 1) / (points - 1).max(1)]).collect()
}

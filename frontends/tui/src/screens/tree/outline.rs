//! A tree as rows that fold.

use std::{collections::HashMap, iter};

use parlor_core::{
    Name, SearchKey,
    twenty::{HistoryEntry, NodeId, NodeInfo},
};

/// A tree with no more nodes than this starts with every branch open.
const SMALL_TREE: usize = 120;
/// A larger one starts with this many levels of questions open.
const OPEN_LEVELS: usize = 3;

/// A tree's nodes in preorder, with what it takes to get around them quickly.
#[derive(Default)]
pub(super) struct Outline {
    pub nodes: Vec<NodeInfo>,
    parents: Vec<Option<usize>>,
    /// The nodes in each node's branch, itself included.
    sizes: Vec<usize>,
    keys: Vec<SearchKey>,
}

impl Outline {
    pub(super) fn new(nodes: Vec<NodeInfo>) -> Self {
        let mut above = Vec::new();
        let parents = Vec::from_iter(nodes.iter().enumerate().map(|(index, node)| {
            above.truncate(node.depth);
            let parent = above.last().copied();
            above.push(index);
            parent
        }));
        let mut sizes = vec![1; nodes.len()];
        for (index, parent) in parents.iter().enumerate().rev() {
            parent.iter().for_each(|&parent| sizes[parent] += sizes[index]);
        }
        let keys = nodes.iter().map(|node| SearchKey::of(&node.text)).collect();
        Self { nodes, parents, sizes, keys }
    }

    /// The node, and then the questions above it up to the root.
    pub(super) fn lineage(&self, index: usize) -> impl Iterator<Item = usize> {
        iter::successors(Some(index), |&index| self.parents[index])
    }

    pub(super) fn things_under(&self, index: usize) -> usize {
        self.sizes.get(index).map_or(0, |size| size.div_ceil(2))
    }

    pub(super) fn index_of(&self, id: NodeId) -> Option<usize> {
        self.nodes.iter().position(|node| node.node == id)
    }

    /// The thing that a change taught, or else the node that it altered.
    pub(super) fn subject_of(&self, change: &HistoryEntry) -> Option<usize> {
        let index = self.index_of(change.node?)?;
        let is_taught = |node: &NodeInfo| node.seq == change.seq && !node.is_question;
        Some(self.nodes.iter().position(is_taught).unwrap_or(index))
    }

    /// The nodes that hold `text`, and for a search such as `@Ann` those that Ann taught.
    pub(super) fn search(&self, text: &str) -> Vec<usize> {
        let wanted = SearchKey::of(text);
        let holds = |&index: &usize| self.keys[index].holds(&wanted);
        let player = player_named(text);
        let is_theirs = |&index: &usize| {
            player.iter().zip(&self.nodes[index].player).any(|(wanted, by)| by.is_like(wanted))
        };
        (0..self.nodes.len()).filter(|index| holds(index) || is_theirs(index)).collect()
    }

    /// The first of `matches` that holds `text` and nothing else.
    pub(super) fn exactly(&self, text: &str, matches: &[usize]) -> Option<usize> {
        let wanted = SearchKey::of(text);
        matches.iter().copied().find(|&index| self.keys[index] == wanted)
    }
}

/// The player that a search such as `@Ann` is for.
pub(super) fn player_named(search: &str) -> Option<Name> {
    search.trim().strip_prefix('@')?.parse().ok()
}

/// Which questions are open. It goes by id, so it holds at every moment of a tree's history.
pub(super) struct Folds {
    open_levels: usize,
    chosen: HashMap<NodeId, bool>,
}

impl Folds {
    pub(super) fn suiting(outline: &Outline) -> Self {
        Self::to_level(if outline.nodes.len() <= SMALL_TREE { usize::MAX } else { OPEN_LEVELS })
    }

    pub(super) fn to_level(open_levels: usize) -> Self {
        Self { open_levels, chosen: HashMap::new() }
    }

    pub(super) fn is_open(&self, node: &NodeInfo) -> bool {
        node.is_question && *self.chosen.get(&node.node).unwrap_or(&(node.depth < self.open_levels))
    }

    pub(super) fn set(&mut self, node: &NodeInfo, is_open: bool) {
        self.chosen.insert(node.node, is_open);
    }

    /// The nodes that no closed question hides.
    pub(super) fn rows(&self, outline: &Outline) -> Vec<usize> {
        let exists = |index: &usize| *index < outline.nodes.len();
        let next = |&index: &usize| {
            let skipped =
                if self.is_open(&outline.nodes[index]) { 1 } else { outline.sizes[index] };
            Some(index + skipped).filter(exists)
        };
        iter::successors(Some(0).filter(exists), next).collect()
    }
}

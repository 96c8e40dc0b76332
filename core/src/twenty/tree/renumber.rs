//! Carrying a tree's events into a log that lacks some of those before them.

use std::collections::BTreeMap;

use super::{NodeId, TreeEvent};
use crate::Renumber;

/// Node ids are dense, so each lost node moves all later ones down.
#[derive(Default)]
pub struct Renumbering {
    /// For each run of kept nodes, by its first old id: its length and its first new id.
    runs: BTreeMap<u32, (u32, u32)>,
    nodes: u32,
}

impl Renumber<TreeEvent> for Renumbering {
    fn translate(&self, event: &TreeEvent) -> Option<TreeEvent> {
        let (mut event, next) = (event.clone(), NodeId(self.nodes + 1));
        match &mut event {
            TreeEvent::Planted { root, .. } | TreeEvent::Rebalanced { root, .. } => *root = next,
            TreeEvent::Learned(lesson) => {
                (lesson.leaf, lesson.node) = (self.id(lesson.leaf)?, next)
            }
            TreeEvent::Reworded { node, .. } | TreeEvent::Removed { node, .. } => {
                *node = self.id(*node)?;
            }
            TreeEvent::Played { .. }
            | TreeEvent::ShippedDeck { .. }
            | TreeEvent::Described(_)
            | TreeEvent::Undone(_)
            | TreeEvent::Redone(_) => {}
        }
        Some(event)
    }

    fn keep(&mut self, event: &TreeEvent) {
        let (first, count) = match event {
            TreeEvent::Planted { root, outline, .. }
            | TreeEvent::Rebalanced { root, outline, .. } => (root, outline.entries().len() as u32),
            TreeEvent::ShippedDeck { outline, .. } => (&NodeId(1), outline.entries().len() as u32),
            TreeEvent::Learned(lesson) => (&lesson.node, 2),
            _ => return,
        };
        self.runs.insert(first.0, (count, self.nodes + 1));
        self.nodes += count;
    }
}

impl Renumbering {
    fn id(&self, NodeId(old): NodeId) -> Option<NodeId> {
        let (first, &(count, new)) = self.runs.range(..=old).next_back()?;
        (old - first < count).then(|| NodeId(new + old - first))
    }
}

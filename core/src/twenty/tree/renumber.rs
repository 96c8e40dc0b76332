//! Carrying a tree's events into a log that lacks some of those before them.

use std::collections::{BTreeMap, HashMap};

use parlor_store::Seq;

use super::{Cleanup, NodeId, Surgery, TreeEvent};
use crate::Renumber;

/// Node ids are dense, so each lost node moves all later ones down.
#[derive(Default)]
pub struct Renumbering {
    /// For each run of kept nodes, by its first old id: its length and its first new id.
    runs: BTreeMap<u32, (u32, u32)>,
    nodes: u32,
}

impl Renumber<TreeEvent> for Renumbering {
    fn translate(&self, event: &TreeEvent, kept: &HashMap<Seq, Seq>) -> Option<TreeEvent> {
        let mut event = event.clone();
        let next = NodeId(self.nodes + 1);
        match &mut event {
            TreeEvent::Planted { root, .. } | TreeEvent::Rebalanced { root, .. } => *root = next,
            TreeEvent::Learned(lesson) => {
                (lesson.leaf, lesson.node) = (self.id(lesson.leaf)?, next)
            }
            TreeEvent::Reworded { node, .. } | TreeEvent::Removed { node, .. } => {
                *node = self.id(*node)?;
            }
            TreeEvent::Regrown { surgery, .. } => self.surgery(surgery)?,
            TreeEvent::Merged(merger) => self.surgery(&mut merger.surgery)?,
            TreeEvent::Retracted(cleanup) => self.cleanup(cleanup, kept)?,
            TreeEvent::Played { .. }
            | TreeEvent::ShippedDeck { .. }
            | TreeEvent::Described { .. }
            | TreeEvent::Undone(_)
            | TreeEvent::Redone(_) => {}
        }
        Some(event)
    }

    fn keep(&mut self, event: &TreeEvent) {
        let (first, count) = match (event, event.surgery()) {
            (TreeEvent::Planted { root, outline, .. }, _)
            | (TreeEvent::Rebalanced { root, outline, .. }, _) => (*root, outline.entries().len()),
            (TreeEvent::ShippedDeck { outline, .. }, _) => (NodeId(1), outline.entries().len()),
            (TreeEvent::Learned(lesson), _) => (lesson.node, 2),
            (_, Some(surgery)) => (surgery.first, surgery.new_nodes().count()),
            (_, None) => return,
        };
        self.runs.insert(first.0, (count as u32, self.nodes + 1));
        self.nodes += count as u32;
    }
}

impl Renumbering {
    fn id(&self, NodeId(old): NodeId) -> Option<NodeId> {
        let (first, &(count, new)) = self.runs.range(..=old).next_back()?;
        (old - first < count).then(|| NodeId(new + old - first))
    }

    fn surgery(&self, surgery: &mut Surgery) -> Option<()> {
        surgery.first = NodeId(self.nodes + 1);
        for graft in &mut surgery.grafts {
            let used = graft.pieces.iter_mut().filter_map(|piece| piece.node_mut());
            for id in used.chain([&mut graft.replaces]) {
                *id = self.id(*id)?;
            }
        }
        Some(())
    }

    /// What is lost need not be taken back, so a clean-up does without it where it can.
    fn cleanup(&self, cleanup: &mut Cleanup, kept: &HashMap<Seq, Seq>) -> Option<()> {
        let Cleanup { retraction, surgery, wordings, withdrawn, votes, .. } = cleanup;
        let event = |seq: &mut Seq| kept.get(seq).map(|new| *seq = *new).is_some();
        let node = |id: &mut NodeId| self.id(*id).map(|new| *id = new).is_some();
        retraction.changes.retain_mut(event);
        votes.retain_mut(|(round, _)| event(round));
        wordings.retain_mut(|(id, _)| node(id));
        withdrawn.retain_mut(node);
        surgery.grafts.retain(|it| self.id(it.replaces).is_some() || it.pieces.len() > 1);
        self.surgery(surgery)
    }
}

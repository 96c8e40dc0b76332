//! Mending the event numbers and node ids in a tree's events, when `salvage` has lost earlier ones.

use std::collections::{BTreeMap, HashMap};

use parlor_store::Seq;

use super::{NodeId, Surgery, TreeEvent};
use crate::Renumber;

/// Node ids have no gaps, so each lost node lowers the ids of all later ones.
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
        let renumber_event = |seq: &mut Seq| kept.get(seq).map(|new| *seq = *new).is_some();
        match &mut event {
            TreeEvent::Planted { root, .. } | TreeEvent::Rebalanced { root, .. } => *root = next,
            TreeEvent::Learned(lesson) | TreeEvent::LearnedByName { lesson, .. } => {
                lesson.leaf = self.id(lesson.leaf)?;
                lesson.node = next;
            }
            TreeEvent::Reworded { node, .. } | TreeEvent::Removed { node, .. } => {
                *node = self.id(*node)?;
            }
            TreeEvent::Regrown { surgery, .. } => self.surgery(surgery)?,
            TreeEvent::Merged(merger) => self.surgery(&mut merger.surgery)?,
            TreeEvent::Upgraded(upgrade) => self.surgery(&mut upgrade.surgery)?,
            TreeEvent::Undone(it) | TreeEvent::Redone(it) => it.change = *kept.get(&it.change)?,
            // A change that was lost need not be taken back, so it is dropped from the list.
            TreeEvent::Retracted(cleanup) => {
                cleanup.retraction.changes.retain_mut(renumber_event);
                cleanup.votes.retain_mut(|(round, _)| renumber_event(round));
                cleanup.withdrawn.clear();
            }
            TreeEvent::Reverted(revert) => {
                revert.changes.retain_mut(renumber_event);
                revert.changes.first()?;
            }
            TreeEvent::Played { .. }
            | TreeEvent::ShippedDeck { .. }
            | TreeEvent::Described { .. }
            | TreeEvent::Disputed(_) => {}
        }
        if let Some((surgery, wordings)) = event.result_mut() {
            wordings.retain_mut(|(id, _)| self.id(*id).map(|new| *id = new).is_some());
            // A graft that only lifts a branch over a lost question has nothing left to do.
            surgery.grafts.retain(|it| self.id(it.replaces).is_some() || it.pieces.len() > 1);
            self.surgery(surgery)?;
        }
        Some(event)
    }

    fn keep(&mut self, event: &TreeEvent) {
        let (first, count) = match (event, event.surgery()) {
            (TreeEvent::Planted { root, outline, .. }, _)
            | (TreeEvent::Rebalanced { root, outline, .. }, _) => (*root, outline.entries().len()),
            (TreeEvent::ShippedDeck { outline, .. }, _) => (NodeId(1), outline.entries().len()),
            (TreeEvent::Learned(lesson) | TreeEvent::LearnedByName { lesson, .. }, _) => {
                (lesson.node, 2)
            }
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
}

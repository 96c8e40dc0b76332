//! A tree as something that is taught, for history and the test kit.

use parlor_store::Seq;

use super::{
    Describe, Evidence, Import, New, Origin, Rebalance, Remove, Reword, Source, Tree, TreeEvent,
    rebuild, renumber::Renumbering,
};
use crate::{Handle, Name, Result, Reversal, Stream, Subject, Work};

impl Subject for Tree {
    type SecondState = Evidence;
    type Renumbering = Renumbering;

    fn undone(reversal: Reversal) -> TreeEvent {
        TreeEvent::Undone(reversal)
    }

    fn redone(reversal: Reversal) -> TreeEvent {
        TreeEvent::Redone(reversal)
    }

    fn is_in_force(&self, change: Seq) -> bool {
        self.has_in_force(change)
    }

    fn obstacle(&self, change: Seq) -> Option<Seq> {
        self.obstacle_to(change).or_else(|| self.misfiling_by(change))
    }

    fn retract(&self, evidence: &Evidence, work: Work<TreeEvent>) -> Result<Option<TreeEvent>> {
        rebuild::cleanup(self, evidence, work)
    }

    fn reissue(engine: &Handle, changes: &[(Name, TreeEvent)]) -> Result<()> {
        let (tree, event) = changes[0].clone();
        match event {
            TreeEvent::Planted { origin: Origin::Created, outline, .. } => {
                engine.call(New { tree, thing: outline.entries()[0].text().clone() })
            }
            TreeEvent::Planted { outline, tables, .. } => {
                let source = if tables.is_empty() {
                    Source::Outline(outline)
                } else {
                    Source::Tables(tables)
                };
                engine.call(Import { tree, source, replace: true })
            }
            TreeEvent::Reworded { node, to: text, .. } => {
                engine.call(Reword { tree, node: node.to_string(), text, all: changes.len() > 1 })
            }
            TreeEvent::Removed { node, .. } => engine.call(Remove { tree, node: node.to_string() }),
            TreeEvent::Regrown { .. } => return engine.call(Rebalance { tree }).map(drop),
            TreeEvent::Merged(merger) if let Some(other) = merger.other.clone() => {
                return rebuild::reissue_merge(engine, tree, other, &merger);
            }
            // The log lacks a merged file, and no command now rebalances in the old way.
            event @ (TreeEvent::Merged(_) | TreeEvent::Rebalanced { .. }) => {
                engine.write(move |writer| writer.change::<Self>(&Stream::Tree(tree), event))
            }
            TreeEvent::Described { about, .. } => engine.call(Describe { tree, about }),
            // A round or history writes the others.
            _ => return Ok(()),
        }
        .map(drop)
    }
}

//! A tree as something that is taught, for history and the test kit.

use parlor_store::Seq;

use super::{
    Describe, Evidence, Import, New, Origin, Rebalance, Remove, Reword, Source, Tree, TreeEvent,
    renumber::Renumbering,
};
use crate::{Handle, Name, Result, Reversal, Subject};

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
        self.change_built_on(change)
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
            TreeEvent::Rebalanced { .. } => engine.call(Rebalance { tree }),
            TreeEvent::Described(about) => engine.call(Describe { tree, about }),
            // A round or history writes the others.
            _ => return Ok(()),
        }
        .map(drop)
    }
}

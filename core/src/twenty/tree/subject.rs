//! A tree as a [`Subject`]: how `salvage` renumbers its events, and how the test kit runs again the
//! commands that wrote them.

use super::{
    Describe, Evidence, Import, New, Origin, Rebalance, Remove, Reword, Source, Tree, TreeEvent,
    rebuild, renumber::Renumbering,
};
use crate::{Handle, Name, Result, Stream, Subject};

impl Subject for Tree {
    type SecondState = Evidence;
    type Renumbering = Renumbering;

    fn reissue(engine: &Handle, changes: &[(Name, TreeEvent)]) -> Result<()> {
        // A rewording of a thing comes after that of the question which names it.
        let (tree, event) = changes.last().expect("a transaction has an event").clone();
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
                let gives_text =
                    |it: &&_| matches!(it, (_, TreeEvent::Reworded { to, .. }) if *to == text);
                let all = changes.iter().filter(gives_text).count() > 1;
                engine.call(Reword { tree, node: node.to_string(), text, all })
            }
            TreeEvent::Removed { node, .. } => engine.call(Remove { tree, node: node.to_string() }),
            TreeEvent::Regrown { .. } => return engine.call(Rebalance { tree }).map(drop),
            TreeEvent::Merged(merger) if let Some(other) = merger.other.clone() => {
                return rebuild::reissue_merge(engine, tree, other, &merger);
            }
            // The log does not hold a merged file, an upgrade depends on the release that made it,
            // and no command writes `Rebalanced` any more. So these events are appended as they are.
            event @ (TreeEvent::Merged(_)
            | TreeEvent::Upgraded(_)
            | TreeEvent::Rebalanced { .. }) => {
                engine.write(move |writer| writer.change::<Self>(&Stream::Tree(tree), event))
            }
            // The log does not hold which turn was disputed.
            event @ TreeEvent::Disputed(_) => {
                engine.write(move |writer| writer.change::<Self>(&Stream::Tree(tree), event))
            }
            TreeEvent::Described { about, .. } => engine.call(Describe { tree, about }),
            // The other events are written by a round, or by undo and redo.
            _ => return Ok(()),
        }
        .map(drop)
    }
}

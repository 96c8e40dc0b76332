//! The trees that ship with parlor, each as the event that copies it into a log.

use super::{NodeId, Origin, TreeEvent};
use crate::{
    Stream,
    twenty::{
        deck::{Deck, Part},
        formats,
    },
};

/// The tree of a first round.
pub(crate) const DEFAULT_TREE: &str = "things";
pub(super) const NAMES: [&str; 3] = ["animals", "starter", "things"];

pub(super) fn planting(stream: &Stream) -> Option<TreeEvent> {
    let Stream::Tree(name) = stream else { return None };
    if **name == *"starter" {
        return Some(starter());
    }
    let Deck { about, outline, tables } = Part::named(name)?.deck().clone();
    Some(TreeEvent::ShippedDeck { outline, tables, about })
}

fn starter() -> TreeEvent {
    let outline = formats::read_tree(include_str!("../../../data/trees/starter.txt"), None);
    TreeEvent::Planted {
        origin: Origin::Shipped,
        root: NodeId(1),
        outline: outline.expect("a test reads every shipped tree"),
        tables: Vec::new(),
        player: None,
    }
}

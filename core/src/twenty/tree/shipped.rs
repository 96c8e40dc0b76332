//! The trees that ship with parlor, each as the event that copies it into a log.

use super::{NodeId, Origin, TreeEvent};
use crate::{
    Stream,
    twenty::{
        deck::{self, Deck},
        formats,
    },
};

/// The tree of a first round.
pub(in crate::twenty) const DEFAULT_TREE: &str = "things";
pub(super) const NAMES: [&str; 3] = ["animals", "starter", "things"];

pub(super) fn planting(stream: &Stream) -> Option<TreeEvent> {
    let Stream::Tree(name) = stream else { return None };
    let Deck { about, outline, tables } = match &**name {
        "things" => deck::things().clone(),
        "animals" => deck::animals().clone(),
        "starter" => return Some(starter()),
        _ => return None,
    };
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

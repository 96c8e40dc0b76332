//! The trees that are always there.

use super::{NodeId, Origin, TreeEvent};
use crate::{
    Stream,
    twenty::{Knowledge, formats, grow},
};

/// The tree of a first round.
pub(in crate::twenty) const DEFAULT_TREE: &str = "animals";
pub(super) const NAMES: [&str; 2] = [DEFAULT_TREE, "starter"];

pub(super) fn planting(stream: &Stream) -> Option<TreeEvent> {
    const TESTED: &str = "a test reads every shipped tree";
    let Stream::Tree(name) = stream else { return None };
    let (outline, tables) = match &**name {
        "animals" => {
            let table = formats::read_table(include_str!("../../../data/trees/animals.csv"));
            let (table, mut knowledge) = (table.expect(TESTED), Knowledge::default());
            knowledge.add_table(&table).expect(TESTED);
            (grow(&knowledge).expect(TESTED), vec![table])
        }
        "starter" => {
            let outline = formats::read_tree(include_str!("../../../data/trees/starter.txt"), None);
            (outline.expect(TESTED), Vec::new())
        }
        _ => return None,
    };
    Some(TreeEvent::Planted {
        origin: Origin::Shipped,
        root: NodeId(1),
        outline,
        tables,
        player: None,
    })
}

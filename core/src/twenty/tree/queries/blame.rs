//! Which event added each node on the way to a thing, like `git blame` for a path.

use std::collections::{HashMap, hash_map};

use parlor_store::{Query, Seq};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::history::HistoryEntry;
use crate::{
    Command, GameId, Handle, Name, Result, Text,
    engine::{Event, decode},
    twenty::tree::{NodeId, TreeEvent, edit::Edit, lookup},
};

/// Asks which event added each node on the way to a thing.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Blame {
    /// The tree.
    pub tree: Name,
    /// A text that only one node has, or an id, which may start with `#`.
    pub thing: String,
}

/// A node on the way to a thing, and where it came from.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct BlameLine {
    /// The event that added it, or 0 for a shipped tree that the log has no copy of.
    pub seq: Seq,
    /// Its id.
    pub node: NodeId,
    /// Its text.
    pub text: Text,
    /// The answer that leads on towards the thing.
    pub answer: Option<bool>,
    /// The kind of change that added it, as in [`HistoryEntry::change`].
    pub change: &'static str,
    /// When, in Unix milliseconds, unless it shipped.
    pub time: Option<i64>,
    /// By whom, if they said.
    pub player: Option<Name>,
    /// In which round, if in any.
    pub game: Option<GameId>,
}

impl Command for Blame {
    type Reply = Vec<BlameLine>;

    fn run(self, engine: &Handle) -> Result<Vec<BlameLine>> {
        let tree = lookup::fetch(engine, &self.tree)?;
        let nodes = &tree.nodes;
        let thing = lookup::thing(nodes, &self.thing)?;
        let path = nodes.path(thing).into_iter().map(|(id, answer)| (id, Some(answer)));
        let mut lines = Vec::new();
        let mut origins = HashMap::new();
        for (node, answer) in path.chain([(thing, None)]) {
            let seq = nodes[node].source.added;
            let text = nodes[node].text.clone();
            if let hash_map::Entry::Vacant(unread) = origins.entry(seq) {
                unread.insert(origin(engine, seq)?);
            }
            let (change, time, player, game) = match origins[&seq].clone() {
                Some(entry) => (entry.change, Some(entry.time), entry.player, entry.game),
                None => ("shipped", None, None, None),
            };
            // Release 0.1.0 rebalanced by making all nodes anew. Credit those to whoever
            // rebalanced.
            let is_anew = tree
                .ledger
                .get(seq)
                .is_some_and(|it| it.is_in_force() && matches!(it.edit, Edit::Replace { .. }));
            let player = nodes.teacher(node).cloned().or(player.filter(|_| is_anew));
            lines.push(BlameLine { seq, node, text, answer, change, time, player, game });
        }
        Ok(lines)
    }
}

/// The change in event `seq`, unless that is the copy of a shipped tree.
fn origin(engine: &Handle, seq: Seq) -> Result<Option<HistoryEntry>> {
    let Some(row) = engine.rows(Query::all().after(seq - 1).through(seq)).next().transpose()?
    else {
        return Ok(None);
    };
    let event: TreeEvent = decode(&row)?.swap_remove(0);
    Ok(if event.is_shipped() { None } else { HistoryEntry::of(&row, event) })
}

//! Searching a tree for the nodes that hold a text.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::shape::{NodeInfo, Shape};
use crate::{Command, Handle, Name, Result, SearchKey, Text};

/// Asks for the nodes that hold a text, in preorder. Letter case and accents do not count.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Find {
    /// The tree.
    pub tree: Name,
    /// What to look for.
    pub text: Text,
}

/// A node that a search found.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Found {
    /// The node.
    #[serde(flatten)]
    pub info: NodeInfo,
    /// Whether the search matches the node's whole text: true for "cat" in "Cat", not in "catfish".
    pub is_whole: bool,
}

impl Command for Find {
    type Reply = Vec<Found>;

    fn run(self, engine: &Handle) -> Result<Vec<Found>> {
        let wanted = SearchKey::of(&self.text);
        let found = |info: NodeInfo| {
            let key = SearchKey::of(&info.text);
            key.holds(&wanted).then(|| Found { info, is_whole: key == wanted })
        };
        Ok(engine.call(Shape { tree: self.tree })?.into_iter().filter_map(found).collect())
    }
}

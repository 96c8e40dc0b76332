//! The commands that make a tree or change one of its nodes. Each is a pure decision.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Origin, Tree, TreeEvent, lookup};
use crate::{
    Changed, Command, Error, Handle, Name, Result, Stream, Text,
    engine::{Decide, Decided, Occasion, Target},
    twenty::{Knowledge, Outline, Table, TableRow, grow, grow::question_naming},
};

/// Starts a tree that knows one thing.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct New {
    /// A name that no tree has.
    pub tree: Name,
    /// The thing.
    pub thing: Text,
}

impl Command for New {
    type Reply = Changed;

    fn run(self, engine: &Handle) -> Result<Changed> {
        let tree = self.tree;
        let origin = Origin::Created;
        let outline = Outline::leaf(self.thing);
        Plant { tree, origin, outline, tables: Vec::new(), replace: false }.run(engine)
    }
}

/// What a tree is imported from.
#[derive(Debug, Clone, serde::Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// The tree itself.
    Outline(Outline),
    /// People's answers, from which a tree is grown.
    Tables(Vec<Table>),
}

impl Source {
    /// The tree, and the tables that it is grown from.
    pub(crate) fn into_tree(self) -> Result<(Outline, Vec<Table>)> {
        let tables = match self {
            Self::Outline(outline) => return Ok((outline, Vec::new())),
            Self::Tables(tables) => tables,
        };
        if let Some(TableRow { thing, .. }) = tables.iter().find_map(Table::malformed_row) {
            let rule = "needs one letter for each question: y, n or -";
            return Err(Error::Invalid(format!("the row of “{thing}” {rule}")));
        }
        let mut knowledge = Knowledge::default();
        let added = tables.iter().try_for_each(|table| knowledge.add_table(table));
        added.map_err(|cause| Error::Invalid(format!("the tables are too large: {cause}")))?;
        let no_things = || Error::Invalid("there are no things to grow a tree from".into());
        Ok((grow(&knowledge).ok_or_else(no_things)?, tables))
    }
}

/// Stores a whole tree.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Import {
    /// Its name.
    pub tree: Name,
    /// Its contents.
    pub source: Source,
    /// Whether it may take the place of a tree with that name.
    #[serde(default)]
    pub replace: bool,
}

impl Command for Import {
    type Reply = Changed;

    fn run(self, engine: &Handle) -> Result<Changed> {
        let (outline, tables) = self.source.into_tree()?;
        let tree = self.tree;
        let replace = self.replace;
        Plant { tree, origin: Origin::Imported, outline, tables, replace }.run(engine)
    }
}

/// The part of [`New`] and [`Import`] that writes, once the tree has been grown.
#[derive(Clone)]
struct Plant {
    tree: Name,
    origin: Origin,
    outline: Outline,
    tables: Vec<Table>,
    replace: bool,
}

impl Decide for Plant {
    type State = Tree;
    type Reply = Changed;

    fn target(&self) -> Result<Target> {
        target(&self.tree)
    }

    fn decide(self, tree: &Tree, occasion: Occasion) -> Decided<Self> {
        let Self { tree: name, origin, outline, tables, replace } = self;
        if tree.nodes.root().is_some() && !replace {
            return Err(Error::Refused(format!("there is already a tree named “{name}”")));
        }
        let root = tree.nodes.next_id();
        let player = occasion.player.clone();
        occasion.change(vec![TreeEvent::Planted { origin, root, outline, tables, player }])
    }
}

/// Says what a tree's rounds ask the player to think of.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Describe {
    /// The tree.
    pub tree: Name,
    /// What follows "Think of", such as "a dog breed".
    pub about: Text,
}

impl Decide for Describe {
    type State = Tree;
    type Reply = Changed;

    fn target(&self) -> Result<Target> {
        target(&self.tree)
    }

    fn decide(self, tree: &Tree, occasion: Occasion) -> Decided<Self> {
        lookup::expect_planted(tree, &self.tree)?;
        let player = occasion.player.clone();
        occasion.change(vec![TreeEvent::Described { about: self.about, player }])
    }
}

/// Gives a node another text.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Reword {
    /// The tree.
    pub tree: Name,
    /// The node's id, or a text that only one node has.
    pub node: String,
    /// The new text.
    pub text: Text,
    /// Whether every node with the same old text gets the new text too, as one change.
    #[serde(default)]
    pub all: bool,
}

impl Decide for Reword {
    type State = Tree;
    type Reply = Changed;

    fn target(&self) -> Result<Target> {
        target(&self.tree)
    }

    fn decide(self, tree: &Tree, occasion: Occasion) -> Decided<Self> {
        lookup::expect_planted(tree, &self.tree)?;
        let nodes = &tree.nodes;
        let mut chosen = match self.all {
            true => lookup::all_like(nodes, &self.node)?,
            false => vec![lookup::node(nodes, &self.node)?],
        };
        let first = chosen[0];
        let to = &self.text;
        // Known answers move to the new text only if no other node goes on using the old one.
        let is_only_use = lookup::alike(nodes, &nodes[first].text) == chosen;
        chosen.retain(|&node| nodes[node].text != *to);
        let Some(&last) = chosen.last() else {
            return Err(Error::Refused(format!("node {first} already says “{to}”")));
        };
        let event = |node| TreeEvent::Reworded {
            node,
            from: nodes[node].text.clone(),
            to: to.clone(),
            moves_evidence: is_only_use && node == last,
            player: occasion.player.clone(),
        };
        // A question such as "Is it a bat?" would otherwise go on showing the thing's old name.
        let renaming = |&leaf: &_| {
            let (question, _) = nodes.fork_of(leaf)?;
            let from = nodes[question].text.clone();
            let to = question_naming(to);
            let player = occasion.player.clone();
            (nodes.leaf_named_by(question) == Some(leaf) && from != to).then_some(
                TreeEvent::Reworded { node: question, from, to, moves_evidence: false, player },
            )
        };
        let questions = chosen.iter().filter_map(renaming);
        let events = questions.chain(chosen.iter().copied().map(event)).collect();
        occasion.change(events)
    }
}

/// Removes a thing. Its sibling takes the place of the question above them.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Remove {
    /// The tree.
    pub tree: Name,
    /// The leaf's id, or a text that only one node has.
    pub node: String,
}

impl Decide for Remove {
    type State = Tree;
    type Reply = Changed;

    fn target(&self) -> Result<Target> {
        target(&self.tree)
    }

    fn decide(self, tree: &Tree, occasion: Occasion) -> Decided<Self> {
        lookup::expect_planted(tree, &self.tree)?;
        let node = lookup::node(&tree.nodes, &self.node)?;
        let thing = tree.nodes[node].text.clone();
        let player = occasion.player.clone();
        let refusal = match tree.nodes.fork_of(node) {
            _ if tree.nodes[node].is_question() => "is a question; only a thing can be removed",
            None => "is the only thing in the tree",
            Some(_) => return occasion.change(vec![TreeEvent::Removed { node, thing, player }]),
        };
        Err(Error::Refused(format!("“{thing}” {refusal}")))
    }
}

fn target(tree: &Name) -> Result<Target> {
    Ok(Target::Stream(Stream::Tree(tree.clone())))
}

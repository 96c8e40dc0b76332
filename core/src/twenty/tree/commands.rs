//! Making and mending trees.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Origin, Spellings, Tree, TreeEvent, load, lookup, recall};
use crate::{
    Changed, Command, Error, Handle, Name, Result, Stream, Text,
    twenty::{Knowledge, Outline, Table, TableRow, grow},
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
        let outline = Outline::leaf(self.thing);
        Planting { origin: Origin::Created, outline, tables: Vec::new(), replace: false }
            .plant(engine, self.tree)
    }
}

/// What a tree is imported from.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// The tree itself.
    Outline(Outline),
    /// People's answers, from which a tree is grown.
    Tables(Vec<Table>),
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
        let (outline, tables) = match self.source {
            Source::Outline(outline) => (outline, Vec::new()),
            Source::Tables(tables) => {
                if let Some(TableRow { thing, .. }) = tables.iter().find_map(Table::malformed_row) {
                    let rule = "needs one letter for each question: y, n or -";
                    return Err(Error::Invalid(format!("the row of “{thing}” {rule}")));
                }
                let mut knowledge = Knowledge::default();
                let added = tables.iter().try_for_each(|table| knowledge.add_table(table));
                added.map_err(|cause| {
                    Error::Invalid(format!("the tables are too large: {cause}"))
                })?;
                (grown(&knowledge)?, tables)
            }
        };
        Planting { origin: Origin::Imported, outline, tables, replace: self.replace }
            .plant(engine, self.tree)
    }
}

struct Planting {
    origin: Origin,
    outline: Outline,
    tables: Vec<Table>,
    replace: bool,
}

impl Planting {
    fn plant(self, engine: &Handle, name: Name) -> Result<Changed> {
        let stream = Stream::Tree(name.clone());
        engine.write(move |writer| {
            let tree = writer.view().state::<Tree>(&stream)?;
            if tree.nodes.root().is_some() && !self.replace {
                let hint =
                    if self.origin == Origin::Imported { "; --replace replaces it" } else { "" };
                return Err(Error::Refused(format!(
                    "there is already a tree named “{name}”{hint}"
                )));
            }
            let (outline, tables) = (self.outline.clone(), self.tables.clone());
            let (origin, root, player) = (self.origin, tree.nodes.next_id(), writer.player());
            writer.change::<Tree>(
                &stream,
                TreeEvent::Planted { origin, root, outline, tables, player },
            )
        })
    }
}

/// Gives a node another text.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Reword {
    /// The tree.
    pub tree: Name,
    /// An id, or a text that only one node has.
    pub node: String,
    /// The new text.
    pub text: Text,
    /// Whether every node with the same text gets it too, as one change.
    #[serde(default)]
    pub all: bool,
}

impl Command for Reword {
    type Reply = Changed;

    fn run(self, engine: &Handle) -> Result<Changed> {
        change(engine, self.tree, move |tree, player| {
            let nodes = &tree.nodes;
            let mut chosen = match self.all {
                true => lookup::all_like(nodes, &self.node)?,
                false => vec![lookup::node(nodes, &self.node)?],
            };
            let (first, to) = (chosen[0], &self.text);
            let leaves_none = lookup::alike(nodes, &nodes[first].text) == chosen;
            chosen.retain(|&node| nodes[node].text != *to);
            let Some(&last) = chosen.last() else {
                return Err(Error::Refused(format!("node {first} already says “{to}”")));
            };
            let event = |node| TreeEvent::Reworded {
                node,
                from: nodes[node].text.clone(),
                to: to.clone(),
                moves_evidence: leaves_none && node == last,
                player: player.clone(),
            };
            Ok(chosen.into_iter().map(event).collect())
        })
    }
}

/// Removes a thing. Its sibling takes the place of the question above them.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Remove {
    /// The tree.
    pub tree: Name,
    /// An id, or a text that only one node has.
    pub node: String,
}

impl Command for Remove {
    type Reply = Changed;

    fn run(self, engine: &Handle) -> Result<Changed> {
        change(engine, self.tree, move |tree, player| {
            let node = lookup::node(&tree.nodes, &self.node)?;
            let thing = tree.nodes[node].text.clone();
            let refusal = match tree.nodes.fork_of(node) {
                _ if tree.nodes[node].is_question() => "is a question; only a thing can be removed",
                None => "is the only thing in the tree",
                Some(_) => return Ok(vec![TreeEvent::Removed { node, thing, player }]),
            };
            Err(Error::Refused(format!("“{thing}” {refusal}")))
        })
    }
}

/// Grows a tree anew from all its evidence.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rebalance {
    /// The tree.
    pub tree: Name,
}

impl Command for Rebalance {
    type Reply = Changed;

    fn run(self, engine: &Handle) -> Result<Changed> {
        let (last_change, knowledge) = recall(engine, &self.tree, Spellings::Apart)?;
        let outline = grown(&knowledge)?;
        change(engine, self.tree, move |tree, player| {
            if tree.last_change > last_change {
                return Err(Error::Refused("someone changed the tree meanwhile; try again".into()));
            }
            let (root, outline) = (tree.nodes.next_id(), outline.clone());
            Ok(vec![TreeEvent::Rebalanced { root, outline, player }])
        })
    }
}

fn grown(knowledge: &Knowledge) -> Result<Outline> {
    grow(knowledge).ok_or_else(|| Error::Invalid("there are no things to grow a tree from".into()))
}

/// Commits the events that `decide` draws from the tree as it is under the lock, and tells the last.
fn change(
    engine: &Handle,
    name: Name,
    decide: impl Fn(&Tree, Option<Name>) -> Result<Vec<TreeEvent>> + Send + 'static,
) -> Result<Changed> {
    // A first reading may be long, and others should not wait for it.
    lookup::fetch(engine, &name)?;
    engine.write(move |writer| {
        let events = decide(&*load(&mut writer.view(), &name)?, writer.player())?;
        let commit = |event| writer.change::<Tree>(&Stream::Tree(name.clone()), event);
        let mut changes = events.into_iter().map(commit).collect::<Result<Vec<_>>>()?;
        Ok(changes.pop().expect("a change has an event"))
    })
}

//! Listing the trees, and reading one as nodes, as a file or as a picture.

use parlor_store::Seq;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::twenty::tree::{NodeId, Nodes, Slot, Spellings, Tree, evidence::recall, lookup};
use crate::{
    Command, Error, Handle, Listing, Name, Result, Stream, Text,
    twenty::{
        Mode,
        formats::{self, Format},
        picture::{self, Style},
    },
};

/// Asks for every tree, by name.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
pub struct List;

/// A tree's name and size.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct TreeSummary {
    /// The name.
    pub tree: Name,
    /// Its inner nodes.
    pub questions: usize,
    /// Its leaves.
    pub things: usize,
    /// What its rounds ask the player to think of.
    pub about: String,
    /// The way to play it that wins most often.
    pub mode: Mode,
}

impl Command for List {
    type Reply = Listing<TreeSummary>;

    fn run(self, engine: &Handle) -> Result<Self::Reply> {
        let names = engine.read(lookup::names)?;
        let summary = |tree: Name| {
            let stream = Stream::Tree(tree.clone());
            let state = engine.read(move |view| view.state::<Tree>(&stream))?;
            let things = state.nodes.things();
            let about = state.about();
            let mode = Mode::best_for(&state);
            Ok(things.checked_sub(1).map(|questions| TreeSummary {
                tree,
                questions,
                things,
                about,
                mode,
            }))
        };
        Listing::gather(names.into_iter().map(summary).filter_map(Result::transpose))
    }
}

/// One node of a tree.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct NodeInfo {
    /// Its id.
    pub node: NodeId,
    /// The question, or the thing's name.
    pub text: Text,
    /// Whether it is a question.
    pub is_question: bool,
    /// How many questions are above it.
    pub depth: usize,
    /// The answer that leads to it, unless it is the root.
    pub answer: Option<bool>,
    /// The event that added it, or 0 for a shipped tree that the log has no copy of.
    pub seq: Seq,
    /// Who taught it, if they said.
    pub player: Option<Name>,
}

impl NodeInfo {
    pub(super) fn of(nodes: &Nodes, (id, depth): (NodeId, usize)) -> Self {
        let node = &nodes[id];
        let answer = if let Slot::Under(_, answer) = node.slot { Some(answer) } else { None };
        let text = node.text.clone();
        let is_question = node.is_question();
        let seq = node.source.added;
        let player = nodes.teacher(id).cloned();
        Self { node: id, text, is_question, depth, answer, seq, player }
    }
}

/// Asks for a tree's nodes in preorder, yes branch first.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Shape {
    /// The tree.
    pub tree: Name,
}

impl Command for Shape {
    type Reply = Vec<NodeInfo>;

    fn run(self, engine: &Handle) -> Result<Vec<NodeInfo>> {
        let nodes = &lookup::fetch(engine, &self.tree)?.nodes;
        Ok(nodes.walk(nodes.root()).map(|place| NodeInfo::of(nodes, place)).collect())
    }
}

/// Asks for a tree as a file. CSV gives its evidence.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Export {
    /// The tree.
    pub tree: Name,
    /// The form of the file.
    pub format: Format,
}

impl Command for Export {
    type Reply = String;

    fn run(self, engine: &Handle) -> Result<String> {
        if self.format == Format::Csv {
            let table = recall(engine, &self.tree, Spellings::Merged)?
                .to_table()
                .map_err(|cause| refused(format_args!("the tree is too large for CSV: {cause}")))?;
            return formats::write_table(&table).map_err(refused);
        }
        let nodes = &lookup::fetch(engine, &self.tree)?.nodes;
        formats::write_tree(&nodes.outline(top(nodes, None)?), self.format).map_err(refused)
    }
}

/// Asks for a picture of a tree, or of one of its branches.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Show {
    /// The tree.
    pub tree: Name,
    /// The kind of picture.
    pub style: Style,
    /// The node to start from, by id or text.
    pub from: Option<String>,
    /// How many levels to draw. Without it, as many as stay readable.
    pub depth: Option<usize>,
}

impl Command for Show {
    type Reply = String;

    fn run(self, engine: &Handle) -> Result<String> {
        let nodes = &lookup::fetch(engine, &self.tree)?.nodes;
        let top = top(nodes, self.from.as_deref())?;
        let ids = Vec::from_iter(nodes.walk(Some(top)).map(|(id, _)| id.0));
        picture::draw(&nodes.outline(top), &ids, self.style, self.depth).map_err(refused)
    }
}

fn top(nodes: &Nodes, from: Option<&str>) -> Result<NodeId> {
    from.map_or(Ok(nodes.root().expect("a loaded tree has a root")), |from| {
        lookup::node(nodes, from)
    })
}

fn refused(cause: impl ToString) -> Error {
    Error::Refused(cause.to_string())
}

//! The model: what the log should add up to, worked out in the simplest way.
//!
//! An exact undo or redo puts back the tree that the model remembers from before. A language is
//! built from its changes in force whenever it is asked for.

use std::collections::BTreeMap;

use parlor_core::{GameId, Name, Seq, twenty::ask::Progress};

use super::room::Room;

pub const TREES: [&str; 2] = ["one", "two"];
pub const PLAYERS: [&str; 2] = ["ann", "bob"];
pub const LANGUAGES: [&str; 2] = ["xa", "xb"];

/// A tree in preorder, yes branch first. Its things are numbers, and its questions are of the form
/// "Is it above 500?", so the true answer is always known.
pub type Tree = Vec<Node>;

#[derive(Debug, Clone, PartialEq)]
pub struct Node {
    pub id: u32,
    pub text: String,
}

#[derive(Debug, Clone)]
pub enum Change {
    Plant(Tree),
    Regrow(Tree),
    Learn { leaf: u32, question: Node, thing: Node, answer: bool },
    Reword(Node),
    Remove(u32),
    LearnText(String),
    Forget,
}

#[derive(Debug, Clone, Default)]
pub struct Model {
    changes: BTreeMap<Seq, (&'static str, Change)>,
    authors: BTreeMap<Seq, Option<Name>>,
    /// Who makes the next change.
    pub author: Option<Name>,
    /// The changes that are not undone, in the order in which they were made or redone.
    in_force: Vec<Seq>,
    undone: Vec<Seq>,
    redoable: usize,
    trees: BTreeMap<&'static str, Tree>,
    /// For each change, its tree just before it was last made, undone or redone.
    earlier_trees: BTreeMap<Seq, Tree>,
    revision: usize,
    nodes: BTreeMap<&'static str, u32>,
    pub outcomes: Vec<(GameId, &'static str)>,
    /// The last reply in each game in which the player asks.
    pub asked: Vec<Progress>,
    pub room: Room,
}

impl Model {
    /// A counter that goes up with each change, undo and redo.
    pub fn revision(&self) -> usize {
        self.revision
    }

    pub fn change(&mut self, seq: Seq, target: &'static str, change: Change) {
        let tree = self.trees.entry(target).or_default();
        self.earlier_trees.insert(seq, tree.clone());
        change.apply(tree);
        self.changes.insert(seq, (target, change));
        self.authors.insert(seq, self.author.clone());
        self.in_force.push(seq);
        self.redoable = 0;
        self.revision += 1;
    }

    /// `reverted` is the resulting tree, unless the reversal was exact.
    pub fn undo(&mut self, seq: Seq, reverted: Option<Tree>) {
        self.reverse(seq, reverted);
        self.in_force.retain(|&other| other != seq);
        self.undone.push(seq);
        self.redoable += 1;
        self.revision += 1;
    }

    /// The change that `redo` would bring back if it were given no event number.
    pub fn next_redo(&self) -> Option<Seq> {
        self.undone.last().copied().filter(|_| self.redoable > 0)
    }

    pub fn redo(&mut self, seq: Seq, reverted: Option<Tree>) {
        self.reverse(seq, reverted);
        let later = self.undone.iter().rev().position(|&other| other == seq).unwrap();
        self.undone.retain(|&other| other != seq);
        self.in_force.push(seq);
        self.redoable -= usize::from(later < self.redoable);
        self.revision += 1;
    }

    fn reverse(&mut self, seq: Seq, reverted: Option<Tree>) {
        let target = self.changes[&seq].0;
        let earlier = self.earlier_trees.insert(seq, self.tree(target));
        let tree = reverted.or(earlier).unwrap();
        self.count_nodes(target, &tree);
        self.trees.insert(target, tree);
    }

    /// Whether a later planting or forgetting is in force. Nothing else may keep a change from
    /// being reversed.
    pub fn is_set_aside(&self, change: Seq) -> bool {
        let target = self.changes[&change].0;
        let later = self.in_force.iter().filter(|&&seq| seq > change).map(|seq| &self.changes[seq]);
        let mut later = later.filter(|(other, _)| *other == target);
        later.any(|(_, it)| matches!(it, Change::Plant(_) | Change::Forget))
    }

    pub fn undone(&self) -> &[Seq] {
        &self.undone
    }

    /// The changes that a player can undo. Without a player, that is all of them.
    pub fn in_force(&self, player: Option<&Name>) -> Vec<Seq> {
        let is_theirs = |seq: &Seq| player.is_none() || self.authors[seq].as_ref() == player;
        self.in_force.iter().copied().filter(is_theirs).collect()
    }

    pub fn new_node(&mut self, tree: &'static str, text: impl ToString) -> Node {
        let count = self.nodes.entry(tree).or_default();
        *count += 1;
        Node { id: *count, text: text.to_string() }
    }

    /// Where the engine chose the nodes' ids, new ids go on from the highest of them.
    fn count_nodes(&mut self, name: &'static str, tree: &Tree) {
        let count = self.nodes.entry(name).or_default();
        *count = tree.iter().map(|node| node.id).fold(*count, u32::max);
    }

    /// Records a rebalance.
    pub fn regrow(&mut self, seq: Seq, tree: &'static str, grown: Tree) {
        self.count_nodes(tree, &grown);
        self.change(seq, tree, Change::Regrow(grown));
    }

    pub fn end(&mut self, game: GameId, outcome: &'static str) {
        self.outcomes.iter_mut().rfind(|(known, _)| *known == game).unwrap().1 = outcome;
    }

    fn of(&self, target: &str) -> impl Iterator<Item = &Change> {
        let mut standing =
            Vec::from_iter(self.in_force.iter().filter(|it| self.changes[it].0 == target));
        standing.sort();
        standing.into_iter().map(|seq| &self.changes[seq].1)
    }

    /// It is empty if there is no such tree.
    pub fn tree(&self, name: &str) -> Tree {
        self.trees.get(name).cloned().unwrap_or_default()
    }

    /// The words that a language knows.
    pub fn words(&self, language: &str) -> Vec<&str> {
        self.of(language).fold(Vec::new(), |words, change| match change {
            Change::LearnText(text) => words.into_iter().chain(text.split(' ')).collect(),
            _ => Vec::new(),
        })
    }
}

impl Change {
    fn apply(&self, tree: &mut Tree) {
        let place = |id| tree.iter().position(|node: &Node| node.id == id).unwrap();
        match self.clone() {
            Self::Plant(whole) | Self::Regrow(whole) => *tree = whole,
            Self::Learn { leaf, question, thing, answer } => {
                let at = place(leaf);
                tree.insert(at + usize::from(!answer), thing);
                tree.insert(at, question);
            }
            Self::Reword(node) => {
                let at = place(node.id);
                tree[at] = node;
            }
            Self::Remove(leaf) => {
                let at = place(leaf);
                let is_parent = |&above: &usize| {
                    tree[above].is_question() && [above + 1, skip(tree, above + 1)].contains(&at)
                };
                let parent = (0..at).rfind(is_parent).unwrap();
                tree.remove(at);
                tree.remove(parent);
            }
            Self::LearnText(_) | Self::Forget => {}
        }
    }
}

impl Node {
    pub fn is_question(&self) -> bool {
        self.text.starts_with("Is")
    }
}

/// The first number in a text. The simulation rewords only by appending, so this never changes.
pub fn number(text: &str) -> usize {
    text.split([' ', '?']).find_map(|word| word.parse().ok()).unwrap()
}

/// The true answer. Parlor may also ask for a thing by name, as in "Is it 500?".
pub fn truth(secret: usize, question: &str) -> bool {
    if question.contains("above") { secret > number(question) } else { secret == number(question) }
}

/// The leaf that true answers about `secret` lead to.
pub fn leaf_for(tree: &Tree, secret: usize) -> &Node {
    let mut at = 0;
    while tree[at].is_question() {
        at = if truth(secret, &tree[at].text) { at + 1 } else { skip(tree, at + 1) };
    }
    &tree[at]
}

/// The index just after the branch that starts at `at`.
fn skip(tree: &Tree, at: usize) -> usize {
    if tree[at].is_question() { skip(tree, skip(tree, at + 1)) } else { at + 1 }
}

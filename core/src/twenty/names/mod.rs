//! Which of a tree's things a player may mean by a name that they typed.
//!
//! A name can reach a thing in three ways, from the surest to the least sure: it spells the thing,
//! the thing is also called that, or it is a near miss. `typos` measures how near.

mod known;
mod typos;

use indexmap::IndexSet;

pub(super) use self::{
    known::{KeptNames, KnownName},
    typos::{Spelling, letters, slips},
};
use super::{
    NodeId, Tree,
    tree::Node,
    wording::{is_common_noun, singulars, thing_key, without_brackets, without_determiner},
};
use crate::Text;

/// Nobody misspells a longer text and expects it to be recognised.
pub(super) const LONGEST_NEAR_MISS: usize = 60;
/// A near miss is dropped if it is this much further off than the nearest, which is about one letter.
const NEAR_MISS_MARGIN: usize = 7;

impl Tree {
    /// The leaf that `typed` spells, in any letter case, with any article, or in the plural.
    pub(super) fn leaf_spelt(&self, typed: &str) -> Option<NodeId> {
        spellings(typed).find_map(|name| self.nodes.leaves_named(&name).next())
    }

    /// The things that go by this name, the one that it spells first. "football" gives the ball,
    /// and then soccer, which is also called "football (the sport)".
    pub(super) fn things_called(&self, typed: &str) -> Vec<&Text> {
        let names = Vec::from_iter(spellings(typed));
        let is_called = |name: &str| names.iter().any(|it| it == without_brackets(name));
        let spelt = self.leaf_spelt(typed).map(|leaf| &self.nodes[leaf].text);
        let is_other = |thing: &&Text| spelt.is_none_or(|it| thing_key(it) != thing_key(thing));
        let others =
            self.ranked(|name| (is_called(&name.key) || names[0] == name.key).then_some(0));
        spelt.into_iter().chain(others.into_iter().map(|it| it.1).filter(is_other)).collect()
    }

    /// The things that `typed` could be a misspelling of, likeliest first. "My hamster" is a near
    /// miss too, since the player may or may not mean any hamster.
    pub(super) fn near_misses(&self, typed: &str) -> Vec<&Text> {
        let key = thing_key(typed);
        let name = without_determiner(&key);
        let letters = name.chars().filter(|it| it.is_alphabetic()).count();
        if !(3..=LONGEST_NEAR_MISS).contains(&letters) {
            return Vec::new();
        }
        if is_common_noun(name) {
            return self.things_called(name);
        }
        let spelling = Spelling::of(name);
        let found = self.ranked(|known| spelling.distance_to(&known.spelling));
        let limit = found.first().map_or(0, |(nearest, _)| nearest + NEAR_MISS_MARGIN);
        found.into_iter().filter(|(distance, _)| *distance < limit).map(|it| it.1).collect()
    }

    /// The leaves, in preorder.
    pub(super) fn leaves(&self) -> impl Iterator<Item = &Node> {
        let nodes = self.nodes.walk(self.nodes.root()).map(|(id, _)| &self.nodes[id]);
        nodes.filter(|node| !node.is_question())
    }

    /// The things with a name that `rank` accepts, each with its rank, lowest first. Their own
    /// names win ties with other names.
    pub(super) fn ranked(
        &self,
        rank: impl Fn(&KnownName) -> Option<usize>,
    ) -> IndexSet<(usize, &Text)> {
        let has_other_names = self.is_from_deck();
        let mut found = Vec::from_iter(self.leaves().filter_map(|leaf| {
            let (own, others) = leaf.names.of(&leaf.text);
            let others = if has_other_names { others } else { &[] };
            let others = others.iter().filter_map(|name| Some((rank(name)?, true)));
            let best = others.chain(rank(own).map(|rank| (rank, false))).min()?;
            Some((best, own.key.len(), &leaf.text))
        }));
        found.sort();
        found.into_iter().map(|((rank, _), _, thing)| (rank, thing)).collect()
    }
}

/// The key of what was typed, and then of what it may be the plural of.
fn spellings(typed: &str) -> impl Iterator<Item = String> {
    let key = thing_key(typed);
    let singulars = singulars(&key);
    [key].into_iter().chain(singulars)
}

//! The names of a tree's things, and which of them a player means by what they typed.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::twenty::tree::{NodeId, Tree, lookup, typos::slips};
use crate::{
    Command, Handle, Name, Result, Text,
    twenty::{
        deck::other_names,
        wording::{is_common_noun, singulars, thing_key},
    },
};

const SUGGESTIONS: usize = 6;
/// Nobody misspells a longer text and expects it to be recognised.
const LONGEST_NEAR_MISS: usize = 60;

impl Tree {
    /// The leaf that `typed` spells, in any letter case, with any article, or in the plural.
    pub(in crate::twenty) fn leaf_spelt(&self, typed: &str) -> Option<NodeId> {
        spellings(typed).find_map(|name| self.nodes.leaves_named(&name).next())
    }

    /// The leaf of which `typed` is another name.
    pub(in crate::twenty) fn leaf_also_called(&self, typed: &str) -> Option<NodeId> {
        let usual = spellings(typed).filter_map(|name| other_names::usual_name(&name));
        usual.filter(|_| self.is_from_deck()).find_map(|name| self.nodes.leaves_named(name).next())
    }

    /// The things that `typed` could be a misspelling of, likeliest first.
    pub(in crate::twenty) fn near_misses(&self, typed: &str) -> Vec<&Text> {
        let typed = thing_key(typed);
        let letters = typed.chars().filter(|it| it.is_alphabetic()).count();
        if !(3..=LONGEST_NEAR_MISS).contains(&letters) || is_common_noun(&typed) {
            return Vec::new();
        }
        self.ranked(|name| slips(&typed, name))
    }

    fn leaves(&self) -> impl Iterator<Item = &Text> {
        let nodes = self.nodes.walk(self.nodes.root()).map(|(id, _)| &self.nodes[id]);
        nodes.filter(|node| !node.is_question()).map(|leaf| &leaf.text)
    }

    /// The things with a name that `rank` accepts, lowest rank first. Their own names win ties.
    fn ranked(&self, rank: impl Fn(&str) -> Option<usize>) -> Vec<&Text> {
        let has_other_names = self.is_from_deck();
        let mut found = Vec::from_iter(self.leaves().filter_map(|thing| {
            let key = thing_key(thing);
            let others = if has_other_names { other_names::of(&key) } else { &[] };
            let others = others.iter().filter_map(|name| Some((rank(&thing_key(name))?, true)));
            let best = others.chain(rank(&key).map(|rank| (rank, false))).min()?;
            Some((best, key.len(), thing))
        }));
        found.sort();
        found.dedup();
        found.into_iter().map(|(.., thing)| thing).collect()
    }
}

/// The key of what was typed, and then of what it may be the plural of.
fn spellings(typed: &str) -> impl Iterator<Item = String> {
    let key = thing_key(typed);
    let singulars = singulars(&key);
    [key].into_iter().chain(singulars)
}

/// Asks for a tree's things, each once, in the order of its leaves.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Things {
    /// The tree.
    pub tree: Name,
}

/// A thing and its names.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct ThingNames {
    /// What the tree calls it.
    pub thing: Text,
    /// Its other names.
    pub also: Vec<&'static str>,
}

impl Command for Things {
    type Reply = Vec<ThingNames>;

    fn run(self, engine: &Handle) -> Result<Vec<ThingNames>> {
        let tree = lookup::fetch(engine, &self.tree)?;
        let mut things = IndexMap::new();
        for thing in tree.leaves() {
            things.entry(thing_key(thing)).or_insert(thing);
        }
        // Someone may have taught one of the other names as a thing of its own.
        let is_free = |name: &&str| tree.is_from_deck() && !things.contains_key(&thing_key(name));
        let named = things.iter().map(|(key, &thing)| ThingNames {
            thing: thing.clone(),
            also: other_names::of(key).iter().copied().filter(is_free).collect(),
        });
        Ok(named.collect())
    }
}

/// Asks for a few known things that a player may be starting to type, likeliest first.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Suggest {
    /// The tree.
    pub tree: Name,
    /// What has been typed so far.
    pub text: String,
}

impl Command for Suggest {
    type Reply = Vec<Text>;

    fn run(self, engine: &Handle) -> Result<Vec<Text>> {
        let tree = lookup::fetch(engine, &self.tree)?;
        let typed = thing_key(&self.text);
        if typed.is_empty() || typed.len() > LONGEST_NEAR_MISS {
            return Ok(Vec::new());
        }
        let later_word = format!(" {typed}");
        let rank = |name: &str| match name {
            _ if name == typed => Some(0),
            _ if name.starts_with(&typed) => Some(1),
            _ if name.contains(&later_word) => Some(2),
            _ => slips(&typed, name).map(|slips| 2 + slips),
        };
        Ok(tree.ranked(rank).into_iter().take(SUGGESTIONS).cloned().collect())
    }
}

#[cfg(test)]
mod tests {
    use super::slips;

    #[test]
    fn longer_words_may_have_more_slips_but_no_other_digits() {
        let pairs = [
            ("elefant", "elephant"),
            ("giraff", "giraffe"),
            ("bat", "cat"),
            ("xbox 360", "xbox 361"),
        ];
        assert_eq!(pairs.map(|(typed, name)| slips(typed, name)), [Some(2), Some(1), None, None]);
    }
}

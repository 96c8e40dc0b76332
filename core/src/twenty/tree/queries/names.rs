//! The names of a tree's things, in full or as a player starts to type one.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Command, Handle, Name, Result, Text,
    twenty::{
        deck::other_names,
        names::{KnownName, LONGEST_NEAR_MISS, Spelling},
        tree::lookup,
        wording::thing_key,
    },
};

const SUGGESTIONS: usize = 6;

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
        for thing in tree.leaves().map(|leaf| &leaf.text) {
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
        let spelling = Spelling::of(&typed);
        let rank = |known: &KnownName| match &known.key {
            key if *key == typed => Some(0),
            key if key.starts_with(&typed) => Some(1),
            key if key.contains(&later_word) => Some(2),
            _ => spelling.distance_to(&known.spelling).map(|distance| 3 + distance),
        };
        Ok(tree
            .ranked(rank)
            .into_iter()
            .take(SUGGESTIONS)
            .map(|(_, thing)| thing.clone())
            .collect())
    }
}

//! The host's lists: who is in the class, and what has lately been done to the trees.

use std::collections::{BTreeMap, HashMap, hash_map::Entry};

use parlor_store::Seq;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Presence, Room, chronicle::Chronicle};
use crate::{
    Command, GameId, Handle, Name, Result, Stream, Text, fold_case,
    twenty::{HistoryEntry, NodeId, Tree},
};

const CHANGES_IN_A_PAGE: usize = 20;

/// Asks for everyone who has a seat or has finished a round, in the order of their names.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
pub struct People;

/// A guest, or someone who played in the same log without a seat.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Person {
    /// Their name.
    pub player: Name,
    /// Whether they are in the room, if they have a seat.
    pub presence: Option<Presence>,
    /// Whether the next to join under their name gets their seat.
    pub is_readmitted: bool,
    /// The things that they taught, without those that are undone.
    pub lessons: u32,
    /// The rounds that they finished.
    pub rounds: u32,
    /// The trees that they planted as a guest.
    pub trees: Vec<Name>,
}

impl Command for People {
    type Reply = Vec<Person>;

    fn run(self, engine: &Handle) -> Result<Vec<Person>> {
        let stranger = |player: &Name| Person {
            player: player.clone(),
            presence: None,
            is_readmitted: false,
            lessons: 0,
            rounds: 0,
            trees: Vec::new(),
        };
        let mut people = Chronicle::read(engine, |chronicle| {
            Ok(BTreeMap::from_iter(chronicle.tallies.iter().map(|(key, it)| {
                let person =
                    Person { lessons: it.lessons, rounds: it.rounds, ..stranger(&it.player) };
                (key.clone(), person)
            })))
        })?;
        for seat in Room::read(engine)?.seats() {
            let key = fold_case(&seat.name);
            let is_unused = seat.games.is_empty() && seat.trees.is_empty();
            if seat.presence == Presence::Left && is_unused && !people.contains_key(&key) {
                continue;
            }
            let person = people.entry(key).or_insert_with(|| stranger(&seat.name));
            person.player = seat.name.clone();
            person.presence = Some(seat.presence);
            person.is_readmitted = seat.is_readmitted;
            person.trees.extend(seat.trees.iter().cloned());
        }
        Ok(people.into_values().collect())
    }
}

/// Asks for a page of the changes to all trees, newest first.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct RecentChanges {
    /// Only those before this event.
    pub before: Option<Seq>,
    /// Spell out what was taken away too. Without this, the list is fit to be projected.
    pub audit: bool,
}

/// Some changes, newest first.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct ChangePage {
    /// The changes.
    pub items: Vec<ListedChange>,
    /// The `before` of the next page, if there is one.
    pub older: Option<Seq>,
}

/// A change to a tree.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct ListedChange {
    /// Its event.
    pub seq: Seq,
    /// When it was made, in Unix milliseconds.
    pub time: i64,
    /// The tree.
    pub tree: Name,
    /// As in [`HistoryEntry::change`].
    pub change: &'static str,
    /// The change in words.
    pub summary: String,
    /// Who made it, if they said.
    pub player: Option<Name>,
    /// Whether it has since been undone.
    pub undone: bool,
    /// The round that taught it.
    pub game: Option<GameId>,
    /// For a lesson, its thing in its present words, if that is in the tree.
    pub thing: Option<(NodeId, Text)>,
    /// For a lesson, its question likewise.
    pub question: Option<(NodeId, Text)>,
}

impl Command for RecentChanges {
    type Reply = ChangePage;

    fn run(self, engine: &Handle) -> Result<ChangePage> {
        let room = Room::read(engine)?;
        let hidden_names = Vec::from_iter(room.hidden_names());
        let mut trees = HashMap::new();
        Chronicle::read(engine, |Chronicle { changes, .. }| {
            let end = changes.partition_point(|(_, it)| self.before.is_none_or(|seq| it.seq < seq));
            let mut page = ChangePage::default();
            for (name, entry) in changes[..end].iter().rev().filter(|(_, it)| it.target.is_none()) {
                if page.items.len() == CHANGES_IN_A_PAGE {
                    page.older = page.items.last().map(|it| it.seq);
                    break;
                }
                let tree = match trees.entry(name.clone()) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(unread) => {
                        let stream = Stream::Tree(name.clone());
                        unread.insert(engine.read(move |view| view.state::<Tree>(&stream))?)
                    }
                };
                let mut change = ListedChange::of(name, tree, entry);
                if !self.audit {
                    if !room.shows(name) || !tree.is_planted() {
                        continue;
                    }
                    change.summary = discreet_summary(&change).into();
                    change.player.take_if(|player| hidden_names.contains(&&*player));
                }
                page.items.push(change);
            }
            Ok(page)
        })
    }
}

impl ListedChange {
    fn of(name: &Name, tree: &Tree, entry: &HistoryEntry) -> Self {
        let question = entry.node.filter(|_| entry.change == "learned" && !entry.undone);
        // A lesson's thing has the id after its question's.
        let thing = question.map(|NodeId(question)| NodeId(question + 1));
        let present = |node: NodeId| Some((node, tree.present_text(node)?.clone()));
        Self {
            seq: entry.seq,
            time: entry.time,
            tree: name.clone(),
            change: entry.change,
            summary: entry.summary.clone(),
            player: entry.player.clone(),
            undone: entry.undone,
            game: entry.game,
            thing: thing.and_then(present),
            question: question.and_then(present),
        }
    }
}

/// Says what kind of change it was, and quotes nothing.
fn discreet_summary(change: &ListedChange) -> &'static str {
    match change.change {
        "learned" if change.thing.is_some() => "a lesson",
        "learned" => "a lesson that was taken away",
        "created" | "imported" => "planted a tree",
        "reworded" => "reworded a text",
        "removed" => "removed a thing",
        "described" => "changed the opening",
        "rebalanced" => "rebalanced the tree",
        "upgraded" => "brought in the new deck",
        "merged" => "merged in another tree",
        "retracted" => "took back one player’s work",
        other => other,
    }
}

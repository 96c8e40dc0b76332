//! The shelf, which lists the trees with their owners, and who has tried to beat each of them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Room,
    chronicle::{Chronicle, FinishedRound},
};
use crate::{
    Command, Handle, Name, Result, Text,
    twenty::{self, TreeSummary, Winner},
};

const CHALLENGES_LISTED: usize = 200;

/// Asks for the trees that guests may play, by name.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Shelf {
    /// List those that are hidden from guests too. Only the host may ask this.
    pub all: bool,
}

/// A tree on the shelf.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct ShelvedTree {
    /// Its name and size.
    #[serde(flatten)]
    pub summary: TreeSummary,
    /// The guest who planted it, unless it is the host's.
    pub owner: Option<Name>,
    /// Whether a round that it loses ends with a lesson.
    pub learns: bool,
    /// Whether the host has put it away.
    pub put_away: bool,
    /// The rounds that were finished on it.
    pub rounds: usize,
    /// How many of those it won.
    pub won: usize,
}

impl Command for Shelf {
    type Reply = Vec<ShelvedTree>;

    fn run(self, engine: &Handle) -> Result<Vec<ShelvedTree>> {
        let mut trees = engine.call(twenty::List)?.items;
        let room = Room::read(engine)?;
        trees.retain(|it| self.all || room.shows(&it.tree));
        Chronicle::read(engine, |chronicle| {
            let shelved = |summary: TreeSummary| {
                let rounds = chronicle.rounds.get(&summary.tree);
                ShelvedTree {
                    owner: room.owner(&summary.tree).map(|seat| seat.name.clone()),
                    learns: room.takes_lessons(&summary.tree),
                    put_away: room.is_put_away(&summary.tree),
                    rounds: rounds.map_or(0, |it| it.finished.len()),
                    won: rounds.map_or(0, |it| it.won),
                    summary,
                }
            };
            Ok(trees.into_iter().map(shelved).collect())
        })
    }
}

/// Asks who has finished a round on a tree, and what stumped it. It lists the newest 200, newest
/// first, without the rounds of players whose work was taken back or who were sent away.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Challenges {
    /// The tree.
    pub tree: Name,
}

/// A finished round.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Challenge {
    /// When it ended, in Unix milliseconds.
    pub time: i64,
    /// Who played, if they said.
    pub player: Option<Name>,
    /// Who won.
    pub winner: Winner,
    /// What they were thinking of, if parlor found out.
    pub thing: Option<Text>,
}

impl Command for Challenges {
    type Reply = Vec<Challenge>;

    fn run(self, engine: &Handle) -> Result<Vec<Challenge>> {
        let room = Room::read(engine)?;
        let hidden_names = Vec::from_iter(room.hidden_names());
        let name = self.tree.clone();
        let tree = engine.read(move |view| twenty::tree_if_known(view, &name))?.unwrap_or_default();
        let stands = |round: &&FinishedRound| {
            round.player.as_ref().is_none_or(|player| {
                !hidden_names.contains(&player) && !tree.has_retracted(player, round.seq)
            })
        };
        let challenge = |it: &FinishedRound| Challenge {
            time: it.time,
            player: it.player.clone(),
            winner: it.winner,
            thing: it.thing.clone(),
        };
        Chronicle::read(engine, |chronicle| {
            let rounds = chronicle.rounds.get(&self.tree).into_iter().flat_map(|it| &it.finished);
            Ok(rounds.rev().filter(stands).take(CHALLENGES_LISTED).map(challenge).collect())
        })
    }
}

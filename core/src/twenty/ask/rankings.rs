//! The rankings of Twenty Questions, and how a race for one secret stands.
//!
//! Neither shows a secret, because someone else may still be after it.

use std::{cmp::Reverse, collections::HashSet};

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{AskEvent, Asking, Secret};
use crate::{
    Command, GameId, GameKind, Handle, Name, Result, Text,
    engine::GameEnds,
    fold_case,
    twenty::{RoundEvent, Winner, wording::thing_key},
};

/// One game that was played in this log, as its first and last events tell it.
#[derive(Clone)]
pub(super) struct Attempt {
    pub game: GameId,
    player: Option<Name>,
    pub tree: Name,
    pub thing: Text,
    pub secret: Secret,
    /// The winner and the turns, once it is over.
    ending: Option<(Winner, u32)>,
}

impl Attempt {
    /// All of them, oldest first.
    pub fn all(engine: &Handle) -> Result<Vec<Self>> {
        let attempt = |game: GameEnds<AskEvent>| {
            let AskEvent::Started { opening, tree, thing, secret } = game.first else {
                return None;
            };
            let ending = match game.last {
                Some(AskEvent::Ended { winner, turns, .. }) => Some((winner, turns)),
                _ => None,
            };
            let player = opening.player;
            (!opening.imported).then_some(Self {
                game: game.id,
                player,
                tree,
                thing,
                secret,
                ending,
            })
        };
        let games = GameEnds::of_all(engine, GameKind::Ask)?.items;
        Ok(games.into_iter().filter_map(attempt).collect())
    }

    /// The game that holds the secret which was last set for the room.
    pub fn newest_race(attempts: &[Self]) -> Option<&Self> {
        attempts.iter().rfind(|attempt| attempt.secret == Secret::Set)
    }

    pub fn is_open(&self) -> bool {
        self.ending.is_none()
    }

    pub fn is_by(&self, player: Option<&Name>) -> bool {
        player_key(self.player.as_ref()) == player_key(player)
    }
}

fn player_key(player: Option<&Name>) -> Option<String> {
    player.map(|name| fold_case(name))
}

/// Asks for the rankings.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Rank {
    /// How many places to give in each, if not all.
    pub top: Option<usize>,
}

/// The rankings of both ways of playing.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Rankings {
    /// The secrets that were found in the fewest turns, for each tree in turn.
    pub fewest_turns: Vec<FewestTurns>,
    /// The players with the most things that parlor failed to guess.
    pub stumpers: Vec<Stumper>,
}

/// A secret that was found at the player's first try. Seeded games are not ranked, since anyone can
/// look up a seed's secret beforehand.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct FewestTurns {
    /// Its place among the games of its tree, from 1.
    pub rank: usize,
    /// The tree.
    pub tree: Name,
    /// The game.
    pub game: GameId,
    /// Who played it, if they said.
    pub player: Option<Name>,
    /// The turns that it took.
    pub turns: u32,
}

/// A player who has beaten parlor.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Stumper {
    /// Their place, from 1.
    pub rank: usize,
    /// Who they are, if they said.
    pub player: Option<Name>,
    /// With how many different things, of those that they named afterwards.
    pub things: usize,
}

impl Command for Rank {
    type Reply = Rankings;

    fn run(self, engine: &Handle) -> Result<Rankings> {
        let top = self.top.unwrap_or(usize::MAX);
        Ok(Rankings { fewest_turns: fewest_turns(engine, top)?, stumpers: stumpers(engine, top)? })
    }
}

fn fewest_turns(engine: &Handle, top: usize) -> Result<Vec<FewestTurns>> {
    let mut tried = HashSet::new();
    let mut found = Vec::new();
    for Attempt { game, player, tree, thing, secret, ending } in Attempt::all(engine)? {
        let is_first = tried.insert((player_key(player.as_ref()), tree.clone(), thing));
        let is_fair = is_first && !matches!(secret, Secret::Seeded(_) | Secret::Set);
        if let Some((Winner::Player, turns)) = ending.filter(|_| is_fair) {
            found.push(FewestTurns { rank: 0, tree, game, player, turns });
        }
    }
    found.sort_by_key(|it| (it.tree.clone(), it.turns));
    let places = found.chunk_by(|a, b| a.tree == b.tree).flat_map(|games| (1..=top).zip(games));
    Ok(places.map(|(rank, game)| FewestTurns { rank, ..game.clone() }).collect())
}

fn stumpers(engine: &Handle, top: usize) -> Result<Vec<Stumper>> {
    let mut players = IndexMap::<_, (_, HashSet<_>)>::new();
    for round in GameEnds::<RoundEvent>::of_all(engine, GameKind::Twenty)?.items {
        if let RoundEvent::Started { opening, .. } = round.first
            && let Some(RoundEvent::Ended { winner: Winner::Player, thing: Some(thing), .. }) =
                round.last
            && !opening.imported
        {
            let player = players.entry(player_key(opening.player.as_ref()));
            player.or_insert((opening.player, HashSet::new())).1.insert(thing_key(&thing));
        }
    }
    let mut players = Vec::from_iter(players.into_values());
    players.sort_by_key(|(_, things)| Reverse(things.len()));
    let places = (1..=top).zip(players);
    Ok(places.map(|(rank, (player, it))| Stumper { rank, player, things: it.len() }).collect())
}

/// Asks how the newest race stands, if there has been one.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Standings {}

/// A race for one secret.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Race {
    /// The game that holds the secret.
    pub game: GameId,
    /// Whether players can still join.
    pub is_open: bool,
    /// Each player's first try: those who found the secret, in fewest turns first, and then the rest.
    pub runners: Vec<Runner>,
}

/// One player in a race.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Runner {
    /// Who they are, if they said.
    pub player: Option<Name>,
    /// The turns that they have used.
    pub turns: usize,
    /// Who won their game, once it is over.
    pub winner: Option<Winner>,
}

impl Command for Standings {
    type Reply = Option<Race>;

    fn run(self, engine: &Handle) -> Result<Option<Race>> {
        let attempts = Attempt::all(engine)?;
        let Some(race) = Attempt::newest_race(&attempts) else { return Ok(None) };
        let mut seen = HashSet::new();
        let mut runners = Vec::new();
        for attempt in attempts.iter().filter(|it| it.secret == Secret::Race(race.game)) {
            if seen.insert(player_key(attempt.player.as_ref())) {
                let turns = Asking::load(engine, attempt.game)?.turns.len();
                let winner = attempt.ending.map(|(winner, _)| winner);
                runners.push(Runner { player: attempt.player.clone(), turns, winner });
            }
        }
        runners.sort_by_key(|runner| match runner.winner {
            Some(Winner::Player) => (0, runner.turns),
            None => (1, 0),
            Some(Winner::Parlor) => (2, 0),
        });
        Ok(Some(Race { game: race.game, is_open: race.is_open(), runners }))
    }
}

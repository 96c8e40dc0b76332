//! Queries about recorded games: a whole game, its board at one tick, and the high scores.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Board, Control, Pace, Recording, Size, SnakeEvent, Summary};
use crate::{
    Command, Error, GameId, GameKind, Handle, Listing, Name, Result, engine::GameEnds, room::Room,
};

/// A guest's game is ranked as live only if it took this share of the time that its ticks should.
/// The rest allows for a first move that came at once, and for a clock that runs a little fast.
const LEAST_LIVE_PACE: f64 = 0.75;

/// Loads a game, finished or not.
#[derive(Debug, Clone)]
pub struct Load {
    /// The game.
    pub game: GameId,
}

impl Command for Load {
    type Reply = Recording;

    fn run(self, engine: &Handle) -> Result<Recording> {
        Recording::load(engine, self.game)
    }
}

/// Asks for a game's board at one tick.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Seek {
    /// The game.
    pub game: GameId,
    /// The tick, from 0.
    pub tick: u64,
}

impl Command for Seek {
    type Reply = Board;

    fn run(self, engine: &Handle) -> Result<Board> {
        let Self { game, tick } = self;
        let recording = Recording::load(engine, game)?;
        let last = recording.summary().ticks;
        if tick > last {
            return Err(Error::NotFound(format!("{game} has no tick {tick}; its last is {last}")));
        }
        Ok(recording.board_at(tick))
    }
}

/// The conditions that games must share in order to be ranked against one another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
pub struct League {
    /// Whether they were played in other logs.
    pub imported: bool,
    /// Who steered.
    pub control: Control,
    /// The board.
    pub size: Size,
    /// Whether its edges are joined.
    pub wrap: bool,
    /// The length of a tick, in live play. Speed makes no difference to a script or the autopilot.
    pub tick_ms: Option<Pace>,
}

impl fmt::Display for League {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let imported = if self.imported { "imported, " } else { "" };
        let wrap = if self.wrap { " wrapping" } else { "" };
        write!(f, "{imported}{}, {}{wrap}", self.control, self.size)?;
        match self.tick_ms {
            Some(pace) if pace != Pace::CLASSIC => write!(f, ", speed {pace}"),
            _ => Ok(()),
        }
    }
}

/// A finished game's place in its league.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Score {
    /// Its rank, from 1. More apples rank higher. Ties go to fewer ticks, and then to the earlier game.
    pub rank: usize,
    /// The game to replay.
    pub game: GameId,
    /// Its result.
    #[serde(flatten)]
    pub summary: Summary,
    /// Who played, if they said.
    pub player: Option<Name>,
    /// When it started, in Unix milliseconds.
    pub time: i64,
    /// The league that it is ranked in.
    #[serde(flatten)]
    pub league: League,
}

/// Asks for the best games of each league, league by league.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Scores {
    /// How many games to list per league. Without it, all are listed.
    pub top: Option<usize>,
}

impl Command for Scores {
    type Reply = Listing<Score>;

    fn run(self, engine: &Handle) -> Result<Listing<Score>> {
        let Listing { items: games, damage } = GameEnds::of_all(engine, GameKind::Snake, None)?;
        let mut leagues = BTreeMap::<League, Vec<Score>>::new();
        // Damage to the room must not hide the scores.
        let room = Room::read(engine).unwrap_or_default();
        for score in games.into_iter().filter_map(|game| unranked_score(game, &room)) {
            let league = leagues.entry(score.league).or_default();
            if !(score.league.imported && league.iter().any(|other| is_copy(engine, &score, other)))
            {
                league.push(score);
            }
        }
        let ranked = leagues.into_values().flat_map(|mut scores| {
            scores.sort_by_key(|score| (Reverse(score.summary.score), score.summary.ticks));
            let ranks = 1..=self.top.unwrap_or(usize::MAX);
            ranks.zip(scores).map(|(rank, score)| Score { rank, ..score })
        });
        Ok(Listing { items: ranked.collect(), damage })
    }
}

/// As [`Scores`], with only each player's best game in each league, so that no player is crowded out.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
pub struct BestScores;

impl Command for BestScores {
    type Reply = Listing<Score>;

    fn run(self, engine: &Handle) -> Result<Listing<Score>> {
        let mut scores = Scores::default().run(engine)?;
        let mut listed = BTreeSet::new();
        scores.items.retain(|score| listed.insert((score.league, score.player.clone())));
        Ok(scores)
    }
}

/// Whether two imported games are the same game. Release 0.1.0 let a file be imported twice, so its
/// logs may hold such copies, and only one of them should be ranked.
fn is_copy(engine: &Handle, one: &Score, other: &Score) -> bool {
    let play = |score: &Score| Recording::load(engine, score.game).ok().map(Recording::into_play);
    (one.time, one.summary, &one.player) == (other.time, other.summary, &other.player)
        && play(one) == play(other)
}

fn unranked_score(game: GameEnds<SnakeEvent>, room: &Room) -> Option<Score> {
    let SnakeEvent::Started { opening, setup, control, .. } = game.first else { return None };
    let SnakeEvent::Ended { summary, .. } = game.last? else { return None };
    let due_seconds = setup.tick_ms.tick().as_secs_f64() * summary.ticks as f64;
    let seconds = (game.last_time_ms - game.time_ms) as f64 / 1000.0;
    let is_hurried = room.starter(game.id).is_some() && seconds < due_seconds * LEAST_LIVE_PACE;
    let control = if control == Control::Live && is_hurried { Control::Scripted } else { control };
    let tick_ms = (control == Control::Live).then_some(setup.tick_ms);
    let imported = opening.imported;
    let size = setup.size;
    let wrap = setup.wrap;
    let league = League { imported, control, size, wrap, tick_ms };
    Some(Score {
        rank: 0,
        game: game.id,
        summary,
        player: opening.player,
        time: game.time_ms,
        league,
    })
}

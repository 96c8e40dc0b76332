//! The high scores. Finished games are sorted into leagues by their settings, and ranked in each.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Control, Pace, Recording, Setup, Size, SnakeEvent, Summary};
use crate::{
    Command, GameId, GameKind, Handle, Listing, Name, Result, engine::GameEnds, room::Room,
};

/// A guest's game is ranked as live only if it took this share of the time that its ticks should.
/// The rest allows for a first move that came at once, and for a clock that runs a little fast.
const LEAST_LIVE_PACE: f64 = 0.75;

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

impl League {
    /// The league of a game that was played in this log.
    fn of(setup: Setup, control: Control) -> Self {
        let tick_ms = (control == Control::Live).then_some(setup.tick_ms);
        Self { imported: false, control, size: setup.size, wrap: setup.wrap, tick_ms }
    }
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
        let Listing { items: games, damage } = GameEnds::of_all(engine, GameKind::Snake)?;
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

/// Asks for a stretch of the list that [`Scores`] gives.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ReadScores {
    /// How many games to list per league. Without it, all are listed.
    pub top: Option<usize>,
    /// How many scores to pass over, from the start of the list.
    pub skip: usize,
    /// The most scores to give.
    pub limit: Option<usize>,
}

/// A stretch of a list of scores.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct ScorePage {
    /// The scores in this stretch.
    #[serde(flatten)]
    pub listing: Listing<Score>,
    /// How many the whole list has.
    pub total: usize,
}

impl ScorePage {
    fn of(whole: Listing<Score>, skip: usize, limit: Option<usize>) -> Self {
        let total = whole.items.len();
        let items = whole.items.into_iter().skip(skip).take(limit.unwrap_or(total)).collect();
        Self { listing: Listing { items, damage: whole.damage }, total }
    }
}

impl Command for ReadScores {
    type Reply = ScorePage;

    fn run(self, engine: &Handle) -> Result<ScorePage> {
        Ok(ScorePage::of(Scores { top: self.top }.run(engine)?, self.skip, self.limit))
    }
}

/// Asks for the players of one live league, each ranked by their best game.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct BestScores {
    /// The league's settings. The seed makes no difference.
    pub setup: Setup,
    /// How many players to pass over, from the best down.
    pub skip: usize,
    /// The most players to give.
    pub limit: Option<usize>,
}

/// The reply to [`BestScores`]. Its ranks count players, and not games.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Leaderboard {
    /// The players that were asked for.
    #[serde(flatten)]
    pub page: ScorePage,
    /// The best game of the player who asked, whether or not it is on this page.
    pub own: Option<Score>,
}

impl Command for BestScores {
    type Reply = Leaderboard;

    fn run(self, engine: &Handle) -> Result<Leaderboard> {
        let league = League::of(self.setup, Control::Live);
        let mut scores = Scores::default().run(engine)?;
        let mut players = BTreeSet::new();
        scores.items.retain(|score| score.league == league && players.insert(score.player.clone()));
        scores.items.iter_mut().zip(1..).for_each(|(score, rank)| score.rank = rank);
        let own =
            scores.items.iter().find(|score| score.player.as_ref() == engine.player()).cloned();
        Ok(Leaderboard { page: ScorePage::of(scores, self.skip, self.limit), own })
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
    let league = League { imported: opening.imported, ..League::of(setup, control) };
    Some(Score {
        rank: 0,
        game: game.id,
        summary,
        player: opening.player,
        time: game.time_ms,
        league,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Clock,
        snake::{Direction, Play},
    };

    /// Plays a live game with no apples, so that fewer ticks rank higher.
    fn play(engine: &Handle, player: &str, ticks: usize, wrap: bool) -> Result<Handle> {
        let engine = engine.as_player(Some(player.parse()?));
        let setup = Setup { seed: 1, wrap, ..Setup::default() };
        engine.call(Play {
            setup,
            control: Control::Live,
            moves: vec![Direction::Right; ticks],
        })?;
        Ok(engine)
    }

    fn places(scores: &[Score]) -> Vec<(usize, u64)> {
        scores.iter().map(|score| (score.rank, score.summary.ticks)).collect()
    }

    #[test]
    fn a_player_is_told_their_own_rank_on_any_page() -> Result<()> {
        let engine = Handle::in_memory(Clock::System)?;
        for (player, ticks) in [("Ann", 1), ("Ann", 2), ("Bob", 3), ("Cy", 5)] {
            play(&engine, player, ticks, false)?;
        }
        play(&engine, "Di", 0, true)?;
        let cy = play(&engine, "Cy", 4, false)?;

        let second = BestScores { skip: 1, limit: Some(1), ..BestScores::default() };
        let Leaderboard { page, own } = cy.call(second)?;
        assert_eq!(places(&page.listing.items), [(2, 3)]);
        assert_eq!(page.total, 3);
        assert_eq!(places(own.as_slice()), [(3, 4)]);
        Ok(())
    }

    #[test]
    fn a_page_of_scores_says_how_many_there_are() -> Result<()> {
        let engine = Handle::in_memory(Clock::System)?;
        for ticks in 1..=5 {
            play(&engine, "Ann", ticks, false)?;
        }
        let page = engine.call(ReadScores { top: None, skip: 2, limit: Some(2) })?;
        assert_eq!(places(&page.listing.items), [(3, 3), (4, 4)]);
        assert_eq!(page.total, 5);
        Ok(())
    }
}

//! Bounds on the games that a guest plays and reads.
//!
//! A snake on a wrapping board can go round for ever, and reading a game takes memory for each event.

use std::time::Duration;

use parlor_store::Query;

use super::{Fault, Visit};
use crate::{
    Error, GameId, Handle, Result,
    history::{Entry, Transcript},
    snake::{
        Advance, BestScores, Leaderboard, Outlook, Pace, Position, ReadScores, ScorePage, Steer,
    },
    twenty::{
        Explain, Explained,
        ask::{Hide, Progress},
    },
};

/// More than three hours at the fastest speed that the pages offer.
const MAX_TICKS: u64 = 250_000;
const MAX_TRANSCRIPT_EVENTS: u64 = 20_000;
const MAX_SCORES: usize = 500;

pub(crate) fn steer(steer: Steer, visit: &Visit) -> Result<Position, Fault> {
    // A few moves at a time would take hours to pass the bound, so live play is spared the look.
    const LIVE_BATCH: usize = 16;
    if steer.moves.len() > LIVE_BATCH && length(visit.present(), steer.game)? > MAX_TICKS {
        return Err(too_many_ticks());
    }
    visit.call(steer)
}

/// The bound on ticks grows with the game's age, so that no game that keeps time ever meets it.
pub(crate) fn advance(advance: Advance, visit: &Visit) -> Result<Outlook, Fault> {
    let excess = u64::from(advance.tick).saturating_sub(MAX_TICKS) as u32;
    if excess > 0 && age(visit.present(), advance.game)? < Pace::FASTEST.tick() * excess {
        return Err(too_many_ticks());
    }
    visit.call(advance)
}

pub(crate) fn scores(scores: ReadScores, visit: &Visit) -> Result<ScorePage, Fault> {
    visit.call(ReadScores { limit: bounded(scores.limit), ..scores })
}

pub(crate) fn best_scores(scores: BestScores, visit: &Visit) -> Result<Leaderboard, Fault> {
    visit.call(BestScores { limit: bounded(scores.limit), ..scores })
}

fn bounded(limit: Option<usize>) -> Option<usize> {
    Some(limit.map_or(MAX_SCORES, |limit| limit.min(MAX_SCORES)))
}

fn too_many_ticks() -> Fault {
    Fault::forbidden(format!("a guest’s game has at most {MAX_TICKS} ticks"))
}

/// A guest has one game at a time for any one secret, whatever its seed.
pub(crate) fn hide(hide: Hide, visit: &Visit) -> Result<Progress, Fault> {
    let tree = Some(visit.tree_or_offered(hide.tree.clone())?);
    // The visit's own view of the room may lack a game that the guest started a moment ago.
    let is_theirs = |game| visit.guest.belongings().is_ok_and(|it| it.games.contains(&game));
    Ok(Hide { tree, ..hide }.start_or_resume(&visit.engine, is_theirs)?)
}

pub(crate) fn transcript(transcript: Transcript, visit: &Visit) -> Result<Vec<Entry>, Fault> {
    ensure_short(visit.present(), transcript.game)?;
    visit.call(transcript)
}

pub(crate) fn explain(explain: Explain, visit: &Visit) -> Result<Explained, Fault> {
    ensure_short(visit.present(), explain.game)?;
    visit.call(explain)
}

/// Refuses a game whose events are too many to be sent in one reply.
pub fn ensure_short(engine: &Handle, game: GameId) -> Result<()> {
    if length(engine, game)? > MAX_TRANSCRIPT_EVENTS {
        let rule = format!("{game} has more than {MAX_TRANSCRIPT_EVENTS} events; watch it instead");
        return Err(Error::Refused(rule));
    }
    Ok(())
}

fn length(engine: &Handle, game: GameId) -> Result<u64> {
    let newest = engine.rows(Query::stream(game.to_string()).newest_first().singly()).next();
    Ok(newest.transpose()?.map_or(0, |row| row.version.0 + u64::from(row.count) - 1))
}

fn age(engine: &Handle, game: GameId) -> Result<Duration> {
    let first = engine.rows(Query::stream(game.to_string()).singly()).next().transpose()?;
    let age_ms = first.map_or(0, |row| engine.clock().now_ms() - row.time_ms);
    Ok(Duration::from_millis(age_ms.max(0) as u64))
}

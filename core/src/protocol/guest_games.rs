//! Bounds on the games that a guest plays and reads.
//!
//! A snake on a wrapping board can go round for ever, and reading a game takes memory for each event.

use parlor_store::Query;

use super::{Fault, Visit};
use crate::{
    Error, GameId, Handle, Result,
    history::{Entry, Transcript},
    snake::{Position, Steer},
    twenty::ask::{Hide, Progress},
};

/// More than three hours at the fastest speed that the pages offer.
const MAX_TICKS: u64 = 250_000;
const MAX_TRANSCRIPT_EVENTS: u64 = 20_000;

pub(crate) fn steer(steer: Steer, visit: &Visit) -> Result<Position, Fault> {
    // A few moves at a time would take hours to pass the bound, so live play is spared the look.
    const LIVE_BATCH: usize = 16;
    if steer.moves.len() > LIVE_BATCH && length(visit.present(), steer.game)? > MAX_TICKS {
        return Err(Fault::forbidden(format!("a guest’s game has at most {MAX_TICKS} ticks")));
    }
    visit.call(steer)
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

//! The round that Home offers to carry on.

use parlor_core::{
    GameId, GameKind, Handle,
    history::{GameInfo, Transcript},
};

use super::replies;
use crate::paint::many;

pub(in crate::screens) struct Unfinished {
    pub game: GameId,
    pub summary: String,
}

impl Unfinished {
    /// The latest round in which the player said anything, if they left it. `games` are newest first.
    pub(in crate::screens) fn among(engine: &Handle, games: &[GameInfo]) -> Option<Self> {
        let is_theirs = |info: &&GameInfo| match (engine.player(), &info.player) {
            (Some(player), by) => by.as_ref().is_some_and(|by| by.is_like(player)),
            (None, _) => true,
        };
        let rounds = games.iter().filter(|info| info.kind == GameKind::Twenty && !info.imported);
        rounds.filter(is_theirs).take_while(|info| info.outcome == "unfinished").find_map(|info| {
            let round = replies::round_of(&engine.call(Transcript { game: info.game }).ok()?);
            let turns = round.replies().iter().filter(|reply| reply.is_turn()).count();
            let whose = info.player.as_ref().map_or("Your".into(), |name| format!("{name}'s"));
            let summary = format!("{whose} round, left after {}.", many(turns, "turn"));
            (turns > 0).then_some(Self { game: info.game, summary })
        })
    }
}

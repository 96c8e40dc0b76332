//! Listing the games, and finding one by name.
//!
//! A game's first and last events have indexed rows of their own, so no game is replayed for this.

use parlor_store::{Query, Seq};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Command, Ending, Error, Game, GameId, GameKind, Handle, Listing, Name, Result, by_game,
    engine::{Event, GameEnds, Mark, Role, stream_of},
};

/// Asks for the games, oldest first.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Games {
    /// Only of this kind.
    pub kind: Option<GameKind>,
    /// Only this player's, in any letter case.
    pub by: Option<Name>,
    /// Only so many of the newest.
    pub newest: Option<usize>,
}

/// A game in brief.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct GameInfo {
    /// Its name.
    pub game: GameId,
    /// Which of the games was played, such as Snake.
    pub kind: GameKind,
    /// `unfinished`, or a round's winner, a snake's outcome, or `finished`.
    pub outcome: &'static str,
    /// Its first event.
    pub seq: Seq,
    /// When it started, in Unix milliseconds.
    pub time: i64,
    /// Who played, if they said.
    pub player: Option<Name>,
    /// Whether it was played in another log.
    pub imported: bool,
    /// What was played, in words.
    pub setting: String,
    /// How it went, in words.
    pub result: String,
}

impl GameInfo {
    fn of<G: Game>(game: GameEnds<G::Event>) -> Self {
        let unfinished = || Ending { outcome: "unfinished", result: "unfinished".into() };
        let Ending { outcome, result } =
            game.last.as_ref().and_then(G::ending).unwrap_or_else(unfinished);
        let role = game.first.role();
        Self {
            game: game.id,
            kind: game.id.kind,
            outcome,
            seq: game.seq,
            time: game.time_ms,
            player: role.player().cloned(),
            imported: matches!(role, Role::Start(opening) if opening.imported),
            setting: G::setting(&game.first).unwrap_or_default(),
            result,
        }
    }
}

impl Command for Games {
    type Reply = Listing<GameInfo>;

    fn run(self, engine: &Handle) -> Result<Listing<GameInfo>> {
        let engine = engine.pinned()?;
        let mut all = Listing { items: Vec::new(), damage: Vec::new() };
        let is_wanted = |game: &GameInfo| {
            self.by.as_ref().is_none_or(|by| game.player.as_ref().is_some_and(|it| it.is_like(by)))
        };
        for kind in kinds(self.kind) {
            by_game!(kind, G => {
                let games = GameEnds::of_all(&engine, kind, self.newest.filter(|_| self.by.is_none()))?;
                all.items.extend(games.items.into_iter().map(GameInfo::of::<G>).filter(is_wanted));
                all.damage.extend(games.damage);
            });
        }
        all.items.sort_by_key(|game| game.seq);
        all.items.drain(..all.items.len().saturating_sub(self.newest.unwrap_or(usize::MAX)));
        Ok(all)
    }
}

impl Games {
    /// An older page of the list: as the command, but among the games that started before event `seq`.
    pub fn before(self, engine: &Handle, seq: Option<Seq>) -> Result<Listing<GameInfo>> {
        let Some(seq) = seq else { return engine.call(self) };
        let newest = self.newest.unwrap_or(usize::MAX);
        let mut all = engine.call(Self { newest: None, ..self })?;
        all.items.retain(|game| game.seq < seq);
        all.items.drain(..all.items.len().saturating_sub(newest));
        Ok(all)
    }
}

/// Asks which game a name means, and whether the log has it.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FindGame {
    /// A game's name, or `last`.
    pub name: String,
    /// The kind that `last` looks among, if not all.
    pub kind: Option<GameKind>,
}

impl Command for FindGame {
    type Reply = GameId;

    fn run(self, engine: &Handle) -> Result<GameId> {
        let first = |query: Query| engine.rows(query.singly()).next().transpose();
        if self.name != "last" {
            let game: GameId = self.name.parse()?;
            return first(Query::stream(game.to_string()))?
                .map(|_| game)
                .ok_or_else(|| game.missing());
        }
        let newest_of = |kind| first(Query::kind(Mark::Start.label(kind)).newest_first());
        let starts: Vec<_> = kinds(self.kind).map(newest_of).collect::<Result<_>>()?;
        let last = starts.iter().flatten().max_by_key(|row| row.seq).map(stream_of).transpose()?;
        last.and_then(|stream| stream.game())
            .ok_or_else(|| Error::NotFound("there is no last game: none has been played".into()))
    }
}

fn kinds(only: Option<GameKind>) -> impl Iterator<Item = GameKind> {
    GameKind::ALL.into_iter().filter(move |&kind| only.is_none_or(|only| only == kind))
}

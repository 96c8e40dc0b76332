//! The list of games.

use parlor_store::{Query, Seq};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{AnyEvent, by_stream};
use crate::{
    Command, Error, GameId, GameKind, Handle, Listing, Name, Result, Stream, counted,
    engine::{Bookends, Mark, State, stream_of},
    lang::SittingEvent,
    snake::SnakeEvent,
    twenty::RoundEvent,
};

/// Asks for the games, oldest first.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Games {
    /// Only of this kind.
    pub kind: Option<GameKind>,
    /// Only so many of the newest.
    pub newest: Option<usize>,
}

/// A game in brief.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct GameInfo {
    /// Its name.
    pub game: GameId,
    /// Which of the three it is.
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
    fn of<E: Into<AnyEvent>>(game: Bookends<E>) -> Self {
        let mut first = game.first.into();
        let opening = first.opening_mut().cloned();
        let setting = match first {
            AnyEvent::Round(RoundEvent::Started { tree, mode, .. }) => format!("{tree}, {mode}"),
            AnyEvent::Snake(SnakeEvent::Started { setup, control, .. }) => {
                format!("{control}, {setup}")
            }
            _ => "phrases".into(),
        };
        let (outcome, result) = match game.last.map(Into::into) {
            Some(AnyEvent::Round(ended @ RoundEvent::Ended { winner, .. })) => {
                (winner.word(), ended.to_string())
            }
            Some(AnyEvent::Snake(SnakeEvent::Ended { summary, .. })) => {
                (summary.outcome.word(), format!("score {}, {}", summary.score, summary.outcome))
            }
            Some(AnyEvent::Sitting(SittingEvent::Ended { phrases })) => {
                ("finished", counted(phrases, "phrase"))
            }
            _ => ("unfinished", "unfinished".into()),
        };
        let imported = opening.as_ref().is_some_and(|opening| opening.imported);
        let (id, player) = (game.id, opening.and_then(|opening| opening.player));
        let (seq, time) = (game.seq, game.time_ms);
        Self { game: id, kind: id.kind, outcome, seq, time, player, imported, setting, result }
    }
}

impl Command for Games {
    type Reply = Listing<GameInfo>;

    fn run(self, engine: &Handle) -> Result<Listing<GameInfo>> {
        let (engine, mut all) =
            (engine.pinned()?, Listing { items: Vec::new(), damage: Vec::new() });
        for kind in kinds(self.kind) {
            by_stream!(Stream::Game(GameId { kind, number: 0 }), S => {
                let games = Bookends::<<S as State>::Event>::of_all(&engine, kind, self.newest)?;
                all.items.extend(games.items.into_iter().map(GameInfo::of));
                all.damage.extend(games.damage);
            });
        }
        all.items.sort_by_key(|game| game.seq);
        all.items.drain(..all.items.len().saturating_sub(self.newest.unwrap_or(usize::MAX)));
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
        let newest_of = |kind| first(Query::kind(Mark::Start(kind).label()).newest_first());
        let starts: Vec<_> = kinds(self.kind).map(newest_of).collect::<Result<_>>()?;
        let last = starts.iter().flatten().max_by_key(|row| row.seq).map(stream_of).transpose()?;
        last.and_then(|stream| stream.game())
            .ok_or_else(|| Error::NotFound("there is no last game: none has been played".into()))
    }
}

fn kinds(only: Option<GameKind>) -> impl Iterator<Item = GameKind> {
    GameKind::ALL.into_iter().filter(move |&kind| only.is_none_or(|only| only == kind))
}

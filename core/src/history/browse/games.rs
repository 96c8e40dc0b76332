//! Listing and searching the games, and finding one by name.
//!
//! A game's first and last events have indexed rows of their own, so no game is replayed for this.

use parlor_store::{Query, Seq};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Command, Ending, Error, Game, GameId, GameKind, Handle, Listing, Name, Result, SearchKey, Text,
    by_game,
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
    /// Only those whose thing or player holds each word of this text, or that a word names.
    /// Letter case and accents do not count.
    pub search: Option<String>,
    /// Only those that started before this event. The `seq` of a page's oldest game gives the next page.
    pub before: Option<Seq>,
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
    /// What a finished round was about, if the player said. A game in which the player asks has
    /// its secret here, unless other games share that.
    pub thing: Option<Text>,
    /// The tree that `thing` belongs to.
    #[serde(skip)]
    pub(crate) tree: Option<Name>,
}

impl GameInfo {
    fn of<G: Game>(game: GameEnds<G::Event>) -> Self {
        let unfinished = || Ending { outcome: "unfinished", result: "unfinished".into() };
        let Ending { outcome, result } =
            game.last.as_ref().and_then(G::ending).unwrap_or_else(unfinished);
        let (tree, thing) = game.last.as_ref().and_then(|last| G::topic(&game.first, last)).unzip();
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
            thing,
            tree,
        }
    }

    /// The result after the thing, as in "bat: the player won in 3 turns".
    pub fn headline(&self) -> String {
        match &self.thing {
            Some(thing) => format!("{thing}: {}", self.result),
            None => self.result.clone(),
        }
    }

    fn holds_all(&self, words: &[SearchKey]) -> bool {
        let name = SearchKey::of(&self.game.to_string());
        let texts = [self.thing.as_deref(), self.player.as_deref()];
        let texts = texts.map(|text| SearchKey::of(text.unwrap_or_default()));
        words.iter().all(|word| *word == name || texts.iter().any(|text| text.holds(word)))
    }
}

impl Command for Games {
    type Reply = Listing<GameInfo>;

    fn run(self, engine: &Handle) -> Result<Listing<GameInfo>> {
        self.list(engine, None, |_| ())
    }
}

impl Games {
    /// The list for a viewer who may not see everything.
    ///
    /// With `own`, it has only those games, which are oldest first, and the games of public kinds.
    /// `cover` hides parts of an entry before it is searched, so that no search finds what is hidden.
    pub(crate) fn list(
        &self,
        engine: &Handle,
        own: Option<&[GameId]>,
        mut cover: impl FnMut(&mut GameInfo),
    ) -> Result<Listing<GameInfo>> {
        let engine = engine.pinned()?;
        let words = self.search.iter().flat_map(|search| search.split_whitespace());
        let words = Vec::from_iter(words.map(SearchKey::of));
        let mut pick = |mut game: GameInfo| {
            cover(&mut game);
            let is_by = |by| game.player.as_ref().is_some_and(|player| player.is_like(by));
            let is_wanted = self.before.is_none_or(|before| game.seq < before)
                && self.by.as_ref().is_none_or(is_by)
                && (words.is_empty() || game.holds_all(&words));
            is_wanted.then_some(game)
        };
        let mut all = Listing { items: Vec::new(), damage: Vec::new() };
        for kind in kinds(self.kind) {
            let own = own.filter(|_| !kind.is_public());
            let games = by_game!(kind, G => self.of_kind::<G>(&engine, own, &mut pick)?);
            all.items.extend(games.items);
            all.damage.extend(games.damage);
        }
        all.items.sort_by_key(|game| game.seq);
        all.items.drain(..all.items.len().saturating_sub(self.newest.unwrap_or(usize::MAX)));
        Ok(all)
    }

    /// At least the newest of the games of one kind that `pick` takes, in any order.
    fn of_kind<G: Game>(
        &self,
        engine: &Handle,
        own: Option<&[GameId]>,
        pick: &mut impl FnMut(GameInfo) -> Option<GameInfo>,
    ) -> Result<Listing<GameInfo>> {
        let mut pick = |game| pick(GameInfo::of::<G>(game));
        if let Some(own) = own {
            let newest_first = own.iter().rev().filter(|game| game.kind == G::KIND);
            let read = newest_first.map(|&game| GameEnds::of(engine, game).map(&mut pick));
            let picked = read.filter_map(Result::transpose);
            return Listing::gather(picked.take(self.newest.unwrap_or(usize::MAX)));
        }
        let through = self.before.map_or(Seq(u64::MAX), |before| Seq(before.0.saturating_sub(1)));
        // Where the short way fails, the whole list says what is damaged and keeps the rest.
        if let Some(count) = self.newest
            && let Ok(Some(items)) =
                GameEnds::pick_newest(engine, G::KIND, through, count, &mut pick)
        {
            return Ok(Listing { items, damage: Vec::new() });
        }
        let Listing { items, damage } = GameEnds::of_all(engine, G::KIND)?;
        Ok(Listing { items: items.into_iter().filter_map(pick).collect(), damage })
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

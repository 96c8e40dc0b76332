//! Who taught a tree what.

use std::{collections::HashMap, sync::Arc};

use indexmap::IndexMap;
use parlor_store::{Query, Seq};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::twenty::tree::{Evidence, Share, Tree, TreeEvent, evidence::Texts, lookup};
use crate::{
    Command, GameKind, Handle, Name, Result, Stream, engine::decode, fold_case, history::Games,
};

/// Asks for the players whose lessons and rounds a tree holds, those with most lessons first.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Teachers {
    /// The tree.
    pub tree: Name,
}

/// What one player has given a tree, or a tree that was merged into it. Undone work is left out.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Teacher {
    /// Their name, as they first typed it.
    pub player: Name,
    /// The things that they taught.
    pub lessons: u32,
    /// The rounds that they finished, those with a lesson included.
    pub rounds: u32,
}

impl Command for Teachers {
    type Reply = Vec<Teacher>;

    fn run(self, engine: &Handle) -> Result<Vec<Teacher>> {
        let mut teachers = IndexMap::new();
        Contributions::read(engine, &self.tree)?.visit(|_, share, _| {
            if let Some(player) = share.player.clone().filter(|_| share.rounds > 0) {
                let teacher = teachers.entry(fold_case(&player));
                let teacher = teacher.or_insert(Teacher { player, lessons: 0, rounds: 0 });
                teacher.lessons = teacher.lessons.saturating_add(share.lessons);
                teacher.rounds = teacher.rounds.saturating_add(share.rounds);
            }
        })?;
        teachers.sort_by_cached_key(|key, it| (!it.lessons, !it.rounds, key.clone()));
        Ok(teachers.into_values().collect())
    }
}

/// A tree at one moment, with access to the log. Its `Evidence` holds only the totals of all
/// rounds, so only the log says who played each.
pub(crate) struct Contributions {
    pub tree: Arc<Tree>,
    pub evidence: Arc<Evidence>,
    engine: Handle,
    stream: Stream,
}

impl Contributions {
    pub(crate) fn read(engine: &Handle, name: &Name) -> Result<Self> {
        let stream = Stream::Tree(name.clone());
        let name = name.clone();
        let (at, tree, evidence) = engine.read({
            let stream = stream.clone();
            move |view| Ok((view.at(), lookup::load(view, &name)?, view.state(&stream)?))
        })?;
        Ok(Self { tree, evidence, engine: engine.at(at)?, stream })
    }

    /// Calls `visit` for each lesson, round and player's part of a merge that still counts. It gets
    /// the event's number, the answers as a `Share`, and the texts that the share refers to by
    /// index.
    pub(crate) fn visit(&self, mut visit: impl FnMut(Seq, &Share, &Texts)) -> Result<()> {
        let evidence = &self.evidence;
        evidence.shares().for_each(|(seq, share)| visit(seq, share, &evidence.texts));
        // A round names only its game, and the game's first event names the player.
        let games = self.engine.call(Games { kind: Some(GameKind::Twenty), ..Games::default() })?;
        let mut players =
            HashMap::<_, _>::from_iter(games.items.into_iter().map(|it| (it.game, it.player)));
        let mut texts = Texts::default();
        for row in self.engine.rows(Query::stream(self.stream.to_string())) {
            let row = row?;
            if row.kind.is_none()
                && evidence.counts(evidence.period_of(row.seq))
                && let TreeEvent::Played { game, thing, answers, .. } = decode(&row)?.swap_remove(0)
                && let player = players.remove(&game).flatten()
                && !player
                    .as_ref()
                    .is_some_and(|player| evidence.is_withdrawn_round(row.seq, player))
            {
                let votes = thing.map(|thing| texts.votes(&thing, &answers)).unwrap_or_default();
                let share = Share { player, rounds: 1, votes, ..Share::default() };
                visit(row.seq, &share, &texts);
            }
        }
        Ok(())
    }
}

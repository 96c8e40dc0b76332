//! Playing Twenty Questions.

use std::{
    collections::BTreeMap,
    sync::{Mutex, MutexGuard, PoisonError},
};

use parlor_store::Query;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Mode, RoundEvent, Step, dialogue::Dialogue};
use crate::{
    Command, Error, GameId, GameKind, Handle, Name, Result,
    engine::{Mark, decode},
    twenty::tree::{self, DEFAULT_TREE},
};

/// The most rounds that one engine keeps open. One more closes the oldest, unfinished.
const OPEN_ROUNDS: usize = 256;

#[derive(Default)]
struct Dialogues(Mutex<BTreeMap<GameId, Dialogue>>);

impl Dialogues {
    fn lock(&self) -> MutexGuard<'_, BTreeMap<GameId, Dialogue>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn keep(&self, game: GameId, dialogue: Dialogue) {
        let mut open = self.lock();
        open.insert(game, dialogue);
        if open.len() > OPEN_ROUNDS {
            open.pop_first();
        }
    }
}

/// Starts a round.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Start {
    /// The tree, if not [`LastTree`].
    pub tree: Option<Name>,
    /// How to play it.
    pub mode: Mode,
}

impl Command for Start {
    type Reply = Step;

    fn run(self, engine: &Handle) -> Result<Step> {
        let tree = self.tree.map_or_else(|| LastTree.run(engine), Ok)?;
        let dialogue = Dialogue::start(engine, tree, self.mode)?;
        let step = dialogue.step(Vec::new());
        engine.local::<Dialogues>().keep(step.game, dialogue);
        Ok(step)
    }
}

/// Replies to a round's prompt with what the player typed.
///
/// `back` takes the last reply back. What is not understood gets a remark and the same prompt.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Reply {
    /// A round that this engine started.
    pub game: GameId,
    /// The line.
    pub text: String,
}

impl Command for Reply {
    type Reply = Step;

    fn run(self, engine: &Handle) -> Result<Step> {
        let (Self { game, text }, dialogues) = (self, engine.local::<Dialogues>());
        let dialogue = dialogues.lock().remove(&game);
        let mut dialogue = dialogue
            .ok_or_else(|| Error::NotFound(format!("{game} is not waiting for a reply")))?;
        let step = dialogue.reply(engine, text);
        if !step.as_ref().is_ok_and(|step| step.result.is_some()) {
            dialogues.keep(game, dialogue);
        }
        step
    }
}

/// Leaves a round unfinished, and frees its memory.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Leave {
    /// The round.
    pub game: GameId,
}

impl Command for Leave {
    type Reply = ();

    fn run(self, engine: &Handle) -> Result<()> {
        engine.local::<Dialogues>().lock().remove(&self.game);
        Ok(())
    }
}

/// Asks which tree was last played in this log, if it is still there, and at first `animals`.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
pub struct LastTree;

impl Command for LastTree {
    type Reply = Name;

    fn run(self, engine: &Handle) -> Result<Name> {
        engine.read(|view| {
            let starts = Query::kind(Mark::Start(GameKind::Twenty).label());
            let rows = view.rows(starts.newest_first().singly()).filter_map(Result::ok);
            let last =
                rows.filter_map(|row| decode(&row).ok()?.pop()).find_map(|event| match event {
                    RoundEvent::Started { opening, tree, .. } if !opening.imported => Some(tree),
                    _ => None,
                });
            last.filter(|tree| tree::load(view, tree).is_ok())
                .map_or_else(|| DEFAULT_TREE.parse(), Ok)
        })
    }
}

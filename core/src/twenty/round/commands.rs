//! Playing Twenty Questions.

use parlor_store::Query;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Mode, RoundEvent, Step, dialogue::Dialogues, script};
use crate::{
    Command, GameId, GameKind, Handle, Name, Result,
    engine::{Mark, View, decode},
    twenty::tree::{self, DEFAULT_TREE},
};

/// Starts a round.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Start {
    /// The tree, if not [`LastTree`].
    pub tree: Option<Name>,
    /// How to play it. [`Usual`] says which mode a person would expect.
    pub mode: Mode,
}

impl Command for Start {
    type Reply = Step;

    fn run(self, engine: &Handle) -> Result<Step> {
        let tree = self.tree.map_or_else(|| LastTree.run(engine), Ok)?;
        engine.local::<Dialogues>().start(engine, tree, self.mode)
    }
}

/// Replies to a round's prompt with what the player typed.
///
/// What is not understood gets a remark and the same prompt.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Reply {
    /// An unfinished round, whichever process started it.
    pub game: GameId,
    /// The line.
    pub text: String,
}

impl Reply {
    /// The text that takes the last reply back.
    pub const BACK: &str = script::BACK;
    /// The text that asks for ten more turns, when [`Step::can_go_on`].
    pub const GO_ON: &str = script::GO_ON;
}

impl Command for Reply {
    type Reply = Step;

    fn run(self, engine: &Handle) -> Result<Step> {
        engine.local::<Dialogues>().reply(engine, self.game, &self.text)
    }
}

/// Asks for the step at which an unfinished round stands.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Resume {
    /// The round.
    pub game: GameId,
}

impl Command for Resume {
    type Reply = Step;

    fn run(self, engine: &Handle) -> Result<Step> {
        engine.local::<Dialogues>().resume(engine, self.game)
    }
}

/// Frees the little memory that a round takes. The round stays unfinished, and can go on later.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Leave {
    /// The round.
    pub game: GameId,
}

impl Command for Leave {
    type Reply = ();

    fn run(self, engine: &Handle) -> Result<()> {
        engine.local::<Dialogues>().forget(self.game);
        Ok(())
    }
}

/// Asks what a person who names no mode should get.
///
/// Without a tree, that is the tree and the mode last played in this log, and at first `things`.
/// With one, it is the mode that suits that tree.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Usual {
    /// The tree, if the person named one.
    pub tree: Option<Name>,
}

/// A tree, and a way to play it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Venue {
    /// The tree.
    pub tree: Name,
    /// The mode.
    pub mode: Mode,
}

impl Command for Usual {
    type Reply = Venue;

    fn run(self, engine: &Handle) -> Result<Venue> {
        engine.read(move |view| {
            let tree = match self.tree {
                Some(tree) => tree,
                None => match last_venue(view) {
                    Some(venue) => return Ok(venue),
                    None => DEFAULT_TREE.parse()?,
                },
            };
            Ok(Venue { mode: Mode::best_for(&*tree::load(view, &tree)?), tree })
        })
    }
}

/// Asks which tree was last played in this log, if it is still there, and at first `things`.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
pub struct LastTree;

impl Command for LastTree {
    type Reply = Name;

    fn run(self, engine: &Handle) -> Result<Name> {
        engine.read(|view| last_venue(view).map_or_else(|| DEFAULT_TREE.parse(), |it| Ok(it.tree)))
    }
}

fn last_venue(view: &mut View) -> Option<Venue> {
    let starts = Query::kind(Mark::Start.label(GameKind::Twenty));
    let rows = view.rows(starts.newest_first().singly()).filter_map(Result::ok);
    let last = rows.filter_map(|row| decode(&row).ok()?.pop()).find_map(|event| match event {
        RoundEvent::Started { opening, tree, mode } if !opening.imported => {
            Some(Venue { tree, mode })
        }
        _ => None,
    });
    last.filter(|venue| tree::load(view, &venue.tree).is_ok())
}

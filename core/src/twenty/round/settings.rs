//! Which tree and mode a player gets when they name none.

use parlor_store::Query;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Mode, RoundEvent};
use crate::{
    Command, GameKind, Handle, Name, Result,
    engine::{Mark, View, decode},
    twenty::tree::{self, DEFAULT_TREE},
};

/// A tree, and a way to play it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Settings {
    /// The tree.
    pub tree: Name,
    /// The mode.
    pub mode: Mode,
}

/// Asks what a person who names no mode should get.
///
/// Without a tree, that is the tree and the mode last played in this log, and at first `things`.
/// With one, it is the mode that suits that tree.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct UsualSettings {
    /// The tree, if the person named one.
    pub tree: Option<Name>,
}

impl Command for UsualSettings {
    type Reply = Settings;

    fn run(self, engine: &Handle) -> Result<Settings> {
        engine.read(move |view| {
            if let Some(tree) = self.tree {
                return Ok(Settings { mode: Mode::best_for(&*tree::load(view, &tree)?), tree });
            }
            if let Some(settings) = last_played(view) {
                return Ok(settings);
            }
            // Damage to the default tree must not keep a front end from opening.
            let tree = DEFAULT_TREE.parse()?;
            let mode = tree::load(view, &tree).map_or(Mode::default(), |it| Mode::best_for(&it));
            Ok(Settings { tree, mode })
        })
    }
}

/// The settings of the newest round that was played in this log, if its tree is still there.
fn last_played(view: &mut View) -> Option<Settings> {
    let starts = Query::kind(Mark::Start.label(GameKind::Twenty));
    let rows = view.rows(starts.newest_first().singly()).filter_map(Result::ok);
    let last = rows.filter_map(|row| decode(&row).ok()?.pop()).find_map(|event| match event {
        RoundEvent::Started { opening, tree, mode } if !opening.imported => {
            Some(Settings { tree, mode })
        }
        _ => None,
    });
    last.filter(|settings| tree::load(view, &settings.tree).is_ok())
}

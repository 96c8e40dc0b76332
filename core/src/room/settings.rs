//! The host's settings: the door, the room's tree, and the switches on each tree.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Room, RoomEvent, seats::decide};
use crate::{
    Command, Error, Handle, Name, Result,
    twenty::{self, DEFAULT_TREE, UsualSettings},
};

/// Asks for the room's settings and its guests.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
pub struct Describe;

/// The room's settings and its guests.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Description {
    /// Whether new guests may join.
    pub open: bool,
    /// The tree that is offered first.
    pub tree: Name,
    /// Whether guests may make and play trees of their own.
    pub own_trees: bool,
    /// The short code for joining. It is not in the log, so only `parlor web` can give it.
    pub code: Option<String>,
    /// The guests who are here, in the order in which they joined.
    pub guests: Vec<Name>,
}

impl Command for Describe {
    type Reply = Description;

    fn run(self, engine: &Handle) -> Result<Description> {
        let room = Room::read(engine)?;
        Ok(Description {
            open: !room.is_closed,
            tree: offered_tree(engine, &room)?,
            own_trees: room.allows_own_trees(),
            code: None,
            guests: room.occupied().map(|seat| seat.name.clone()).collect(),
        })
    }
}

/// The tree that the host chose, if it can be played. Otherwise it is one of the host's own, and by
/// preference the one that was played last.
pub(crate) fn offered_tree(engine: &Handle, room: &Room) -> Result<Name> {
    let can_be_played = |tree: &Name| room.shows(tree) && ensure_planted(engine, tree).is_ok();
    if let Some(chosen) = room.offered.clone().filter(can_be_played) {
        return Ok(chosen);
    }
    let is_the_hosts = |tree: &Name| room.shows(tree) && room.owner(tree).is_none();
    let default = DEFAULT_TREE.parse::<Name>()?;
    let usual = [engine.call(UsualSettings::default())?.tree, default.clone()];
    if let Some(usual) = usual.into_iter().find(is_the_hosts) {
        return Ok(usual);
    }
    let mut others = engine.call(twenty::List)?.items.into_iter().map(|it| it.tree);
    Ok(others.find(is_the_hosts).unwrap_or(default))
}

fn ensure_planted(engine: &Handle, tree: &Name) -> Result<()> {
    engine.call(UsualSettings { tree: Some(tree.clone()) }).map(drop)
}

/// Changes the room's settings. Those that are not given stay as they are.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Set {
    /// Whether new guests may join.
    pub open: Option<bool>,
    /// The tree to offer first.
    pub tree: Option<Name>,
    /// Whether guests may make and play trees of their own. Those that they have are kept.
    pub own_trees: Option<bool>,
}

impl Command for Set {
    type Reply = ();

    fn run(self, engine: &Handle) -> Result<()> {
        self.tree.iter().try_for_each(|tree| ensure_planted(engine, tree))?;
        decide(engine, move |room| {
            if let Some(tree) = self.tree.as_ref().filter(|tree| !room.shows(tree)) {
                return Err(Error::Refused(format!("“{tree}” is put away")));
            }
            let events = [
                self.open.map(|open| RoomEvent::DoorSet { open }),
                self.tree.map(RoomEvent::TreeOffered),
                self.own_trees.map(|allowed| RoomEvent::OwnTreesSet { allowed }),
            ];
            Ok((events.into_iter().flatten().collect(), ()))
        })
    }
}

/// Changes the switches on one tree. Those that are not given stay as they are.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SetTree {
    /// The tree.
    pub tree: Name,
    /// Whether a round that it loses ends with a lesson. Its owner's rounds always do.
    pub learns: Option<bool>,
    /// Whether it is hidden from guests. Only the host may say.
    pub put_away: Option<bool>,
}

impl Command for SetTree {
    type Reply = ();

    fn run(self, engine: &Handle) -> Result<()> {
        let Self { tree, learns, put_away } = self;
        ensure_planted(engine, &tree)?;
        let events = [
            learns.map(|learns| RoomEvent::LearningSet { tree: tree.clone(), learns }),
            put_away.map(|put_away| RoomEvent::ShelfSet { tree, put_away }),
        ];
        decide(engine, move |_| Ok((events.into_iter().flatten().collect(), ())))
    }
}

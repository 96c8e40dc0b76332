//! What happens in the room, as it is stored.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    GameId, Name,
    engine::{Event, Role, Words},
};

/// A seat's number. Each new seat has a higher one, from 0.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
pub struct SeatId(pub u32);

/// What a guest's token is derived from. It is no secret, since that also takes the server's key.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Pass {
    /// Tells the server's keys apart, so that a new key can end the seats of an old one.
    pub key: u32,
    /// Random, so that a token is not good again after a backup was restored.
    pub nonce: u32,
}

/// An event in the room's stream. Variants are only ever added, at the end.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RoomEvent {
    /// A guest takes a new seat.
    Joined {
        /// The seat. It is stated, so that the later seats keep their numbers if this event is lost.
        seat: SeatId,
        /// Their name.
        name: Name,
        /// Their pass.
        pass: Pass,
    },
    /// A guest gives up their seat, or the host frees it.
    Left(SeatId),
    /// The host sends a guest away.
    SentAway(SeatId),
    /// The next to join under this seat's name gets the seat.
    Readmitted(SeatId),
    /// A guest who was readmitted takes their seat again, and its old token ends.
    Returned {
        /// The seat.
        seat: SeatId,
        /// Their new pass.
        pass: Pass,
    },
    /// A guest starts a game, in the same transaction.
    Began {
        /// Their seat.
        seat: SeatId,
        /// The game.
        game: GameId,
    },
    /// A guest plants a tree of their own, in the same transaction.
    Planted {
        /// Their seat.
        seat: SeatId,
        /// The tree.
        tree: Name,
    },
    /// The door is opened or closed.
    DoorSet {
        /// Whether new guests may join.
        open: bool,
    },
    /// This tree is offered first from now on.
    TreeOffered(Name),
    /// Guests' own trees are turned on or off.
    OwnTreesSet {
        /// Whether guests may make and play them.
        allowed: bool,
    },
    /// A tree is put away, or brought out again.
    ShelfSet {
        /// The tree.
        tree: Name,
        /// Whether it is hidden from guests.
        put_away: bool,
    },
    /// A tree starts or stops learning from its lost rounds.
    LearningSet {
        /// The tree.
        tree: Name,
        /// Whether players other than its owner may teach it.
        learns: bool,
    },
}

impl Event for RoomEvent {
    fn role(&self) -> Role<'_> {
        Role::Plain
    }

    fn visit_words(&mut self, visit: &mut dyn FnMut(Words)) {
        match self {
            Self::Joined { name, .. }
            | Self::Planted { tree: name, .. }
            | Self::TreeOffered(name)
            | Self::ShelfSet { tree: name, .. }
            | Self::LearningSet { tree: name, .. } => visit(Words::Name(name)),
            Self::Left(_)
            | Self::SentAway(_)
            | Self::Readmitted(_)
            | Self::Returned { .. }
            | Self::Began { .. }
            | Self::DoorSet { .. }
            | Self::OwnTreesSet { .. } => {}
        }
    }
}

impl fmt::Display for RoomEvent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Joined { seat, name, .. } => write!(f, "{name} took {seat}"),
            Self::Left(seat) => write!(f, "{seat} was freed"),
            Self::SentAway(seat) => write!(f, "the guest in {seat} was sent away"),
            Self::Readmitted(seat) => write!(f, "{seat} may be taken again"),
            Self::Returned { seat, .. } => write!(f, "{seat} was taken again"),
            Self::Began { seat, game } => write!(f, "{game} belongs to {seat}"),
            Self::Planted { seat, tree } => write!(f, "“{tree}” belongs to {seat}"),
            Self::DoorSet { open: true } => f.write_str("opened the door"),
            Self::DoorSet { open: false } => f.write_str("closed the door"),
            Self::TreeOffered(tree) => write!(f, "offered “{tree}” first"),
            Self::OwnTreesSet { allowed: true } => f.write_str("turned guests’ trees on"),
            Self::OwnTreesSet { allowed: false } => f.write_str("turned guests’ trees off"),
            Self::ShelfSet { tree, put_away: true } => write!(f, "put “{tree}” away"),
            Self::ShelfSet { tree, put_away: false } => write!(f, "brought “{tree}” out"),
            Self::LearningSet { tree, learns: true } => write!(f, "“{tree}” takes lessons"),
            Self::LearningSet { tree, learns: false } => write!(f, "“{tree}” takes no lessons"),
        }
    }
}

impl fmt::Display for SeatId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "seat {}", self.0)
    }
}

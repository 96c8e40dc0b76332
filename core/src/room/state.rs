//! What the room's events add up to: the seats, what belongs to each, and the host's settings.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::Arc,
};

use schemars::JsonSchema;
use serde::Serialize;

use super::{Pass, RoomEvent, SeatId, names::Likeness};
use crate::{
    GameId, Handle, Name, Result, Stream,
    engine::{Stamp, State, Violation, ensure},
};

/// The room. A new one has an open door, and allows guests' own trees.
#[derive(Debug, Clone, Default)]
pub struct Room {
    seats: Vec<Seat>,
    games: HashMap<GameId, SeatId>,
    owners: BTreeMap<Name, SeatId>,
    put_away: BTreeSet<Name>,
    /// The trees that only their owners may teach.
    closed_to_lessons: BTreeSet<Name>,
    pub(super) offered: Option<Name>,
    pub(super) is_closed: bool,
    forbids_own_trees: bool,
}

/// A guest's place. Rights belong to it, and never to its name.
#[derive(Debug, Clone)]
pub(crate) struct Seat {
    pub id: SeatId,
    pub name: Name,
    pub(super) likeness: Arc<Likeness>,
    pub pass: Pass,
    pub presence: Presence,
    /// Whether the next to join under its name gets it.
    pub is_readmitted: bool,
    /// Oldest first.
    pub games: Vec<GameId>,
    pub trees: Vec<Name>,
}

/// Whether a seat's guest is in the room.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    /// Their token is good.
    Here,
    /// They gave up their seat, or the host freed it.
    Left,
    /// The host sent them away.
    SentAway,
}

impl Room {
    /// The room as the handle sees it.
    pub(crate) fn read(engine: &Handle) -> Result<Arc<Self>> {
        engine.read(|view| view.state(&Stream::Room))
    }

    /// Every seat that was ever taken, oldest first.
    pub(crate) fn seats(&self) -> &[Seat] {
        &self.seats
    }

    /// The seats whose guests are here.
    pub(crate) fn occupied(&self) -> impl Iterator<Item = &Seat> {
        self.seats.iter().filter(|seat| seat.presence == Presence::Here)
    }

    pub(crate) fn seat(&self, id: SeatId) -> Option<&Seat> {
        Some(&self.seats[self.place_of(id)?])
    }

    /// The newest seat whose name looks like this one.
    pub(super) fn seat_named(&self, name: &str) -> Option<&Seat> {
        let likeness = Likeness::of(name);
        self.seats.iter().rfind(|seat| seat.likeness.resembles(&likeness))
    }

    /// The seat of the guest who started this game, if a guest did.
    pub(crate) fn starter(&self, game: GameId) -> Option<SeatId> {
        self.games.get(&game).copied()
    }

    /// The seat of the guest who planted this tree, if a guest did.
    pub(crate) fn owner(&self, tree: &Name) -> Option<&Seat> {
        self.seat(*self.owners.get(tree)?)
    }

    pub(crate) fn allows_own_trees(&self) -> bool {
        !self.forbids_own_trees
    }

    pub(super) fn is_put_away(&self, tree: &Name) -> bool {
        self.put_away.contains(tree)
    }

    /// Whether guests may see and play this tree. A guest who is sent away takes theirs along.
    pub(crate) fn shows(&self, tree: &Name) -> bool {
        let is_welcome =
            |owner: &Seat| self.allows_own_trees() && owner.presence != Presence::SentAway;
        !self.is_put_away(tree) && self.owner(tree).is_none_or(is_welcome)
    }

    /// The trees that guests may not see.
    pub(super) fn hidden_trees(&self) -> impl Iterator<Item = &Name> {
        self.put_away.iter().chain(self.owners.keys()).filter(|tree| !self.shows(tree))
    }

    /// The names of the guests who were sent away, unless someone has joined under them since.
    pub(super) fn hidden_names(&self) -> impl Iterator<Item = &Name> {
        let sent_away = self.seats.iter().filter(|seat| seat.presence == Presence::SentAway);
        let is_last_with_name = |seat: &&Seat| {
            let mut later = self.seats.iter().rev().take_while(|other| other.id > seat.id);
            later.all(|other| other.name != seat.name)
        };
        sent_away.filter(is_last_with_name).map(|seat| &seat.name)
    }

    pub(super) fn takes_lessons(&self, tree: &Name) -> bool {
        !self.closed_to_lessons.contains(tree)
    }

    /// Whether this round may end with a lesson for its tree. Its owner's always may.
    pub(crate) fn may_teach(&self, round: GameId, tree: &Name) -> bool {
        self.takes_lessons(tree)
            || self.owner(tree).is_some_and(|owner| self.starter(round) == Some(owner.id))
    }

    fn place_of(&self, id: SeatId) -> Option<usize> {
        self.seats.binary_search_by_key(&id, |seat| seat.id).ok()
    }

    fn seat_mut(&mut self, id: SeatId) -> Result<&mut Seat, Violation> {
        let place = self.place_of(id).ok_or(Violation("the room has no such seat"))?;
        Ok(&mut self.seats[place])
    }

    fn set_presence(&mut self, id: SeatId, presence: Presence) -> Result<&mut Seat, Violation> {
        let seat = self.seat_mut(id)?;
        seat.presence = presence;
        seat.is_readmitted = false;
        Ok(seat)
    }
}

impl State for Room {
    type Event = RoomEvent;

    // Nothing here refuses an event for its names, since a redaction may make two of them equal.
    fn apply(&mut self, _: Stamp, event: &RoomEvent) -> Result<(), Violation> {
        match event {
            RoomEvent::Joined { seat, name, pass } => {
                ensure(
                    self.seats.last().is_none_or(|last| last.id < *seat),
                    "the seat is not new",
                )?;
                self.seats.push(Seat {
                    id: *seat,
                    name: name.clone(),
                    likeness: Arc::new(Likeness::of(name)),
                    pass: *pass,
                    presence: Presence::Here,
                    is_readmitted: false,
                    games: Vec::new(),
                    trees: Vec::new(),
                });
            }
            RoomEvent::Left(seat) => _ = self.set_presence(*seat, Presence::Left)?,
            RoomEvent::SentAway(seat) => _ = self.set_presence(*seat, Presence::SentAway)?,
            RoomEvent::Readmitted(seat) => self.seat_mut(*seat)?.is_readmitted = true,
            RoomEvent::Returned { seat, pass } => {
                self.set_presence(*seat, Presence::Here)?.pass = *pass;
            }
            RoomEvent::Began { seat, game } => {
                self.seat_mut(*seat)?.games.push(*game);
                self.games.insert(*game, *seat);
            }
            RoomEvent::Planted { seat, tree } => {
                self.seat_mut(*seat)?.trees.push(tree.clone());
                self.owners.insert(tree.clone(), *seat);
            }
            RoomEvent::DoorSet { open } => self.is_closed = !open,
            RoomEvent::TreeOffered(tree) => self.offered = Some(tree.clone()),
            RoomEvent::OwnTreesSet { allowed } => self.forbids_own_trees = !allowed,
            RoomEvent::ShelfSet { tree, put_away } => include(&mut self.put_away, tree, *put_away),
            RoomEvent::LearningSet { tree, learns } => {
                include(&mut self.closed_to_lessons, tree, !learns);
            }
        }
        Ok(())
    }
}

fn include(trees: &mut BTreeSet<Name>, tree: &Name, is_included: bool) {
    if is_included {
        trees.insert(tree.clone());
    } else {
        trees.remove(tree);
    }
}

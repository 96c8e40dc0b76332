//! Taking a seat, and giving it up.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    Pass, Presence, Room, RoomEvent, SeatId,
    names::{Likeness, guest_name},
    settings::offered_tree,
    state::Seat,
};
use crate::{Command, Error, Handle, Name, Result, Stream};

/// The most guests who are in a room at once.
pub const MAX_GUESTS: usize = 2_000;

/// Asks for a seat. The handle's player is the host, whose name no guest may have.
#[derive(Debug, Clone)]
pub struct Join {
    /// The name, as it was typed.
    pub name: String,
    /// A new pass.
    pub pass: Pass,
}

/// The answer to [`Join`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Admission {
    /// The guest is in.
    Seated(SeatId),
    /// The host has closed the door.
    DoorClosed,
    /// Someone else has this name, or one that looks like it.
    NameTaken(Name),
    /// The room has [`MAX_GUESTS`].
    Full,
}

impl Command for Join {
    type Reply = Admission;

    fn run(self, engine: &Handle) -> Result<Admission> {
        let name = guest_name(&self.name)?;
        let pass = self.pass;
        let is_the_hosts =
            engine.player().is_some_and(|host| Likeness::of(host).resembles(&Likeness::of(&name)));
        let offered = offered_tree(engine, &*Room::read(engine)?)?;
        decide(engine, move |room| {
            let refusal = match room.seat_named(&name) {
                Some(&Seat { id: seat, is_readmitted: true, .. }) => {
                    return Ok((vec![RoomEvent::Returned { seat, pass }], Admission::Seated(seat)));
                }
                _ if room.is_closed => Admission::DoorClosed,
                earlier if is_the_hosts || earlier.is_some_and(keeps_its_name) => {
                    Admission::NameTaken(name)
                }
                _ if room.occupied().count() >= MAX_GUESTS => Admission::Full,
                _ => {
                    // Until a tree is chosen, the one that was played last is offered. It is fixed
                    // now, or it would change with every guest's round.
                    let fixed = room.offered.is_none().then_some(RoomEvent::TreeOffered(offered));
                    let seat =
                        SeatId(room.seats().last().map_or(0, |last| last.id.0.saturating_add(1)));
                    let events = fixed.into_iter().chain([RoomEvent::Joined { seat, name, pass }]);
                    return Ok((events.collect(), Admission::Seated(seat)));
                }
            };
            Ok((Vec::new(), refusal))
        })
    }
}

/// A guest who left keeps their name if they have trees, which are on the shelf under it.
fn keeps_its_name(seat: &Seat) -> bool {
    match seat.presence {
        Presence::Here => true,
        Presence::Left => !seat.trees.is_empty(),
        Presence::SentAway => false,
    }
}

/// Gives up a seat.
#[derive(Debug, Clone)]
pub struct Leave(pub SeatId);

impl Command for Leave {
    type Reply = ();

    fn run(self, engine: &Handle) -> Result<()> {
        free_seats(engine, move |seat| seat.id == self.0).map(drop)
    }
}

/// Frees the seats whose passes were given under any key but this one. It replies with their number.
#[derive(Debug, Clone)]
pub struct FreeSeats {
    /// As in [`Pass::key`].
    pub unless_key: u32,
}

impl Command for FreeSeats {
    type Reply = usize;

    fn run(self, engine: &Handle) -> Result<usize> {
        free_seats(engine, move |seat| seat.pass.key != self.unless_key)
    }
}

/// Frees the seats of all guests who have neither a game nor a tree, and replies with their number.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
pub struct FreeUnusedSeats;

impl Command for FreeUnusedSeats {
    type Reply = usize;

    fn run(self, engine: &Handle) -> Result<usize> {
        free_seats(engine, |seat| seat.games.is_empty() && seat.trees.is_empty())
    }
}

fn free_seats(
    engine: &Handle,
    is_meant: impl Fn(&Seat) -> bool + Clone + Send + 'static,
) -> Result<usize> {
    decide(engine, move |room| {
        let seats = room.occupied().filter(|seat| is_meant(seat));
        let events = Vec::from_iter(seats.map(|seat| RoomEvent::Left(seat.id)));
        let count = events.len();
        Ok((events, count))
    })
}

/// Ends a guest's token, and hides their name and their trees from the other guests.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SendAway {
    /// The guest, who may have left already.
    pub name: Name,
}

impl Command for SendAway {
    type Reply = ();

    fn run(self, engine: &Handle) -> Result<()> {
        decide(engine, move |room| Ok((vec![RoomEvent::SentAway(seat_of(room, &self.name)?)], ())))
    }
}

/// Gives a guest's seat, with its games and trees, to the next who joins under their name. That
/// works even while the door is closed.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Readmit {
    /// The guest, who may be here, have left or have been sent away.
    pub name: Name,
}

impl Command for Readmit {
    type Reply = ();

    fn run(self, engine: &Handle) -> Result<()> {
        decide(engine, move |room| {
            Ok((vec![RoomEvent::Readmitted(seat_of(room, &self.name)?)], ()))
        })
    }
}

fn seat_of(room: &Room, name: &Name) -> Result<SeatId> {
    let seat = room.seat_named(name).map(|seat| seat.id);
    seat.ok_or_else(|| Error::NotFound(format!("no guest is called “{name}”")))
}

/// Asks who is here, with what a server needs to recognise them.
#[derive(Debug, Clone)]
pub struct Occupants;

/// A guest who is here.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Occupant {
    /// Their seat.
    pub seat: SeatId,
    /// Their name.
    pub name: Name,
    /// Their pass.
    pub pass: Pass,
}

impl Command for Occupants {
    type Reply = Vec<Occupant>;

    fn run(self, engine: &Handle) -> Result<Vec<Occupant>> {
        let occupant = |it: &Seat| Occupant { seat: it.id, name: it.name.clone(), pass: it.pass };
        Ok(Room::read(engine)?.occupied().map(occupant).collect())
    }
}

/// Appends the events that `decision` gives for the newest state of the room.
pub(super) fn decide<T: Send + 'static>(
    engine: &Handle,
    decision: impl FnOnce(&Room) -> Result<(Vec<RoomEvent>, T)> + Clone + Send + 'static,
) -> Result<T> {
    engine.write(move |writer| {
        let (events, reply) = decision(&*writer.view().state::<Room>(&Stream::Room)?)?;
        writer.append::<Room>(&Stream::Room, &events)?;
        Ok(reply)
    })
}

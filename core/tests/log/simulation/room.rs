//! The simulation's commands for the room, with a model of its seats.

use parlor_core::{
    GameId, Handle, Result,
    protocol::Guest,
    room::{
        Admission, Describe, Join, Leave, Occupant, Occupants, Pass, Readmit, SeatId, SendAway, Set,
    },
};

use super::World;
use crate::name;

const GUESTS: [&str; 4] = ["cyd", "dee", "eve", "fay"];

#[derive(Debug, Clone, Default)]
pub struct Room {
    is_closed: bool,
    /// Every seat that was ever taken, by number.
    seats: Vec<Seat>,
}

#[derive(Debug, Clone)]
struct Seat {
    occupant: Occupant,
    is_here: bool,
    is_readmitted: bool,
    games: Vec<GameId>,
}

impl Room {
    pub fn check(&self, engine: &Handle) {
        let here = Vec::from_iter(self.seats.iter().filter(|seat| seat.is_here));
        let occupants = Vec::from_iter(here.iter().map(|seat| seat.occupant.clone()));
        assert_eq!(engine.call(Occupants).unwrap(), occupants);
        assert_eq!(engine.call(Describe).unwrap().open, !self.is_closed);
        for seat in here {
            assert_eq!(seat.guest(engine).belongings().unwrap().games, seat.games);
        }
    }

    fn seat_of(&mut self, guest: &str) -> Option<&mut Seat> {
        self.seats.iter_mut().rfind(|seat| &*seat.occupant.name == guest)
    }

    fn join(&mut self, guest: &str, pass: Pass) -> Admission {
        let is_closed = self.is_closed;
        match self.seat_of(guest) {
            Some(seat) if seat.is_readmitted => {
                (seat.is_here, seat.is_readmitted, seat.occupant.pass) = (true, false, pass);
                Admission::Seated(seat.occupant.seat)
            }
            _ if is_closed => Admission::DoorClosed,
            Some(seat) if seat.is_here => Admission::NameTaken(name(guest)),
            _ => {
                let seat = SeatId(self.seats.len() as u32);
                let occupant = Occupant { seat, name: name(guest), pass };
                let games = Vec::new();
                self.seats.push(Seat { occupant, is_here: true, is_readmitted: false, games });
                Admission::Seated(seat)
            }
        }
    }
}

impl Seat {
    fn guest(&self, engine: &Handle) -> Guest {
        Guest::new(engine, self.occupant.seat, self.occupant.name.clone())
    }

    fn vacate(&mut self) {
        (self.is_here, self.is_readmitted) = (false, false);
    }
}

impl World {
    pub(super) fn use_room(&mut self, engine: &Handle) -> Result<()> {
        let guest = GUESTS[self.dice.below(GUESTS.len())];
        let new_snake = self.new_snake();
        let room = &mut self.model.room;
        match (self.dice.below(10), room.seat_of(guest)) {
            (0, _) => {
                let open = !self.dice.one_in(3);
                engine.call(Set { open: Some(open), ..Set::default() })?;
                room.is_closed = !open;
            }
            (1, Some(seat)) if seat.is_here => {
                engine.call(Leave(seat.occupant.seat))?;
                seat.vacate();
            }
            (2, Some(seat)) => {
                engine.call(SendAway { name: name(guest) })?;
                seat.vacate();
            }
            (3, Some(seat)) => {
                engine.call(Readmit { name: name(guest) })?;
                seat.is_readmitted = true;
            }
            // The game and the record of whose it is must be committed together, or not at all.
            (4..7, Some(seat)) if seat.is_here => {
                let position = seat.guest(engine).engine().call(new_snake)?;
                seat.games.push(position.game);
                self.snake_started(position);
            }
            _ => {
                let pass = Pass { key: 0, nonce: self.dice.below(1000) as u32 };
                let admission = engine.call(Join { name: guest.into(), pass })?;
                assert_eq!(admission, room.join(guest, pass));
            }
        }
        Ok(())
    }
}

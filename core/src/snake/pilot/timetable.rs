//! When the tail clears each cell and each tile.

use super::streets::{Exit, Spot, Streets};

/// A number of moves from now.
pub(super) type Time = u16;

/// A body, as the times at which it stops being in the way.
#[derive(Debug, Clone)]
pub(super) struct Timetable<'a> {
    pub streets: &'a Streets,
    pub head: Spot,
    pub length: usize,
    cells: Vec<Time>,
    tiles: Vec<Time>,
}

impl<'a> Timetable<'a> {
    /// The timetable of `body`, which runs from tail to head.
    pub fn new(streets: &'a Streets, body: &[Spot]) -> Self {
        let (cells, tiles) = (vec![0; streets.spots()], vec![0; streets.tiles()]);
        let mut timetable = Self { streets, head: 0, length: 0, cells, tiles };
        body.iter().for_each(|&spot| timetable.grow(spot));
        timetable
    }

    fn grow(&mut self, spot: Spot) {
        self.head = spot;
        self.length += 1;
        // One move late, so that the head never enters the cell that the tail is leaving.
        let opens = self.length as Time + 1;
        self.cells[usize::from(spot)] = opens;
        for tile in self.streets.at(spot).tiles {
            self.tiles[usize::from(tile)] = opens;
        }
    }

    /// The first move that may enter `spot`; 0 if it is free.
    pub fn opens(&self, spot: Spot) -> Time {
        self.cells[usize::from(spot)]
    }

    /// The first move on which a route that takes `exit` from `from` may eat.
    ///
    /// Entering a tile that holds body closes a loop, unless the body last left that tile from the
    /// partner cell. The tail must have undone the loop by the time the snake grows.
    pub fn due(&self, from: Spot, exit: Exit) -> Time {
        let cleared = self.tiles[usize::from(exit.tile)];
        if cleared == self.opens(self.streets.at(from).partner) { 0 } else { cleared }
    }

    /// Every free spot, in an order that leads from the head to the tail.
    ///
    /// A body with no loop always has an exit that closes none, so the walk cannot get stuck.
    pub fn way_home(&self) -> Vec<Spot> {
        let mut grown = self.clone();
        let step = |_| {
            let [round, across] = self.streets.at(grown.head).exits;
            let open = grown.opens(round.to) == 0 && grown.due(grown.head, round) == 0;
            grown.grow(if open { round.to } else { across.to });
            grown.head
        };
        (self.length..self.streets.spots()).map(step).collect()
    }
}

/// Whether `body`, from tail to head, follows the streets and closes no loop.
pub(super) fn is_sound(streets: &Streets, body: &[Spot]) -> bool {
    let mut grown = Timetable::new(streets, &body[..1]);
    body[1..].iter().all(|&spot| {
        let from = grown.head;
        let exit = streets.at(from).exits.into_iter().find(|exit| exit.to == spot);
        let sound = grown.opens(spot) == 0 && exit.is_some_and(|exit| grown.due(from, exit) == 0);
        grown.grow(spot);
        sound
    })
}

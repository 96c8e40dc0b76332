//! How soon the snake could eat on each free spot.

use super::{
    body::{Body, Time},
    streets::Spot,
};

/// Estimates of the first move on which the snake could eat, for every free spot at once.
///
/// This is Dijkstra's search, with a bucket for each move. It assumes that the snake can pass time
/// while it waits for its tail, and that a route never gets in its own way.
pub(super) struct Forecast<'a> {
    body: &'a Body,
    /// 0 until the spot is reached.
    eats: Vec<Time>,
    unreached: usize,
    agenda: Agenda,
}

impl<'a> Forecast<'a> {
    pub fn new(body: &'a Body) -> Self {
        let eats = vec![0; body.streets().spots()];
        let mut forecast = Self { body, eats, unreached: body.room(), agenda: Agenda::new(body) };
        let mut visits = vec![Visit { spot: body.head(), moves: 0 }];
        // The way home is a real route, and the only one to spots behind a room that must be filled.
        for (now, spot) in (1..).zip(body.way_home()) {
            forecast.agenda.take(now, &mut visits);
            visits.push(Visit { spot, moves: now });
            forecast.spread(&mut visits, now);
            if forecast.unreached == 0 {
                break;
            }
        }
        forecast
    }

    /// Settles `visits`, and all that they lead to by move `now`.
    fn spread(&mut self, visits: &mut Vec<Visit>, now: Time) {
        let mut next = 0;
        while let Some(&Visit { spot, moves }) = visits.get(next) {
            next += 1;
            if self.at(spot) != 0 {
                continue;
            }
            self.eats[usize::from(spot)] = now;
            self.unreached -= usize::from(self.body.opens(spot) == 0);
            for exit in self.body.streets().at(spot).exits {
                if self.at(exit.to) != 0 {
                    continue;
                }
                let visit = Visit { spot: exit.to, moves: self.body.opens(exit.to).max(moves + 1) };
                match visit.moves.max(self.body.due(spot, exit)) {
                    later if later > now => self.agenda.add(later, visit),
                    _ => visits.push(visit),
                }
            }
        }
        visits.clear();
    }

    /// The first move on which the snake could eat on `spot`, which is free.
    pub fn at(&self, spot: Spot) -> Time {
        self.eats[usize::from(spot)]
    }

    /// The expected number of moves to the next apple.
    pub fn mean(&self) -> f32 {
        let free = (0..self.eats.len() as Spot).filter(|&spot| self.body.opens(spot) == 0);
        let total: u32 = free.map(|spot| u32::from(self.at(spot))).sum();
        total as f32 / self.body.room().max(1) as f32
    }
}

/// The head reaching a spot after a number of moves, perhaps too soon to eat there.
#[derive(Clone, Copy)]
struct Visit {
    spot: Spot,
    moves: Time,
}

/// Visits by the move on which they could eat, as linked lists in one allocation.
struct Agenda {
    latest: Vec<Option<u16>>,
    visits: Vec<(Visit, Option<u16>)>,
}

impl Agenda {
    fn new(body: &Body) -> Self {
        let spots = body.streets().spots();
        Self { latest: vec![None; body.room() + 1], visits: Vec::with_capacity(2 * spots) }
    }

    /// Drops a visit that is later than the end of the way home.
    fn add(&mut self, time: Time, visit: Visit) {
        if let Some(latest) = self.latest.get_mut(usize::from(time)) {
            let before = latest.replace(self.visits.len() as u16);
            self.visits.push((visit, before));
        }
    }

    fn take(&self, time: Time, into: &mut Vec<Visit>) {
        let entry = |link: Option<u16>| link.map(|index| self.visits[usize::from(index)]);
        let list = std::iter::successors(entry(self.latest[usize::from(time)]), |it| entry(it.1));
        into.extend(list.map(|(visit, _)| visit));
    }
}

//! Estimates how soon the snake could eat an apple on each free spot. The mean over those spots is
//! the expected cost of the next apple, by which the search compares the bodies that routes leave.

use super::{
    body::{Body, Time},
    streets::Spot,
};

/// For every free spot, an estimate of the first move on which the snake could eat there.
///
/// This is Dijkstra's algorithm with a bucket queue. It is optimistic: it assumes that the snake
/// can idle while it waits for its tail, and that a route never gets in its own way.
pub(super) struct Forecast<'a> {
    body: &'a Body,
    /// The estimate for each spot, or 0 until the spot is reached.
    eats_at: Vec<Time>,
    unreached: usize,
    queue: BucketQueue,
}

impl<'a> Forecast<'a> {
    pub fn new(body: &'a Body) -> Self {
        let eats_at = vec![0; body.streets().spots()];
        let mut forecast =
            Self { body, eats_at, unreached: body.free_spots(), queue: BucketQueue::new(body) };
        let mut visits = vec![Visit { spot: body.head(), moves: 0 }];
        // The way to the tail is a real route, so no spot is reached later than along it. It is
        // also the only way to spots that lie beyond an area which must be filled first.
        for (now, spot) in (1..).zip(body.way_to_tail()) {
            forecast.queue.take(now, &mut visits);
            visits.push(Visit { spot, moves: now });
            forecast.spread(&mut visits, now);
            if forecast.unreached == 0 {
                break;
            }
        }
        forecast
    }

    /// Marks `visits` as reached on move `now`, with every spot that they lead to by then. Spots
    /// that can only be reached later go into the queue.
    fn spread(&mut self, visits: &mut Vec<Visit>, now: Time) {
        let mut next = 0;
        while let Some(&Visit { spot, moves }) = visits.get(next) {
            next += 1;
            if self.at(spot) != 0 {
                continue;
            }
            self.eats_at[usize::from(spot)] = now;
            self.unreached -= usize::from(self.body.opens(spot) == 0);
            for exit in self.body.streets().at(spot).exits {
                if self.at(exit.to) != 0 {
                    continue;
                }
                let visit = Visit { spot: exit.to, moves: self.body.opens(exit.to).max(moves + 1) };
                match visit.moves.max(self.body.may_eat_at(spot, exit)) {
                    later if later > now => self.queue.add(later, visit),
                    _ => visits.push(visit),
                }
            }
        }
        visits.clear();
    }

    /// The first move on which the snake could eat on `spot`, which is free.
    pub fn at(&self, spot: Spot) -> Time {
        self.eats_at[usize::from(spot)]
    }

    /// The expected number of moves to the next apple.
    pub fn mean(&self) -> f32 {
        let free = (0..self.eats_at.len() as Spot).filter(|&spot| self.body.opens(spot) == 0);
        let total: u32 = free.map(|spot| u32::from(self.at(spot))).sum();
        total as f32 / self.body.free_spots().max(1) as f32
    }
}

/// The head's arrival on a spot after `moves` moves. It may have to wait longer before it can eat
/// there, if it closed a loop on the way.
#[derive(Clone, Copy)]
struct Visit {
    spot: Spot,
    moves: Time,
}

/// Visits, grouped by the move on which they could eat. Each bucket is a linked list, and all the
/// lists share one vector.
struct BucketQueue {
    latest: Vec<Option<u16>>,
    visits: Vec<(Visit, Option<u16>)>,
}

impl BucketQueue {
    fn new(body: &Body) -> Self {
        let spots = body.streets().spots();
        Self { latest: vec![None; body.free_spots() + 1], visits: Vec::with_capacity(2 * spots) }
    }

    /// Queues a visit for move `time`. One that is due after every spot has been reached is
    /// dropped.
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

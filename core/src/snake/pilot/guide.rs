//! How far the apple is from each spot, for routes that must eat by a deadline.

use std::collections::VecDeque;

use super::{
    body::{Body, Time},
    streets::{Exit, LAP, Spot},
};

/// Beyond any deadline, with room to add a time to it.
const TOO_FAR: Time = Time::MAX / 2;

/// Distances to the apple, over the moves that the body allows a route which eats by the deadline.
pub(super) struct Guide {
    deadline: Time,
    distances: Vec<Time>,
    /// When every route passes the last gate before the apple; 0 if there is none.
    gate: Time,
}

impl Guide {
    /// Searches breadth-first, backwards from `apple`.
    ///
    /// A free spot with body in both its tiles is a gate. Passing it cuts off the room before it,
    /// so a route must fill that room first, which takes as long as it does on the way home.
    pub fn new(body: &Body, way_home: &[Spot], apple: Spot, deadline: Time) -> Self {
        let mut guide =
            Self { deadline, distances: vec![TOO_FAR; body.streets().spots()], gate: 0 };
        let mut by_tour = vec![0; body.streets().spots()];
        (1..).zip(way_home).for_each(|(time, &spot)| by_tour[usize::from(spot)] = time);
        guide.distances[usize::from(apple)] = 0;
        let mut queue = VecDeque::from([apple]);
        while let Some(to) = queue.pop_front() {
            let junction = body.streets().at(to);
            let distance = guide.distance(to);
            if junction.tiles.iter().all(|&tile| body.clears(tile) > deadline) {
                if by_tour[usize::from(to)] + distance > deadline {
                    continue;
                }
                guide.gate = guide.gate.max(by_tour[usize::from(to)]);
            }
            for (from, tile) in junction.entries {
                let in_time = body.opens(from) + distance < deadline
                    && body.due(from, Exit { to, tile }) <= deadline;
                if in_time && guide.distance(from) == TOO_FAR {
                    guide.distances[usize::from(from)] = distance + 1;
                    queue.push_back(from);
                }
            }
        }
        guide
    }

    fn distance(&self, spot: Spot) -> Time {
        self.distances[usize::from(spot)]
    }

    /// The earliest that a route on `spot` at move `now` can eat, or a lap past the deadline.
    pub fn arrival(&self, spot: Spot, now: Time) -> Time {
        let arrival = if now < self.gate { now } else { now + self.distance(spot) };
        arrival.min(self.deadline + LAP).max(now)
    }
}

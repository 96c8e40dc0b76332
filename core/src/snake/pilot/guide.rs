//! The beam search's heuristic: an estimate of how soon a partial route can reach the apple. It
//! leaves out the moves that the body would block for too long.

use std::collections::VecDeque;

use super::{
    body::{Body, Time},
    streets::{Exit, LAP, Spot},
};

/// The distance of a spot that cannot reach the apple in time. Adding a time to it cannot overflow.
const TOO_FAR: Time = Time::MAX / 2;

/// Each spot's distance to the apple, using only moves that a route can make and still eat by the
/// deadline.
pub(super) struct Guide {
    deadline: Time,
    distances: Vec<Time>,
    /// The move on which any route must pass the last gate before the apple; 0 if there is none.
    /// [`Guide::new`] says what a gate is.
    gate: Time,
}

impl Guide {
    /// Finds the distances by a breadth-first search backwards from `apple`.
    ///
    /// A *gate* is a free spot whose two tiles both hold body until after the deadline. Passing it
    /// would seal off the free area before it, so a route must fill that area first. It therefore
    /// reaches the gate on the same move as `way_to_tail` does.
    pub fn new(body: &Body, way_to_tail: &[Spot], apple: Spot, deadline: Time) -> Self {
        let mut guide =
            Self { deadline, distances: vec![TOO_FAR; body.streets().spots()], gate: 0 };
        let mut by_tour = vec![0; body.streets().spots()];
        (1..).zip(way_to_tail).for_each(|(time, &spot)| by_tour[usize::from(spot)] = time);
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
                    && body.may_eat_at(from, Exit { to, tile }) <= deadline;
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

    /// The earliest move on which a route that is on `spot` at move `now` can eat, capped at one
    /// lap past the deadline. Before the gate, being nearer gains nothing, so all spots rate alike.
    pub fn arrival(&self, spot: Spot, now: Time) -> Time {
        let arrival = if now < self.gate { now } else { now + self.distance(spot) };
        arrival.min(self.deadline + LAP).max(now)
    }
}

//! The autopilot. `docs/autopilot.md` explains the method.
//!
//! The invariant: whenever an apple appears, the body lies on a tour, a cycle along the
//! [`streets`] through every spot. Following that tour reaches any apple and keeps the invariant,
//! so the pilot always has a safe route, and takes another only if it ends on a tour too.

mod beam;
mod body;
mod branch;
mod clutter;
mod footprint;
mod forecast;
mod guide;
mod kind;
mod search;
mod streets;
#[cfg(test)]
mod tests;

use std::{cmp::Ordering, mem, sync::Arc};

use self::body::Body;
pub use self::kind::{BadPilot, PilotKind};
use self::streets::{Spot, Streets};
use super::geometry::{Cell, Direction, Size};

/// Steers a new snake until it fills a board without wrap-around. It sees only the present apple.
#[derive(Debug, Clone)]
pub struct Pilot {
    method: Method,
    body: Body,
    /// Kept beside the body because two cells can share a spot.
    head: Cell,
}

#[derive(Debug, Clone)]
enum Method {
    Search,
    /// A fixed tour, turned so that it ends at the head.
    Follow(Vec<Spot>),
}

impl Pilot {
    /// A pilot for a snake at its starting place.
    pub fn new(kind: PilotKind, size: Size) -> Self {
        let body = Body::starting(Arc::new(Streets::new(size)));
        let method = match kind {
            PilotKind::Best => Method::Search,
            PilotKind::Cycle => Method::Follow(body.tour()),
        };
        Self { method, body, head: size.starting_body()[0] }
    }

    /// The moves up to and including the one that eats `apple`, which the pilot takes as played.
    ///
    /// There are none only if `apple` cannot be there: it is off the board or under the snake.
    pub fn route(&mut self, apple: Cell) -> Vec<Direction> {
        if !self.body.leaves_room_for(apple) {
            return Vec::new();
        }
        let route = self.plan(self.body.streets().spot(apple));
        self.play(&route, apple)
    }

    fn plan(&mut self, apple: Spot) -> Vec<Spot> {
        match &mut self.method {
            Method::Search => search::best_route(&self.body, apple)
                .unwrap_or_else(|| follow(&mut self.body.tour(), apple)),
            Method::Follow(tour) => follow(tour, apple),
        }
    }

    fn play(&mut self, route: &[Spot], apple: Cell) -> Vec<Direction> {
        // The last apple of an odd board shares a spot with the tail, and nothing follows it.
        if self.body.room() > 0 {
            self.body = self.body.after(route).expect("every plan ends on a tour");
        }
        let streets = self.body.streets();
        let on_the_way = route[..route.len() - 1].iter().map(|&spot| streets.cell(spot));
        let steer = |to| direction(mem::replace(&mut self.head, to), to);
        on_the_way.chain([apple]).map(steer).collect()
    }
}

/// The route along `tour` to `apple`. The tour is turned to end there.
fn follow(tour: &mut [Spot], apple: Spot) -> Vec<Spot> {
    let moves = 1 + tour.iter().position(|&spot| spot == apple).expect("a tour has every spot");
    let route = tour[..moves].to_vec();
    tour.rotate_left(moves);
    route
}

fn direction(from: Cell, to: Cell) -> Direction {
    match (to.x.cmp(&from.x), to.y.cmp(&from.y)) {
        (Ordering::Less, _) => Direction::Left,
        (Ordering::Greater, _) => Direction::Right,
        (_, Ordering::Less) => Direction::Up,
        _ => Direction::Down,
    }
}

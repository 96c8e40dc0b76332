//! The autopilot, which fills the board in few moves and cannot lose.
//!
//! It treats rows and columns as one-way [`streets`]. A *tour* is a Hamiltonian cycle along them:
//! it visits every cell once. There are very many, since each spanning tree of the board's 2×2
//! blocks gives one, which runs around the tree's outline.
//!
//! ```text
//!      the streets                    a tour
//! · ← · ← · ← · ← · ← ·       · ← · ← · ← · ← · ← ·
//! ↓   ↑   ↓   ↑   ↓   ↑       ↓                   ↑
//! · → · → · → · → · → ·       ·   · → ·   · → · → ·
//! ↓   ↑   ↓   ↑   ↓   ↑       ↓   ↑   ↓   ↑
//! · ← · ← · ← · ← · ← ·       ·   ·   ·   · ← · ← ·
//! ↓   ↑   ↓   ↑   ↓   ↑       ↓   ↑   ↓           ↑
//! · → · → · → · → · → ·       · → ·   · → · → · → ·
//! ```
//!
//! **The invariant: whenever an apple appears, the body lies on some tour.** A [`Body`] cannot be
//! built otherwise. Following that tour reaches any apple within a lap of the board and keeps the
//! invariant, so there is always a route to fall back on.
//!
//! That alone makes the pilot safe, and the rest only saves moves. Once per apple, a beam
//! [`search`] looks for routes that leave the body on a tour, and takes the one with the least sum
//! of
//!
//! - its own moves,
//! - the moves that the next apple is likely to take ([`forecast`]), and
//! - the moves that the body's shape is likely to cost after that ([`clutter`]).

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

pub use self::kind::{BadPilot, PilotKind};
use self::{
    body::Body,
    streets::{Spot, Streets},
};
use super::geometry::{Cell, Direction, Size};

/// Steers a new snake until it fills the board. It sees only the present apple.
///
/// It never crosses an edge, so it plays the same game whether or not the board wraps.
#[derive(Debug, Clone)]
pub struct Pilot {
    method: Method,
    body: Body,
    /// The head's cell. The body has only its spot, which on an odd board may stand for two cells.
    head: Cell,
}

#[derive(Debug, Clone)]
enum Method {
    /// A fresh search for each apple.
    Search,
    /// One fixed tour, kept rotated so that its last spot is the head's.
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

    /// The moves up to and including the one that eats `apple`. The pilot assumes that they are
    /// played, and plans the next route from where they end.
    ///
    /// The route is empty only if `apple` is impossible: off the board, or under the snake.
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

    /// Moves the body along `route`, and returns the directions that do so.
    fn play(&mut self, route: &[Spot], apple: Cell) -> Vec<Direction> {
        // On a board with two odd sides, the last apple is in the spot that two cells share, when
        // every spot already holds body. The game ends there, so the body needs no update.
        if self.body.free_spots() > 0 {
            self.body = self.body.after(route).expect("every plan ends on a tour");
        }
        let streets = self.body.streets();
        let on_the_way = route[..route.len() - 1].iter().map(|&spot| streets.cell(spot));
        let steer = |to| direction(mem::replace(&mut self.head, to), to);
        on_the_way.chain([apple]).map(steer).collect()
    }
}

/// The route along `tour` to `apple`. The tour is then rotated so that it ends at the apple.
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

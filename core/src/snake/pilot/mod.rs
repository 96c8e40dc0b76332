//! The autopilot. `docs/autopilot.md` explains the method.
//!
//! The invariant: whenever an apple appears, the body lies on a tour, a cycle along the
//! [`streets`] through every spot. Following that tour reaches any apple and keeps the invariant,
//! so the pilot always has a safe route, and takes another only if it ends on a tour too.

mod search;
mod streets;
mod timetable;

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use self::streets::{Spot, Streets};
use self::timetable::{Timetable, is_sound};
use super::geometry::{Cell, Direction, Size};

/// How a [`Pilot`] chooses its routes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PilotKind {
    /// Searches for short routes that leave the body tidy.
    Best,
    /// Follows one fixed Hamiltonian cycle.
    Cycle,
}

/// Why something is not a [`PilotKind`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("a pilot is `best` or `cycle`")]
pub struct BadPilot;

impl fmt::Display for PilotKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Best => "best",
            Self::Cycle => "cycle",
        })
    }
}

impl FromStr for PilotKind {
    type Err = BadPilot;

    fn from_str(text: &str) -> Result<Self, BadPilot> {
        [Self::Best, Self::Cycle].into_iter().find(|kind| kind.to_string() == text).ok_or(BadPilot)
    }
}

/// Steers a new snake until it fills a board without wrap-around. It sees only the present apple.
#[derive(Debug, Clone)]
pub struct Pilot {
    method: Method,
    streets: Streets,
    /// From tail to head.
    body: Vec<Spot>,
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
        let (streets, start) = (Streets::new(size), size.starting_body());
        let body: Vec<_> = start.iter().rev().map(|&cell| streets.spot(cell)).collect();
        let method = match kind {
            PilotKind::Best => Method::Search,
            PilotKind::Cycle => Method::Follow(tour(&streets, &body)),
        };
        Self { method, streets, body, head: start[0] }
    }

    /// The moves up to and including the one that eats `apple`, which the pilot takes as played.
    ///
    /// There are none only if `apple` is off the board or the board is full.
    pub fn route(&mut self, apple: Cell) -> Vec<Direction> {
        let size = self.streets.size();
        if !size.contains(apple) || self.body.len() == size.area() {
            return Vec::new();
        }
        let route = self.plan(self.streets.spot(apple));
        self.body = after(&self.body, &route);
        let on_the_way = route[..route.len() - 1].iter().map(|&spot| self.streets.cell(spot));
        let steer = |to| direction(std::mem::replace(&mut self.head, to), to);
        on_the_way.chain([apple]).map(steer).collect()
    }

    fn plan(&mut self, apple: Spot) -> Vec<Spot> {
        let (streets, body) = (&self.streets, &self.body);
        match &mut self.method {
            Method::Search => search::route(&Timetable::new(streets, body), apple)
                .filter(|route| is_sound(streets, &after(body, route)))
                .unwrap_or_else(|| follow(&mut tour(streets, body), apple)),
            Method::Follow(tour) => follow(tour, apple),
        }
    }
}

/// A tour that ends with `body`.
fn tour(streets: &Streets, body: &[Spot]) -> Vec<Spot> {
    [&Timetable::new(streets, body).way_home(), body].concat()
}

/// The route along `tour` to `apple`. The tour is turned to end there.
fn follow(tour: &mut [Spot], apple: Spot) -> Vec<Spot> {
    let moves = 1 + tour.iter().position(|&spot| spot == apple).expect("a tour has every spot");
    let route = tour[..moves].to_vec();
    tour.rotate_left(moves);
    route
}

/// The body once it has followed `route` and eaten at the end of it.
fn after(body: &[Spot], route: &[Spot]) -> Vec<Spot> {
    body.iter().chain(route).skip(route.len() - 1).copied().collect()
}

fn direction(from: Cell, to: Cell) -> Direction {
    use std::cmp::Ordering::{Greater, Less};
    match (to.x.cmp(&from.x), to.y.cmp(&from.y)) {
        (Less, _) => Direction::Left,
        (Greater, _) => Direction::Right,
        (_, Less) => Direction::Up,
        _ => Direction::Down,
    }
}

//! A beam search for the route to the apple with the lowest cost, counting both its own moves and
//! what the body that it leaves will cost later.
//!
//! All partial routes advance together, a move at a time, while the tail moves out of their way.
//! After each move the [`Beam`] keeps the best [`Branch`] on each spot, and the [`Guide`] tells it
//! which spots lead to the apple soonest. A route may close a loop of tiles on the way, as long as
//! the tail undoes it before the snake eats.

use std::cmp::Ordering;

use super::{
    beam::{Beam, Entry},
    body::{Body, Time},
    branch::{Branch, SearchTree},
    clutter::Prices,
    forecast::Forecast,
    guide::Guide,
    streets::{LAP, Spot},
};

/// How many moves longer than the shortest a route may be, in return for a better-shaped body.
pub(super) const SLACK: Time = 8 * LAP;
/// How many of the best routes get a forecast of the next apple, the slowest part of rating one.
const FINALISTS: usize = 5;

/// The best route found to `apple` after which the body lies on a tour.
pub(super) fn best_route(body: &Body, apple: Spot) -> Option<Vec<Spot>> {
    let prices = Prices::new(body);
    let candidate = |route: Vec<Spot>| {
        let after = body.after(&route)?;
        Some(Candidate { cost: route.len() as f32 + prices.shape(&after), route, after })
    };
    let routes = Search::new(body, &prices, apple)?.run();
    let mut candidates = Vec::from_iter(routes.into_iter().filter_map(candidate));
    candidates.sort_by(Candidate::by_cost);
    candidates.truncate(FINALISTS);
    for finalist in &mut candidates {
        finalist.cost += prices.next_apple(&finalist.after);
    }
    candidates.into_iter().min_by(Candidate::by_cost).map(|best| best.route)
}

/// A route to the apple, with the body that it leaves.
struct Candidate {
    route: Vec<Spot>,
    after: Body,
    /// The route's length plus the expected cost of the body that it leaves, in moves.
    cost: f32,
}

impl Candidate {
    fn by_cost(&self, other: &Self) -> Ordering {
        self.cost.total_cmp(&other.cost).then_with(|| self.route.cmp(&other.route))
    }
}

struct Search<'a> {
    body: &'a Body,
    apple: Spot,
    way_to_tail: Vec<Spot>,
    tree: SearchTree<'a>,
    guide: Guide,
    /// The earliest move on which a branch is still expected to eat.
    earliest: Time,
    /// The last move worth trying.
    latest: Time,
    found: Vec<Vec<Spot>>,
}

impl<'a> Search<'a> {
    /// Returns `None` if the apple's spot is not free. That happens only in the spot that two cells
    /// share, while the body covers the other cell.
    fn new(body: &'a Body, prices: &'a Prices, apple: Spot) -> Option<Self> {
        let way_to_tail: Vec<_> = body.way_to_tail().collect();
        let by_tour = 1 + way_to_tail.iter().position(|&spot| spot == apple)? as Time;
        // Routes differ in length by whole laps of a 2×2 block, so round the forecast up to a
        // length that differs from the tour's by whole laps.
        let earliest = by_tour - (by_tour - Forecast::new(body).at(apple)) / LAP * LAP;
        let guide = Guide::new(body, &way_to_tail, apple, earliest + SLACK);
        let tree = SearchTree::new(body, prices);
        let latest = by_tour + SLACK;
        Some(Self { body, apple, way_to_tail, tree, guide, earliest, latest, found: Vec::new() })
    }

    /// Collects the routes that reach the apple, until [`SLACK`] moves after the first one does.
    fn run(mut self) -> Vec<Vec<Spot>> {
        let mut beam = Beam::new(self.body.streets().spots());
        let mut branches = vec![self.tree.root()];
        let mut now = 0;
        while !branches.is_empty() && now < self.latest {
            now += 1;
            for branch in branches.drain(..) {
                self.fork(&branch, now, &mut beam);
            }
            if self.found.is_empty() && beam.is_later_than(self.earliest) {
                self.postpone();
            }
            branches.extend(beam.take_best());
            branches.iter_mut().for_each(|branch| self.tree.keep(branch, now));
        }
        self.found
    }

    /// Moves the expected arrival `LAP` moves later, when no branch can reach the apple by
    /// `earliest`.
    fn postpone(&mut self) {
        self.earliest += LAP;
        self.guide = Guide::new(self.body, &self.way_to_tail, self.apple, self.earliest + SLACK);
    }

    /// Extends `parent` by each of its exits, as move number `now`. A branch that may eat the apple
    /// there is a finished route, and the others are offered to the beam.
    fn fork(&mut self, parent: &Branch, now: Time, beam: &mut Beam) {
        for side in 0..self.body.streets().at(parent.at).choices() {
            let Some(branch) = self.tree.grow(parent, side, now, self.earliest) else { continue };
            if branch.at != self.apple {
                let eats_at =
                    self.guide.arrival(branch.at, now).max(branch.may_eat_at).max(self.earliest);
                if branch.may_eat_at <= self.latest
                    && (eats_at <= self.latest || self.found.is_empty())
                {
                    beam.offer(Entry { branch, eats_at, from: parent.at });
                }
            } else if branch.may_eat_at <= now {
                self.found.push(self.tree.route(&branch));
                self.latest = self.latest.min(now + SLACK);
            }
        }
    }
}

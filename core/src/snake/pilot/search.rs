//! A beam search for the route that is cheapest now and later.
//!
//! All routes advance together, a move at a time, while the tail moves out of their way. After
//! each move the [`Beam`] keeps the best [`Branch`] on each spot, and the [`Guide`] tells it which
//! spots lead to the apple soonest. A route may close a loop of tiles on the way, as long as the
//! tail undoes it before the snake eats.

use std::cmp::Ordering;

use super::{
    beam::{Beam, Entry},
    body::{Body, Time},
    branch::{Branch, Tree},
    clutter::Prices,
    forecast::Forecast,
    guide::Guide,
    streets::{LAP, Spot},
};

/// How many moves longer than the shortest a route may be, to leave a tidier body.
pub(super) const SLACK: Time = 8 * LAP;
/// How many routes get a forecast of the next apple, the dearest part of judging one.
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
    /// In moves.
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
    way_home: Vec<Spot>,
    tree: Tree<'a>,
    guide: Guide,
    /// The earliest move on which a branch may still eat.
    earliest: Time,
    /// The last move worth trying.
    latest: Time,
    found: Vec<Vec<Spot>>,
}

impl<'a> Search<'a> {
    /// There is no search for an apple on a shared spot that holds body.
    fn new(body: &'a Body, prices: &'a Prices, apple: Spot) -> Option<Self> {
        let way_home: Vec<_> = body.way_home().collect();
        let by_tour = 1 + way_home.iter().position(|&spot| spot == apple)? as Time;
        // The forecast, rounded up to a length that a route can have.
        let earliest = by_tour - (by_tour - Forecast::new(body).at(apple)) / LAP * LAP;
        let guide = Guide::new(body, &way_home, apple, earliest + SLACK);
        let tree = Tree::new(body, prices);
        let latest = by_tour + SLACK;
        Some(Self { body, apple, way_home, tree, guide, earliest, latest, found: Vec::new() })
    }

    /// The routes that reach the apple, up to [`SLACK`] moves after the first.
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
            branches.iter_mut().for_each(|branch| self.tree.settle(branch, now));
        }
        self.found
    }

    /// Aims a lap later, because the forecast was too hopeful.
    fn postpone(&mut self) {
        self.earliest += LAP;
        self.guide = Guide::new(self.body, &self.way_home, self.apple, self.earliest + SLACK);
    }

    /// Tries each exit of `parent` as move `now`.
    fn fork(&mut self, parent: &Branch, now: Time, beam: &mut Beam) {
        for side in 0..self.body.streets().at(parent.at).choices() {
            let Some(branch) = self.tree.grow(parent, side, now, self.earliest) else { continue };
            if branch.at != self.apple {
                let eats = self.guide.arrival(branch.at, now).max(branch.due).max(self.earliest);
                if branch.due <= self.latest && (eats <= self.latest || self.found.is_empty()) {
                    beam.offer(Entry { branch, eats, from: parent.at });
                }
            } else if branch.due <= now {
                self.found.push(self.tree.route(&branch));
                self.latest = self.latest.min(now + SLACK);
            }
        }
    }
}

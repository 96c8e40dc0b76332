//! A beam search over spots and times, for the route that is cheapest now and later.

use super::beam::{Beam, Entry};
use super::body::{Body, Time};
use super::branch::{Branch, Tree};
use super::clutter::Prices;
use super::forecast::Forecast;
use super::guide::{Guide, LAP};
use super::streets::Spot;

/// How many moves longer than the shortest a route may be, to leave a tidier body.
const SLACK: Time = 8 * LAP;
/// How many routes get a forecast of the next apple, the dearest part of judging one.
const FINALISTS: usize = 5;

/// The best route found to `apple` after which the body lies on a tour.
pub(super) fn best_route(body: &Body, apple: Spot) -> Option<Vec<Spot>> {
    let prices = Prices::new(body);
    let priced = |route: Vec<Spot>| {
        let after = body.after(&route)?;
        Some((route.len() as f32 + prices.shape(&after), route, after))
    };
    let routes = Search::new(body, &prices, apple)?.run();
    let mut routes: Vec<_> = routes.into_iter().filter_map(priced).collect();
    routes.sort_by(|a, b| a.0.total_cmp(&b.0).then_with(|| a.1.cmp(&b.1)));
    let finalists = routes.into_iter().take(FINALISTS);
    let costs = finalists.map(|(cost, route, after)| (cost + prices.next_apple(&after), route));
    costs.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, route)| route)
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
        let earliest = by_tour - (by_tour - Forecast::new(body).at(apple)) / LAP * LAP;
        let guide = Guide::new(body, &way_home, apple, earliest + SLACK);
        let (tree, latest) = (Tree::new(body, prices), by_tour + SLACK);
        Some(Self { body, apple, way_home, tree, guide, earliest, latest, found: Vec::new() })
    }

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
                self.earliest += LAP;
                self.guide =
                    Guide::new(self.body, &self.way_home, self.apple, self.earliest + SLACK);
            }
            branches.extend(beam.take_best());
            branches.iter_mut().for_each(|branch| self.tree.settle(branch, now));
        }
        self.found
    }

    /// Tries each exit of `parent` as move `now`.
    fn fork(&mut self, parent: &Branch, now: Time, beam: &mut Beam) {
        let sides = if self.body.streets().at(parent.at).partner == parent.at { 1 } else { 2 };
        for side in 0..sides {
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

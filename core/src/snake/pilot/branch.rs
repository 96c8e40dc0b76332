//! Unfinished routes, and how each one grows by a move.

use super::{
    body::{Body, Time},
    clutter::Prices,
    footprint::Footprint,
    streets::{BORDER, Exit, Spot},
};

/// A route from the head that has not reached the apple.
pub(super) struct Branch {
    pub at: Spot,
    /// The first move on which it may eat, when the tail has undone every loop that it closed.
    pub due: Time,
    /// What it adds to the cost of the body's shape.
    pub clutter: f32,
    /// When the tail will have left its last cell on the border.
    border_clears: Time,
    last_step: StepId,
    /// For each tiling, the latest step whose gap is still free. Gaps fill in reverse order.
    gaps: [StepId; 2],
    footprint: Footprint,
}

type StepId = u32;

/// One move of a branch. Branches share the steps that they have in common.
#[derive(Clone, Copy, Default)]
struct Step {
    to: Spot,
    time: Time,
    previous: StepId,
    /// The gap that was the latest before this step left one.
    earlier_gap: StepId,
}

/// All the branches that one search grows from a body.
pub(super) struct Tree<'a> {
    body: &'a Body,
    prices: &'a Prices,
    /// The life that one move is worth.
    per_move: f32,
    /// The first is the root, which stands for no move.
    steps: Vec<Step>,
}

impl<'a> Tree<'a> {
    pub fn new(body: &'a Body, prices: &'a Prices) -> Self {
        let per_move = 1.0 / body.spots().len() as f32;
        Self { body, prices, per_move, steps: vec![Step::default()] }
    }

    /// The branch that has made no move.
    pub fn root(&self) -> Branch {
        let at = self.body.head();
        let footprint = Footprint::new(self.body.streets(), at);
        Branch { at, due: 0, clutter: 0.0, border_clears: 0, last_step: 0, gaps: [0; 2], footprint }
    }

    /// `branch` after it takes the exit on `side` as move `now`, unless that move is ruled out.
    /// Its clutter is priced as it will stand on move `eats`.
    ///
    /// The new branch shares its parent's footprint until it is passed to [`Tree::settle`].
    #[inline]
    pub fn grow(&mut self, branch: &Branch, side: usize, now: Time, eats: Time) -> Option<Branch> {
        let exit = self.body.streets().at(branch.at).exits[side];
        let due = branch.due.max(self.due(branch, exit, now)?);
        let last_step = self.steps.len() as StepId;
        let mut gaps = branch.gaps;
        let clutter = branch.clutter + self.clutter(branch, &mut gaps[side], now, eats);
        let previous = branch.last_step;
        let earlier_gap = branch.gaps[side];
        self.steps.push(Step { to: exit.to, time: now, previous, earlier_gap });
        let footprint = branch.footprint.clone();
        Some(Branch { at: exit.to, due, clutter, last_step, gaps, footprint, ..*branch })
    }

    /// The price of the segment that `branch` leaves behind on move `now`. That segment fills the
    /// `latest_gap` of the branch, fills a gap of the old body, or leaves a new gap.
    #[inline]
    fn clutter(&self, branch: &Branch, latest_gap: &mut StepId, now: Time, eats: Time) -> f32 {
        let junction = self.body.streets().at(branch.at);
        let life_of =
            |time: Time| (1.0 - f32::from(eats.saturating_sub(time)) * self.per_move).max(0.0);
        let life = life_of(now);
        let fill =
            |gap_life| self.prices.burial(life, gap_life) - self.prices.gap(junction, gap_life);
        let pairing = if junction.partner == branch.at {
            0.0
        } else if branch.footprint.has_spot(junction.partner) {
            let gap = self.steps[*latest_gap as usize];
            *latest_gap = gap.earlier_gap;
            fill(life_of(gap.time))
        } else if self.body.opens(junction.partner) > eats {
            fill(f32::from(self.body.opens(junction.partner) - eats) * self.per_move)
        } else {
            *latest_gap = self.steps.len() as StepId;
            self.prices.gap(junction, life)
        };
        self.prices.segment(junction, life) + pairing
    }

    /// When `branch` may eat if it takes `exit` as move `now`. It never enters a cell twice, and
    /// closes a loop with itself only through the border, which a short snake soon leaves.
    fn due(&self, branch: &Branch, exit: Exit, now: Time) -> Option<Time> {
        if self.body.opens(exit.to) > now || branch.footprint.has_spot(exit.to) {
            None
        } else if branch.footprint.has_spot(self.body.streets().at(branch.at).partner) {
            Some(0)
        } else if branch.footprint.has_tile(exit.tile) {
            (exit.tile == BORDER).then_some(branch.border_clears)
        } else {
            Some(self.body.due(branch.at, exit))
        }
    }

    /// Records the move `now` in a branch that the search keeps.
    pub fn settle(&self, branch: &mut Branch, now: Time) {
        let tiles = self.body.streets().at(branch.at).tiles;
        branch.footprint.enter(branch.at, tiles);
        if tiles[0] == BORDER {
            branch.border_clears = now + self.body.spots().len() as Time + 1;
        }
    }

    /// The spots that `branch` enters, in order.
    pub fn route(&self, branch: &Branch) -> Vec<Spot> {
        let mut step = self.steps[branch.last_step as usize];
        let mut route = vec![0; step.time.into()];
        for spot in route.iter_mut().rev() {
            *spot = step.to;
            step = self.steps[step.previous as usize];
        }
        route
    }
}

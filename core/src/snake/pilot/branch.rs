//! The search tree. Each branch is a partial route from the head. This module extends a branch by
//! one move, checks that the move is allowed, and keeps its running cost. `clutter` explains gaps,
//! burials and a segment's life.

use super::{
    body::{Body, Time},
    clutter::Prices,
    footprint::Footprint,
    streets::{BORDER, Exit, Spot},
};

/// A route from the head that has not reached the apple.
pub(super) struct Branch {
    pub at: Spot,
    /// The first move on which it may eat: by then the tail has undone every loop that it closed.
    pub may_eat_at: Time,
    /// How much its moves so far add to the cost of the body's shape.
    pub clutter: f32,
    /// The move by which the tail will have left the last border cell that this branch entered.
    border_clears: Time,
    last_move: MoveId,
    /// The latest move that left a gap which is still unfilled: first among the *round* moves, then
    /// among the *across* moves. A route fills its own gaps in reverse order, so each is the top of
    /// a stack.
    gaps: [MoveId; 2],
    footprint: Footprint,
}

type MoveId = u32;

/// A node of the search tree: one move, with a link to the move before it.
#[derive(Clone, Copy, Default)]
struct Move {
    to: Spot,
    time: Time,
    previous: MoveId,
    /// If this move left a gap, the gap beneath it on the stack in [`Branch::gaps`].
    earlier_gap: MoveId,
}

/// All the branches that one search grows from a body.
pub(super) struct SearchTree<'a> {
    body: &'a Body,
    prices: &'a Prices,
    /// How much of a segment's life passes with each move: one over the snake's length.
    per_move: f32,
    /// The moves of all branches. The first is the root, which stands for no move.
    moves: Vec<Move>,
}

impl<'a> SearchTree<'a> {
    pub fn new(body: &'a Body, prices: &'a Prices) -> Self {
        let per_move = 1.0 / body.spots().len() as f32;
        Self { body, prices, per_move, moves: vec![Move::default()] }
    }

    /// The branch that has made no move.
    pub fn root(&self) -> Branch {
        let at = self.body.head();
        let footprint = Footprint::new(self.body.streets(), at);
        Branch {
            at,
            may_eat_at: 0,
            clutter: 0.0,
            border_clears: 0,
            last_move: 0,
            gaps: [0; 2],
            footprint,
        }
    }

    /// Extends `branch` by the exit on `side` (0 for round, 1 for across), as move number `now`.
    /// Returns `None` if that move is not allowed. Clutter is priced as it will be on move
    /// `eats_at`.
    ///
    /// The new branch's footprint lacks this move until it is passed to [`SearchTree::keep`], which
    /// saves copying it for the branches that the beam drops.
    #[inline]
    pub fn grow(
        &mut self,
        branch: &Branch,
        side: usize,
        now: Time,
        eats_at: Time,
    ) -> Option<Branch> {
        let exit = self.body.streets().at(branch.at).exits[side];
        let may_eat_at = branch.may_eat_at.max(self.may_eat_at(branch, exit, now)?);
        let last_move = self.moves.len() as MoveId;
        let mut gaps = branch.gaps;
        let clutter = branch.clutter + self.clutter(branch, &mut gaps[side], now, eats_at);
        let previous = branch.last_move;
        let earlier_gap = branch.gaps[side];
        self.moves.push(Move { to: exit.to, time: now, previous, earlier_gap });
        let footprint = branch.footprint.clone();
        Some(Branch { at: exit.to, may_eat_at, clutter, last_move, gaps, footprint, ..*branch })
    }

    /// The cost of the body segment that `branch` leaves behind on move `now`.
    ///
    /// That depends on the cell's partner, the diagonal neighbour with the same exits. If the
    /// branch has been there, the segment fills its `latest_gap`. If the old body will still be
    /// there, it fills a gap of that body. Otherwise the partner is a new gap.
    #[inline]
    fn clutter(&self, branch: &Branch, latest_gap: &mut MoveId, now: Time, eats_at: Time) -> f32 {
        let junction = self.body.streets().at(branch.at);
        let life_of =
            |time: Time| (1.0 - f32::from(eats_at.saturating_sub(time)) * self.per_move).max(0.0);
        let life = life_of(now);
        let fill =
            |gap_life| self.prices.burial(life, gap_life) - self.prices.gap(junction, gap_life);
        let pairing = if junction.partner == branch.at {
            0.0
        } else if branch.footprint.has_spot(junction.partner) {
            let gap = self.moves[*latest_gap as usize];
            *latest_gap = gap.earlier_gap;
            fill(life_of(gap.time))
        } else if self.body.opens(junction.partner) > eats_at {
            fill(f32::from(self.body.opens(junction.partner) - eats_at) * self.per_move)
        } else {
            *latest_gap = self.moves.len() as MoveId;
            self.prices.gap(junction, life)
        };
        self.prices.segment(junction, life) + pairing
    }

    /// The first move on which `branch` may eat if it takes `exit` as move `now`, or `None` if it
    /// may not take that exit.
    ///
    /// A branch never enters a cell twice. It may close a loop with itself only through the border
    /// tile, which is so large that a short snake often re-enters it, and soon leaves it.
    fn may_eat_at(&self, branch: &Branch, exit: Exit, now: Time) -> Option<Time> {
        if self.body.opens(exit.to) > now || branch.footprint.has_spot(exit.to) {
            None
        } else if branch.footprint.has_spot(self.body.streets().at(branch.at).partner) {
            Some(0)
        } else if branch.footprint.has_tile(exit.tile) {
            (exit.tile == BORDER).then_some(branch.border_clears)
        } else {
            Some(self.body.may_eat_at(branch.at, exit))
        }
    }

    /// Adds move `now` to the footprint of a branch that has won a place in the beam.
    pub fn keep(&self, branch: &mut Branch, now: Time) {
        let tiles = self.body.streets().at(branch.at).tiles;
        branch.footprint.enter(branch.at, tiles);
        if tiles[0] == BORDER {
            branch.border_clears = now + self.body.spots().len() as Time + 1;
        }
    }

    /// The spots that `branch` enters, in order.
    pub fn route(&self, branch: &Branch) -> Vec<Spot> {
        let mut last = self.moves[branch.last_move as usize];
        let mut route = vec![0; last.time.into()];
        for spot in route.iter_mut().rev() {
            *spot = last.to;
            last = self.moves[last.previous as usize];
        }
        route
    }
}

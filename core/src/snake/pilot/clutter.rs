//! What the shape of a body will cost on the apples to come, in moves.
//!
//! The cost is a weighted sum over the body's segments, in these terms:
//!
//! - A *gap* is a free cell whose [partner](Junction::partner) holds body. The head reaches it only
//!   by running alongside the body or by waiting for the tail, so an apple there is slow to get.
//! - A *burial* is a gap that was filled long after it was left. It will be a gap again from when
//!   the tail leaves the older partner until it leaves the newer one.
//! - A segment's *life* is how long it will stay, as a share of the snake's length: near 1 behind
//!   the head, and near 0 at the tail. Each cost grows with it.
//!
//! Prices use only arithmetic and square roots, which IEEE 754 fixes to the last bit, so a game is
//! the same on every machine.

use super::{body::Body, forecast::Forecast, streets::Junction};

/// The weights of a body's features, in moves, at one stage of a game.
pub(super) struct Prices {
    next_apple: f32,
    gap: f32,
    young_gap: f32,
    remote_gap: f32,
    burial: f32,
    remote_segment: f32,
}

/// The prices at eight stages of a game. Each row has the share of the board that the snake fills,
/// and then the fields of [`Prices`] in order. Between two rows, prices are interpolated.
///
/// They are rounded least-squares fits, from games on 30×30, of the moves that followed a shape.
#[rustfmt::skip]
const STAGES: [(f32, [f32; 6]); 8] = [
    (0.00, [1.00,  0.0,  0.2, -0.1, 0.1, -0.10]),
    (0.09, [0.90,  0.0,  0.6, -0.2, 0.3, -0.15]),
    (0.25, [0.88,  0.1,  1.8, -0.9, 0.7, -0.17]),
    (0.42, [0.76,  1.7,  1.6, -1.6, 1.7, -0.28]),
    (0.58, [0.62,  6.3, -2.6, -1.9, 3.5, -0.39]),
    (0.75, [0.68, 11.2, -8.2, -1.8, 4.4, -0.48]),
    (0.89, [1.20,  4.0, -2.7, -0.7, 1.2, -0.30]),
    (1.00, [1.20,  0.5, -0.4, -0.1, 0.2, -0.10]),
];
/// The side of the board on which the prices were fitted.
const FITTED_SIDE: f32 = 30.0;
/// The mean over a board's cells of `remoteness`, the squared distance from the centre.
const USUAL_REMOTENESS: f32 = 2.0 / 3.0;

impl Prices {
    /// The prices for snakes as long as `body`.
    pub fn new(body: &Body) -> Self {
        let spots = body.streets().spots() as f32;
        let full = body.spots().len() as f32 / spots;
        let stage = STAGES.partition_point(|&(share, _)| share < full);
        let (start, from) = STAGES[stage - 1];
        let (end, to) = STAGES[stage];
        let [next_apple, shape @ ..]: [f32; 6] =
            std::array::from_fn(|i| from[i] + (to[i] - from[i]) * (full - start) / (end - start));
        // On a smaller board the snake is shorter, so a shape lasts for fewer apples and matters
        // less.
        let scale = (spots.sqrt() / FITTED_SIDE).min(1.0);
        let [gap, young_gap, remote_gap, burial, remote_segment] = shape.map(|price| price * scale);
        Self { next_apple, gap, young_gap, remote_gap, burial, remote_segment }
    }

    /// The cost of a segment for where it lies. It is cheaper near the edge, where it is seldom in
    /// the way.
    pub fn segment(&self, at: &Junction, life: f32) -> f32 {
        life * self.remote_segment * (at.remoteness - USUAL_REMOTENESS)
    }

    /// The cost of the gap beside a segment whose partner is free.
    pub fn gap(&self, at: &Junction, life: f32) -> f32 {
        life * (self.gap + self.young_gap * life + self.remote_gap * at.remoteness)
    }

    /// The cost of a burial, a gap that was filled late. It grows with the time between the tail
    /// leaving the two partner cells.
    pub fn burial(&self, life: f32, partner_life: f32) -> f32 {
        self.burial * (life - partner_life)
    }

    /// The cost of the expected moves to the next apple. Its weight is not 1, because the cost of
    /// the shape already predicts some of those moves.
    pub fn next_apple(&self, body: &Body) -> f32 {
        self.next_apple * Forecast::new(body).mean()
    }

    /// The total cost of the segments, gaps and burials of `body`.
    pub fn shape(&self, body: &Body) -> f32 {
        let per_move = 1.0 / body.spots().len() as f32;
        let life = |spot| f32::from(body.opens(spot) - 1) * per_move;
        let cost = |&spot| {
            let at = body.streets().at(spot);
            let pairing = match body.opens(at.partner) {
                0 => self.gap(at, life(spot)),
                opens if opens < body.opens(spot) => self.burial(life(spot), life(at.partner)),
                _ => 0.0,
            };
            self.segment(at, life(spot)) + pairing
        };
        let behind_head = &body.spots()[..body.spots().len() - 1];
        behind_head.iter().map(cost).sum()
    }
}

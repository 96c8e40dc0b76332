//! The snake's body as the pilot sees it. This module keeps the invariant that the body lies on a
//! *tour*, a cycle through every cell. It also knows when the tail will have left each spot (a
//! cell) and each tile (a square of cells); `streets` defines both.

use std::sync::Arc;

use super::streets::{Exit, Spot, Streets, Tile};
use crate::snake::geometry::Cell;

/// A number of moves from now.
pub(super) type Time = u16;

/// A snake that lies on a tour. The constructors refuse any other.
///
/// The test is that it follows the one-way streets, and closes no loop of tiles in either tiling.
/// That is enough, for this reason. Its *across* moves link blocks into a tree, and its *round*
/// moves link shifted tiles into another. The two tilings are planar duals, so the first tree can
/// be grown to span all blocks without crossing the second. The outline of that spanning tree is a
/// tour on which the body lies.
#[derive(Debug, Clone)]
pub(super) struct Body {
    streets: Arc<Streets>,
    /// The spots that the snake covers, from tail to head.
    spots: Vec<Spot>,
    /// For each spot, the value of [`Body::opens`].
    spot_opens: Vec<Time>,
    /// For each tile, the value of [`Body::clears`].
    tile_clears: Vec<Time>,
}

impl Body {
    pub fn starting(streets: Arc<Streets>) -> Self {
        let spots = streets.size().starting_body().map(|cell| streets.spot(cell));
        Self::new(streets, spots.into_iter().rev()).expect("the streets suit a new snake")
    }

    /// The body on `spots`, from tail to head, if it lies on a tour.
    fn new(streets: Arc<Streets>, mut spots: impl Iterator<Item = Spot>) -> Option<Self> {
        let mut body = Self {
            spots: Vec::with_capacity(streets.spots()),
            spot_opens: vec![0; streets.spots()],
            tile_clears: vec![0; streets.tiles()],
            streets,
        };
        body.grow(spots.next()?);
        for spot in spots {
            body.safe_exits().find(|&to| to == spot)?;
            body.grow(spot);
        }
        Some(body)
    }

    /// The body once it has followed `route` and eaten at the end, if that lies on a tour.
    pub fn after(&self, route: &[Spot]) -> Option<Self> {
        let spots = self.spots.iter().chain(route).skip(route.len() - 1);
        Self::new(Arc::clone(&self.streets), spots.copied())
    }

    fn grow(&mut self, spot: Spot) {
        self.spots.push(spot);
        // The tail leaves the nth spot on move n. The spot opens one move later, so that the head
        // never enters the cell that the tail is just leaving.
        let opens = self.spots.len() as Time + 1;
        self.spot_opens[usize::from(spot)] = opens;
        for tile in self.streets.at(spot).tiles {
            self.tile_clears[usize::from(tile)] = opens;
        }
    }

    /// The free spots that the head can enter without closing a loop of tiles, if the tail stays
    /// put.
    fn safe_exits(&self) -> impl Iterator<Item = Spot> {
        let head = self.head();
        let junction = self.streets.at(self.head());
        let safe = move |exit: &Exit| self.opens(exit.to) == 0 && self.may_eat_at(head, *exit) == 0;
        junction.exits.into_iter().take(junction.choices()).filter(safe).map(|exit| exit.to)
    }

    pub fn streets(&self) -> &Streets {
        &self.streets
    }

    /// The spots that the snake covers, from tail to head.
    pub fn spots(&self) -> &[Spot] {
        &self.spots
    }

    pub fn head(&self) -> Spot {
        self.spots[self.spots.len() - 1]
    }

    /// The number of free spots.
    pub fn free_spots(&self) -> usize {
        self.streets.spots() - self.spots.len()
    }

    /// Whether an apple could be on `cell`. The spot that two cells share on an odd board always
    /// has room, since the body covers at most one of the two.
    pub fn leaves_room_for(&self, cell: Cell) -> bool {
        let free = |spot| self.opens(spot) == 0 || self.streets.shared_spot() == Some(spot);
        self.streets.size().contains(cell) && free(self.streets.spot(cell))
    }

    /// The first move that may enter `spot`; 0 if it is free.
    pub fn opens(&self, spot: Spot) -> Time {
        self.spot_opens[usize::from(spot)]
    }

    /// The first move by which every spot of `tile` is open; 0 if the tile holds no body.
    pub fn clears(&self, tile: Tile) -> Time {
        self.tile_clears[usize::from(tile)]
    }

    /// The first move on which a route may eat, if it takes `exit` from `from`.
    ///
    /// Entering a tile that holds body closes a loop, unless the body last left that tile from the
    /// partner of `from`. A loop is allowed on the way, but the tail must have left the tile by the
    /// time the snake eats, so that the body is on a tour again.
    pub fn may_eat_at(&self, from: Spot, exit: Exit) -> Time {
        let clears = self.clears(exit.tile);
        if clears == self.opens(self.streets.at(from).partner) { 0 } else { clears }
    }

    /// Every free spot, in the order of a tour from the head to the tail.
    ///
    /// A body on a tour always has a safe exit, and taking any safe exit leaves it on a tour. So
    /// taking the first one each time fills the board.
    pub fn way_to_tail(&self) -> impl Iterator<Item = Spot> + use<> {
        let mut grown = self.clone();
        std::iter::from_fn(move || {
            let spot = grown.safe_exits().next()?;
            grown.grow(spot);
            Some(spot)
        })
    }

    /// A tour that ends with this body.
    pub fn tour(&self) -> Vec<Spot> {
        self.way_to_tail().chain(self.spots.iter().copied()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Grows `body` by every sequence of safe exits, and counts the complete tours that result.
    fn count_tours(body: &Body) -> usize {
        if body.free_spots() == 0 {
            let exits = body.streets.at(body.head()).exits;
            assert!(exits.iter().any(|exit| exit.to == body.spots[0]), "open: {:?}", body.spots);
            return 1;
        }
        let through = |spot| {
            let mut grown = body.clone();
            grown.grow(spot);
            count_tours(&grown)
        };
        let tours = body.safe_exits().map(through).sum();
        assert!(tours > 0, "stuck: {:?}", body.spots);
        tours
    }

    #[test]
    fn the_bodies_that_can_be_built_are_exactly_those_on_a_tour() {
        const SPANNING_TREES_OF_3X3_BLOCKS: usize = 192;
        for size in ["6x6", "6x7", "7x6", "7x7"] {
            let streets = Arc::new(Streets::new(size.parse().unwrap()));
            for tail in 0..streets.spots() as Spot {
                let body = Body::new(Arc::clone(&streets), [tail].into_iter()).unwrap();
                assert_eq!(count_tours(&body), SPANNING_TREES_OF_3X3_BLOCKS, "{tail} on {size}");
            }
        }
    }
}

//! The board as a grid of one-way streets.
//!
//! Rows and columns alternate in direction, so a cell has two exits. One goes *round*, staying in
//! the cell's 2×2 block, and the other goes *across* into the next block.
//!
//! The board is tiled twice: by those blocks, and by the same squares shifted one cell diagonally,
//! where the whole border counts as one tile. Going across enters a new block, and going round
//! enters a new shifted tile. `body` uses the tiles to tell whether a snake lies on a tour.
//!
//! ```text
//!    blocks        shifted tiles
//! A A B B C C       # # # # # #
//! A A B B C C       # p p q q #
//! D D E E F F       # p p q q #
//! D D E E F F       # # # # # #
//! ```

use crate::snake::geometry::{Cell, Direction, Size};

/// A place on a tour, numbered like the cells in reading order. Each spot is one cell, except for
/// [`Streets::shared_spot`].
pub(super) type Spot = u16;
/// A tile of either tiling, by number.
pub(super) type Tile = u16;

/// A tile that holds no cell. If a cell has only one exit, that exit is said to enter this tile, so
/// that such a move is never taken to close a loop.
const NO_TILE: Tile = 0;
/// The shifted tile that holds every cell on the edge of the board.
pub(super) const BORDER: Tile = 1;

/// The number of moves around one block. Two routes between the same cells differ in length by a
/// multiple of this, unless one takes a detour along an odd side.
pub(super) const LAP: u16 = 4;

/// One way out of a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Exit {
    pub to: Spot,
    /// The tile that the move enters.
    pub tile: Tile,
}

/// A cell's place in the streets.
#[derive(Debug, Clone, Copy)]
pub(super) struct Junction {
    /// The exit that goes round, then the one that goes across. A cell with one exit lists it
    /// twice.
    pub exits: [Exit; 2],
    /// The spots with an exit to this cell, each with the tile that the move enters. A cell with
    /// one entry lists it twice.
    pub entries: [(Spot, Tile); 2],
    /// The diagonal neighbour with the same two exits, or the cell itself if it has one exit. On a
    /// tour, partners both go round or both go across.
    pub partner: Spot,
    /// The shifted tile and the block that hold the cell.
    pub tiles: [Tile; 2],
    /// The squared distance from the centre: about 1 in the middle of an edge and 2 in a corner.
    pub remoteness: f32,
}

impl Junction {
    /// How many different exits there are.
    pub fn choices(&self) -> usize {
        if self.exits[0] == self.exits[1] { 1 } else { 2 }
    }
}

/// The streets of one board. Their directions are chosen so that a new snake already follows them.
///
/// An odd side leaves one row or column outside the blocks, and the street along the border covers
/// it by detours. With two odd sides, no cycle can visit every cell. The far corner then shares a
/// spot with the cell diagonally inside it: they have the same neighbours on the street, so a tour
/// can pass through either.
#[derive(Debug, Clone)]
pub(super) struct Streets {
    size: Size,
    junctions: Vec<Junction>,
}

impl Streets {
    pub fn new(size: Size) -> Self {
        let mut streets = Self { size, junctions: Vec::new() };
        streets.junctions =
            (0..streets.spots()).map(|at| streets.junction(size.cell(at))).collect();
        // A cell has one or two entries. A forward pass leaves the last of them in slot 0, and a
        // backward pass leaves the first in slot 1.
        let spots = 0..streets.spots() as Spot;
        spots.clone().for_each(|from| streets.note_entries(from, 0));
        spots.rev().for_each(|from| streets.note_entries(from, 1));
        streets
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of spots, which is the length of a tour.
    pub fn spots(&self) -> usize {
        self.size.area() & !1
    }

    /// One more than the highest number that a tile can have.
    pub fn tiles(&self) -> usize {
        usize::from(BORDER) + 1 + self.size.area() / 2
    }

    pub fn at(&self, spot: Spot) -> &Junction {
        &self.junctions[usize::from(spot)]
    }

    pub fn spot(&self, cell: Cell) -> Spot {
        let index = self.size.index(cell);
        self.shared_spot().filter(|_| index == self.spots()).unwrap_or(index as Spot)
    }

    /// The spot that two cells share, on a board with two odd sides.
    pub fn shared_spot(&self) -> Option<Spot> {
        (self.spots() < self.size.area()).then(|| self.size.index(self.last()) as Spot)
    }

    pub fn cell(&self, spot: Spot) -> Cell {
        self.size.cell(spot.into())
    }

    /// The far corner of the part of the board that blocks cover.
    fn last(&self) -> Cell {
        Cell { x: (self.size.width() & !1) - 1, y: (self.size.height() & !1) - 1 }
    }

    fn junction(&self, cell: Cell) -> Junction {
        let (exits, partner) = self.exits_and_partner(cell);
        let offset = |at: u8, side: u8| (2.0 * f32::from(at) + 1.0) / f32::from(side) - 1.0;
        let x = offset(cell.x, self.size.width());
        let y = offset(cell.y, self.size.height());
        Junction {
            exits,
            entries: Default::default(),
            partner: self.spot(partner),
            tiles: self.tiles_of(cell),
            remoteness: x * x + y * y,
        }
    }

    fn note_entries(&mut self, from: Spot, slot: usize) {
        for exit in self.at(from).exits {
            self.junctions[usize::from(exit.to)].entries[slot] = (from, exit.tile);
        }
    }

    fn exits_and_partner(&self, cell: Cell) -> ([Exit; 2], Cell) {
        let last = self.last();
        let (row, column) = self.directions(Cell { x: cell.x.min(last.x), y: cell.y.min(last.y) });
        let in_blocks = |cell: &Cell| cell.x <= last.x && cell.y <= last.y;
        let ahead = |direction| self.size.step(cell, direction).filter(in_blocks);
        let (Some(a), Some(b)) = (ahead(row), ahead(column)) else {
            let to = self.spot(self.only_exit(cell, row, column));
            return ([Exit { to, tile: NO_TILE }; 2], cell);
        };
        let ends = if a.x / 2 == cell.x / 2 { [a, b] } else { [b, a] };
        let exit =
            |side: usize| Exit { to: self.spot(ends[side]), tile: self.tiles_of(ends[side])[side] };
        ([exit(0), exit(1)], Cell { x: a.x, y: b.y })
    }

    /// The directions of the row and the column through `cell`.
    fn directions(&self, cell: Cell) -> (Direction, Direction) {
        let start = self.size.starting_body()[0].y;
        let row = if cell.y % 2 == start % 2 { Direction::Right } else { Direction::Left };
        let column = if cell.x % 2 == start % 2 { Direction::Up } else { Direction::Down };
        (row, column)
    }

    /// The next cell along the border, for a cell with a single exit. The street turns into the
    /// extra row or column of an odd side where it can.
    fn only_exit(&self, cell: Cell, row: Direction, column: Direction) -> Cell {
        let last = self.last();
        let sideways =
            cell.y <= last.y && (cell.x > last.x || row == Direction::Right && cell.x == last.x);
        let in_order = if sideways { [row, column] } else { [column, row] };
        let next = in_order.into_iter().find_map(|direction| self.size.step(cell, direction));
        next.expect("no street ends in a corner")
    }

    fn tiles_of(&self, cell: Cell) -> [Tile; 2] {
        let last = self.last();
        let square =
            |x: u8, y: u8| Tile::from(y / 2) * Tile::from(last.x / 2 + 1) + Tile::from(x / 2);
        let block = BORDER + 1 + 2 * square(cell.x.min(last.x), cell.y.min(last.y));
        let inside = (1..last.x).contains(&cell.x) && (1..last.y).contains(&cell.y);
        [if inside { BORDER + 2 + 2 * square(cell.x - 1, cell.y - 1) } else { BORDER }, block]
    }
}

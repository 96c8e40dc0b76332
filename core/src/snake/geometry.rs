//! Cells, directions and board sizes, and how to step from one cell to the next.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A place on the board; `[0, 0]` is the top left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(from = "(u8, u8)", into = "(u8, u8)")]
pub struct Cell {
    /// The column.
    pub x: u8,
    /// The row.
    pub y: u8,
}

impl From<(u8, u8)> for Cell {
    fn from((x, y): (u8, u8)) -> Self {
        Self { x, y }
    }
}

impl From<Cell> for (u8, u8) {
    fn from(cell: Cell) -> Self {
        (cell.x, cell.y)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// Where the head goes on a tick.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    /// All four directions.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The direction named by `U`, `D`, `L` or `R`, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        "UDLR".find(letter.to_ascii_uppercase()).map(|index| Self::ALL[index])
    }

    /// The opposite direction.
    pub fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    fn offset(self) -> (i16, i16) {
        match self {
            Self::Up => (0, -1),
            Self::Down => (0, 1),
            Self::Left => (-1, 0),
            Self::Right => (1, 0),
        }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["up", "down", "left", "right"][*self as usize])
    }
}

/// A board's width and height, each within [`Size::SIDES`].
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(try_from = "(u8, u8)", into = "(u8, u8)")]
pub struct Size {
    width: u8,
    height: u8,
}

/// Why something is not a [`Size`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error(
    "a board is WIDTHxHEIGHT, with sides from {} to {}",
    Size::SIDES.start(),
    Size::SIDES.end()
)]
pub struct BadSize;

impl Size {
    /// The lengths that a side may have.
    pub const SIDES: RangeInclusive<u8> = 6..=100;
    /// The 30×30 board.
    pub const CLASSIC: Self = Self { width: 30, height: 30 };

    /// A size, if both sides are within [`Size::SIDES`].
    pub fn new(width: u8, height: u8) -> Result<Self, BadSize> {
        let fits = Self::SIDES.contains(&width) && Self::SIDES.contains(&height);
        fits.then_some(Self { width, height }).ok_or(BadSize)
    }

    /// The number of columns.
    pub fn width(self) -> u8 {
        self.width
    }

    /// The number of rows.
    pub fn height(self) -> u8 {
        self.height
    }

    /// The number of cells.
    pub fn area(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    /// Whether `cell` is on the board.
    pub fn contains(self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    /// The cell next to `cell`, unless an edge is in the way.
    pub(super) fn step(self, cell: Cell, direction: Direction) -> Option<Cell> {
        let (dx, dy) = direction.offset();
        let x = u8::try_from(i16::from(cell.x) + dx).ok()?;
        let y = u8::try_from(i16::from(cell.y) + dy).ok()?;
        Some(Cell { x, y }).filter(|&next| self.contains(next))
    }

    /// The cell next to `cell` on a board whose opposite edges are joined.
    pub(super) fn step_wrapping(self, cell: Cell, direction: Direction) -> Cell {
        let (dx, dy) = direction.offset();
        let wrap = |at: u8, by: i16, side: u8| (i16::from(at) + by).rem_euclid(side.into()) as u8;
        Cell { x: wrap(cell.x, dx, self.width), y: wrap(cell.y, dy, self.height) }
    }

    /// The position of `cell` in reading order.
    pub(super) fn index(self, cell: Cell) -> usize {
        usize::from(cell.y) * usize::from(self.width) + usize::from(cell.x)
    }

    /// The cell at `index` in reading order.
    pub(super) fn cell(self, index: usize) -> Cell {
        let width = usize::from(self.width);
        Cell { x: (index % width) as u8, y: (index / width) as u8 }
    }

    /// A new snake, head first and heading right. Its head is at (5, 5), or nearer the top left on
    /// a small board.
    pub(super) fn starting_body(self) -> [Cell; 3] {
        let x = 5.min(self.width / 2);
        let y = 5.min(self.height / 2);
        [0, 1, 2].map(|behind| Cell { x: x - behind, y })
    }
}

impl Default for Size {
    fn default() -> Self {
        Self::CLASSIC
    }
}

impl TryFrom<(u8, u8)> for Size {
    type Error = BadSize;

    fn try_from((width, height): (u8, u8)) -> Result<Self, BadSize> {
        Self::new(width, height)
    }
}

impl From<Size> for (u8, u8) {
    fn from(size: Size) -> Self {
        (size.width, size.height)
    }
}

impl FromStr for Size {
    type Err = BadSize;

    fn from_str(text: &str) -> Result<Self, BadSize> {
        let (width, height) = text.split_once(['x', 'X', '×']).ok_or(BadSize)?;
        Self::new(width.parse().or(Err(BadSize))?, height.parse().or(Err(BadSize))?)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_parse_within_their_limits() {
        assert_eq!("40x6".parse(), Size::new(40, 6));
        for text in ["5x30", "30x101", "99999x99999", "30", "x"] {
            assert_eq!(text.parse::<Size>(), Err(BadSize), "{text}");
        }
    }

    #[test]
    fn edges_stop_a_step_or_wrap_it() {
        let size = Size::new(8, 6).unwrap();
        let corner = Cell { x: 0, y: 5 };
        assert_eq!(size.step(corner, Direction::Left), None);
        assert_eq!(size.step(corner, Direction::Down), None);
        assert_eq!(size.step_wrapping(corner, Direction::Left), Cell { x: 7, y: 5 });
        assert_eq!(size.step_wrapping(corner, Direction::Down), Cell { x: 0, y: 0 });
    }

    #[test]
    fn the_start_moves_inward_on_a_small_board() {
        assert_eq!(Size::CLASSIC.starting_body()[0], Cell { x: 5, y: 5 });
        assert_eq!(Size::new(6, 6).unwrap().starting_body()[0], Cell { x: 3, y: 3 });
    }
}

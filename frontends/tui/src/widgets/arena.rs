//! A Snake board with square cells, as large as the room allows.
//!
//! A character is two pixels, one above the other, and a cell is `scale` pixels each way.

use parlor_core::snake::{self, Board, Cell, Colour, Outcome};
use ratatui::{
    layout::{Margin, Rect, Size},
    style::{Color, Style},
    symbols::border,
    widgets::Block,
};

use crate::paint::{Canvas, Palette, centred, theme};

const LARGEST_SCALE: u16 = 6;
/// From this scale on, a gap always shows where the body runs alongside itself.
const OUTLINED_SCALE: u16 = 3;
const PANEL: Size = Size::new(36, 17);
const GUTTER: u16 = 2;

/// A wall one pixel thick, on the very edge of the board.
const WALL: border::Set = border::Set {
    top_left: "▄",
    top_right: "▄",
    bottom_left: "▀",
    bottom_right: "▀",
    vertical_left: "█",
    vertical_right: "█",
    horizontal_top: "▄",
    horizontal_bottom: "▀",
};

pub(crate) struct Arena<'a> {
    pub board: &'a Board,
    pub ghost: Option<&'a Board>,
    /// The cells that the head is about to visit.
    pub route: &'a [Cell],
    /// Whether the snake will fill the board, and is worth thinning to show how it winds.
    pub is_winding: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pixel {
    Floor {
        is_lighter: bool,
    },
    /// Brighter near the head, which shows the way through a tangle.
    Route {
        cells_ahead: usize,
    },
    Ghost {
        is_head: bool,
    },
    Apple,
    Snake(Colour),
    Wall,
}

impl Arena<'_> {
    /// The least room for a board and the panel beside it.
    pub(crate) fn smallest(size: snake::Size) -> Size {
        let board = walled(size, 1);
        Size::new(board.width + GUTTER + PANEL.width, board.height.max(PANEL.height))
    }

    /// Draws the board, and returns the room for a panel beside it.
    pub(crate) fn draw(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let (setup, palette) = (self.board.setup(), canvas.palette());
        let fits = |&scale: &u16| {
            let board = walled(setup.size, scale);
            board.width + GUTTER + PANEL.width <= area.width && board.height <= area.height
        };
        let scale = (1..=LARGEST_SCALE).rfind(fits).unwrap_or(1);
        let outer = walled(setup.size, scale);
        let whole =
            centred(area, outer.width + GUTTER + PANEL.width, outer.height.max(PANEL.height));
        let walls = Rect { width: outer.width, height: outer.height, ..whole };

        let has_crashed = matches!(self.board.summary().outcome, Outcome::Wall | Outcome::Bite);
        let wall_colour = if has_crashed { theme::BAD } else { Color::Indexed(242) };
        let edge = match (setup.wrap, palette) {
            (true, _) => border::LIGHT_DOUBLE_DASHED,
            (false, Palette::Colour) => WALL,
            (false, Palette::Plain) => border::DOUBLE,
        };
        canvas.render(walls, Block::bordered().border_set(edge).border_style(wall_colour));

        let (floor, picture) = (walls.inner(Margin::new(1, 1)), self.picture(scale));
        for place in floor.positions() {
            let (x, y) = (place.x - floor.x, (place.y - floor.y) * 2);
            let (upper, lower) = (picture.get(x, y), picture.get(x, y + 1));
            let Some(cell) = canvas.cell(place.x, place.y) else { continue };
            match (palette, upper.colour(wall_colour), lower.colour(wall_colour)) {
                (Palette::Plain, ..) => cell.set_char(plain_glyph(upper, lower)),
                (_, upper, lower) if upper == lower => cell.set_bg(lower),
                (_, upper, lower) => cell.set_char('▄').set_style(Style::new().fg(lower).bg(upper)),
            };
        }
        Rect::new(walls.right() + GUTTER, whole.y, PANEL.width, area.bottom() - whole.y)
    }

    fn picture(&self, scale: u16) -> Picture {
        let mut picture = Picture::of_floor(self.board.setup().size, scale);
        let head = self.board.snake().head();
        let route = [head].into_iter().chain(self.route.iter().copied());
        let route =
            route.enumerate().map(|(cells_ahead, cell)| (cell, Pixel::Route { cells_ahead }));
        picture.chain(route, scale - 1);
        let gap = u16::from(scale >= OUTLINED_SCALE || (self.is_winding && scale > 1));
        let ghost = self.ghost.iter().flat_map(|ghost| ghost.snake().nodes());
        picture.chain(
            ghost.map(|node| (node.cell(), Pixel::Ghost { is_head: node.colour == Colour::Red })),
            gap,
        );
        picture.chain(self.board.apple().map(|apple| (apple, Pixel::Apple)), gap);
        let body = self.board.snake().nodes();
        picture.chain(body.map(|node| (node.cell(), Pixel::Snake(node.colour))), gap);
        picture
    }
}

/// The characters that a board and its walls take.
fn walled(size: snake::Size, scale: u16) -> Size {
    let (width, height) = (u16::from(size.width()) * scale, u16::from(size.height()) * scale);
    Size::new(width + 2, height.div_ceil(2) + 2)
}

struct Picture {
    pixels: Vec<Pixel>,
    width: u16,
    scale: u16,
}

impl Picture {
    fn of_floor(size: snake::Size, scale: u16) -> Self {
        let (width, height) = (u16::from(size.width()) * scale, u16::from(size.height()) * scale);
        let floor = |x, y| Pixel::Floor { is_lighter: (x / scale + y / scale) % 2 == 1 };
        let pixels = (0..height).flat_map(|y| (0..width).map(move |x| floor(x, y))).collect();
        Self { pixels, width, scale }
    }

    /// An odd number of pixel rows leaves half a character below the board, which is wall.
    fn get(&self, x: u16, y: u16) -> Pixel {
        self.pixels.get(self.index(x, y)).copied().unwrap_or(Pixel::Wall)
    }

    fn index(&self, x: u16, y: u16) -> usize {
        usize::from(y) * usize::from(self.width) + usize::from(x)
    }

    /// Paints cells that follow one another, each joined to the one before, and `gap` pixels thinner.
    fn chain(&mut self, cells: impl IntoIterator<Item = (Cell, Pixel)>, gap: u16) {
        let mut before = None;
        for (cell, pixel) in cells {
            let touches = |other: &Cell| other.x.abs_diff(cell.x) + other.y.abs_diff(cell.y) == 1;
            let joined = before.replace(cell).filter(touches).unwrap_or(cell);
            let span = |own: u8, other: u8| {
                let start = u16::from(own) * self.scale + gap / 2;
                let end = start + self.scale - gap;
                start - gap * u16::from(other < own)..end + gap * u16::from(other > own)
            };
            let (columns, rows) = (span(cell.x, joined.x), span(cell.y, joined.y));
            for y in rows {
                let row = self.index(columns.start, y)..self.index(columns.end, y);
                self.pixels[row].fill(pixel);
            }
        }
    }
}

impl Pixel {
    /// The board brings its own dark floor, so that white joints show on a white terminal.
    fn colour(self, wall: Color) -> Color {
        Color::Indexed(match self {
            Self::Floor { is_lighter } => 233 + u8::from(is_lighter),
            Self::Route { cells_ahead: ..12 } => 137,
            Self::Route { cells_ahead: ..36 } => 95,
            Self::Route { .. } => 238,
            Self::Ghost { is_head: false } => 239,
            Self::Ghost { is_head: true } => 244,
            Self::Apple => 220,
            Self::Snake(Colour::Red) => 196,
            Self::Snake(Colour::Green) => 41,
            Self::Snake(Colour::Blue) => 33,
            Self::Snake(Colour::White) => 254,
            Self::Wall => return wall,
        })
    }
}

/// Without colour the body is solid, the apple half as wide, a ghost two dots and the route one.
fn plain_glyph(upper: Pixel, lower: Pixel) -> char {
    use Pixel::{Apple, Ghost, Route, Snake, Wall};
    let dots = |pixel, ghost: u32, route: u32| match pixel {
        Ghost { .. } => ghost,
        Route { .. } => route,
        _ => 0,
    };
    match (upper, lower) {
        (Snake(Colour::Red), Snake(Colour::Red)) => '▒',
        (Apple, Apple) => '@',
        (Snake(_), Snake(_) | Wall) => '█',
        (Snake(_), Apple) => '▛',
        (Apple, Snake(_) | Wall) => '▙',
        (Snake(_), _) => '▀',
        (_, Snake(_) | Wall) => '▄',
        (Apple, _) => '▘',
        (_, Apple) => '▖',
        _ => match dots(upper, 0x11, 0x02) | dots(lower, 0x84, 0x40) {
            0 => ' ',
            braille => char::from_u32(0x2800 | braille).unwrap_or(' '),
        },
    }
}

//! A Snake board with square cells, as large as the room allows.
//!
//! A character is two pixels, one above the other, and a cell is `scale` pixels each way.

use std::cmp;

use parlor_core::snake::{self, Board, Cell, Colour, Outcome};
use ratatui::{
    layout::{Margin, Position, Rect, Size},
    style::{Color, Style},
    symbols::border,
    widgets::Block,
};

use crate::paint::{Canvas, Palette, centred, theme};

const LARGEST_SCALE: u16 = 6;
const MOST_SHRINKING: u16 = 10;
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
        let board = walled(pixels(size, 1));
        Size::new(board.width + GUTTER + PANEL.width, board.height.max(PANEL.height))
    }

    /// Draws the board, and returns the room for a panel beside it.
    pub(crate) fn draw(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let room = Size::new(area.width.saturating_sub(GUTTER + PANEL.width), area.height);
        let picture = self.fitted(room);
        let outer = walled(picture.size);
        let whole =
            centred(area, outer.width + GUTTER + PANEL.width, outer.height.max(PANEL.height));
        let walls = Rect { width: outer.width, height: outer.height, ..whole };
        self.paint(canvas, walls, &picture);
        Rect::new(walls.right() + GUTTER, whole.y, PANEL.width, area.bottom() - whole.y)
    }

    /// Draws the board with no panel.
    pub(crate) fn draw_alone(&self, canvas: &mut Canvas, area: Rect) {
        let picture = self.fitted(area.as_size());
        let outer = walled(picture.size);
        self.paint(canvas, centred(area, outer.width, outer.height), &picture);
    }

    /// The largest picture that fits. If the room is short, a pixel stands for several cells.
    fn fitted(&self, room: Size) -> Picture {
        let size = self.board.setup().size;
        let fits =
            |pixels| walled(pixels).width <= room.width && walled(pixels).height <= room.height;
        match (1..=LARGEST_SCALE).rfind(|&scale| fits(pixels(size, scale))) {
            Some(scale) => self.picture(scale),
            None => {
                let by = (2..MOST_SHRINKING).find(|&by| fits(shrunk(pixels(size, 1), by)));
                self.picture(1).shrunk(by.unwrap_or(MOST_SHRINKING))
            }
        }
    }

    fn paint(&self, canvas: &mut Canvas, walls: Rect, picture: &Picture) {
        let setup = self.board.setup();
        let palette = canvas.palette();
        let has_crashed = matches!(self.board.summary().outcome, Outcome::Wall | Outcome::Bite);
        let wall_colour = if has_crashed { theme::BAD } else { Color::Indexed(242) };
        let edge = match (setup.wrap, palette) {
            (true, _) => border::LIGHT_DOUBLE_DASHED,
            (false, Palette::Colour) => WALL,
            (false, Palette::Plain) => border::DOUBLE,
        };
        canvas.render(walls, Block::bordered().border_set(edge).border_style(wall_colour));

        let floor = walls.inner(Margin::new(1, 1));
        for place in floor.positions() {
            let x = place.x - floor.x;
            let y = (place.y - floor.y) * 2;
            let upper = picture.get(x, y);
            let lower = picture.get(x, y + 1);
            let Some(cell) = canvas.cell(place.x, place.y) else { continue };
            match (palette, upper.colour(wall_colour), lower.colour(wall_colour)) {
                (Palette::Plain, ..) => cell.set_char(plain_glyph(upper, lower, picture.is_thin)),
                (_, upper, lower) if upper == lower => cell.set_bg(lower),
                (_, upper, lower) => cell.set_char('▄').set_style(Style::new().fg(lower).bg(upper)),
            };
        }
    }

    fn picture(&self, scale: u16) -> Picture {
        let mut picture = Picture::of_floor(self.board.setup().size, scale);
        let head = self.board.snake().head();
        let route = [head].into_iter().chain(self.route.iter().copied());
        let route =
            route.enumerate().map(|(cells_ahead, cell)| (cell, Pixel::Route { cells_ahead }));
        picture.chain(route, scale - 1);
        let gap = u16::from(scale >= OUTLINED_SCALE || (self.is_winding && scale > 1));
        picture.is_thin = scale - gap == 1;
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
fn walled(pixels: Size) -> Size {
    Size::new(pixels.width + 2, pixels.height.div_ceil(2) + 2)
}

fn pixels(size: snake::Size, scale: u16) -> Size {
    Size::new(u16::from(size.width()) * scale, u16::from(size.height()) * scale)
}

fn shrunk(pixels: Size, by: u16) -> Size {
    Size::new(pixels.width.div_ceil(by), pixels.height.div_ceil(by))
}

struct Picture {
    pixels: Vec<Pixel>,
    size: Size,
    scale: u16,
    /// Whether the snake is one pixel thick.
    is_thin: bool,
}

impl Picture {
    fn of_floor(size: snake::Size, scale: u16) -> Self {
        let size @ Size { width, height } = pixels(size, scale);
        let floor = |x, y| Pixel::Floor { is_lighter: (x / scale + y / scale) % 2 == 1 };
        let pixels = (0..height).flat_map(|y| (0..width).map(move |x| floor(x, y))).collect();
        Self { pixels, size, scale, is_thin: false }
    }

    /// Each square of `by` pixels becomes the one among them that matters most.
    fn shrunk(self, by: u16) -> Self {
        let size = shrunk(self.size, by);
        let mut pixels = vec![Pixel::Floor { is_lighter: false }; size.area() as usize];
        for Position { x, y } in Rect::from(self.size).positions() {
            let kept = &mut pixels[usize::from(y / by * size.width + x / by)];
            *kept = cmp::max_by_key(self.get(x, y), *kept, Pixel::weight);
        }
        Self { pixels, size, ..self }
    }

    /// An odd number of pixel rows leaves half a character below the board, which is wall.
    fn get(&self, x: u16, y: u16) -> Pixel {
        self.pixels.get(self.index(x, y)).copied().unwrap_or(Pixel::Wall)
    }

    fn index(&self, x: u16, y: u16) -> usize {
        usize::from(y) * usize::from(self.size.width) + usize::from(x)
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
            let columns = span(cell.x, joined.x);
            let rows = span(cell.y, joined.y);
            for y in rows {
                let row = self.index(columns.start, y)..self.index(columns.end, y);
                self.pixels[row].fill(pixel);
            }
        }
    }
}

impl Pixel {
    fn weight(&self) -> u8 {
        match self {
            Self::Floor { .. } | Self::Wall => 0,
            Self::Route { .. } => 1,
            Self::Ghost { .. } => 2,
            Self::Snake(Colour::Red) => 5,
            Self::Snake(_) => 3,
            Self::Apple => 4,
        }
    }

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
/// The head is shaded, or round if it has only half a character.
fn plain_glyph(upper: Pixel, lower: Pixel, is_thin: bool) -> char {
    use Pixel::{Apple, Ghost, Route, Snake, Wall};
    let dots = |pixel, ghost: u32, route: u32| match pixel {
        Ghost { .. } => ghost,
        Route { .. } => route,
        _ => 0,
    };
    match (upper, lower) {
        (Snake(Colour::Red), Snake(Colour::Red)) => '▒',
        (Snake(Colour::Red), Snake(_)) | (Snake(_), Snake(Colour::Red)) if is_thin => '◙',
        (Snake(Colour::Red), Apple) | (Apple, Snake(Colour::Red)) if is_thin => '◉',
        (Snake(Colour::Red), _) if is_thin => '◓',
        (_, Snake(Colour::Red)) if is_thin => '◒',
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

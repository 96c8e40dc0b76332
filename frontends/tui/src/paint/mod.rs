//! Drawing that clips to its area, remembers what can be clicked, and works without colour.

mod text;
pub(crate) mod theme;

use std::env;

use jiff::{Timestamp, tz::TimeZone};
use parlor_core::Name;
use ratatui::{
    buffer::{Buffer, Cell},
    layout::{Constraint::Length, Position, Rect},
    style::{Color, Modifier, Stylize},
    text::Line,
    widgets::{Block, BorderType, Clear, Padding, Widget},
};

use crate::input::Input;

pub(crate) use text::{bar, capitalised, fit, grouped, many, padded, wrap};

/// How things are shown on this machine.
#[derive(Clone)]
pub(crate) struct Look {
    pub palette: Palette,
    pub zone: TimeZone,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Palette {
    Colour,
    /// Glyphs and weight carry everything.
    Plain,
}

impl Look {
    pub(crate) fn of_environment() -> Self {
        let is_plain = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let palette = if is_plain { Palette::Plain } else { Palette::Colour };
        Self { palette, zone: TimeZone::system() }
    }
}

/// One frame in the making.
pub(crate) struct Canvas<'a> {
    buffer: &'a mut Buffer,
    look: Look,
    now_ms: i64,
    player: Option<Name>,
    hotspots: Vec<(Rect, Input)>,
    cursor: Option<Position>,
}

impl<'a> Canvas<'a> {
    pub(crate) fn new(
        buffer: &'a mut Buffer,
        look: Look,
        now_ms: i64,
        player: Option<Name>,
    ) -> Self {
        Self { buffer, look, now_ms, player, hotspots: Vec::new(), cursor: None }
    }

    /// Ends the frame, and returns what can be clicked and where the cursor goes.
    pub(crate) fn finish(self) -> (Vec<(Rect, Input)>, Option<Position>) {
        if self.look.palette == Palette::Plain {
            for cell in &mut self.buffer.content {
                cell.modifier.set(Modifier::DIM, cell.fg == theme::MUTED);
                cell.set_fg(Color::Reset).set_bg(Color::Reset);
            }
        }
        (self.hotspots, self.cursor)
    }

    pub(crate) fn palette(&self) -> Palette {
        self.look.palette
    }

    /// Whose turn it is.
    pub(crate) fn player(&self) -> Option<&Name> {
        self.player.as_ref()
    }

    pub(crate) fn cell(&mut self, x: u16, y: u16) -> Option<&mut Cell> {
        self.buffer.cell_mut((x, y))
    }

    pub(crate) fn render(&mut self, area: Rect, widget: impl Widget) {
        widget.render(area.intersection(self.buffer.area), self.buffer);
    }

    /// Draws in the first row of `area`, ending in an ellipsis if the line is too long.
    pub(crate) fn line<'t>(&mut self, area: Rect, line: impl Into<Line<'t>>) {
        let line = line.into();
        let row = Rect { height: area.height.min(1), ..area };
        if line.width() <= row.width.into() || row.is_empty() {
            return self.render(row, line);
        }
        self.render(Rect { x: row.right() - 1, width: 1, ..row }, Line::styled("…", line.style));
        self.render(Rect { width: row.width - 1, ..row }, line.left_aligned());
    }

    /// Draws as many lines as fit.
    pub(crate) fn lines<'t>(&mut self, area: Rect, lines: impl IntoIterator<Item: Into<Line<'t>>>) {
        area.rows().zip(lines).for_each(|(row, line)| self.line(row, line));
    }

    /// Draws a quiet frame, and returns its inside.
    pub(crate) fn panel(&mut self, area: Rect, title: &str) -> Rect {
        self.frame(area, title, theme::MUTED)
    }

    /// Draws the frame of what has the keyboard, and returns its inside.
    pub(crate) fn focused_panel(&mut self, area: Rect, title: &str) -> Rect {
        self.frame(area, title, theme::ACCENT)
    }

    /// Draws a frame over the screen, which can then no longer be clicked.
    pub(crate) fn popup(&mut self, area: Rect, title: &str) -> Rect {
        self.hotspots.retain(|(spot, _)| spot.bottom() == self.buffer.area.bottom());
        self.cursor = None;
        self.buffer.content.iter_mut().filter(|cell| cell.bg == Color::Reset).for_each(|cell| {
            cell.fg = theme::MUTED;
        });
        self.clear(area);
        self.focused_panel(area, title)
    }

    /// Draws a frame over a part of the screen, and leaves the rest at work.
    pub(crate) fn toast(&mut self, area: Rect, colour: Color) -> Rect {
        self.cursor.take_if(|cursor| area.contains(*cursor));
        self.clear(area);
        self.frame(area, "", colour)
    }

    /// Says at the foot of a list what could not be read for it, and returns the room above.
    pub(crate) fn damage(&mut self, area: Rect, damage: &[String]) -> Rect {
        let Some(first) = damage.first() else { return area };
        let above = Rect { height: area.height - 1, ..area };
        self.line(Rect { y: above.bottom(), ..area }, format!("✗ {first}").fg(theme::BAD));
        above
    }

    /// Makes a click in `area` mean `input`.
    pub(crate) fn hotspot(&mut self, area: Rect, input: Input) {
        self.hotspots.push((area, input));
    }

    pub(crate) fn put_cursor(&mut self, position: Position) {
        self.cursor = Some(position);
    }

    /// A moment in at most 11 columns: today's as a time, and any other as a date.
    pub(crate) fn when(&self, time_ms: i64) -> String {
        let is_today = self.format_time(time_ms, "%F") == self.format_time(self.now_ms, "%F");
        self.format_time(time_ms, if is_today { "today %R" } else { "%-d %b %Y" })
    }

    pub(crate) fn format_time(&self, time_ms: i64, format: &str) -> String {
        let local = |time: Timestamp| time.to_zoned_datetime(self.look.zone.clone());
        let time = Timestamp::from_millisecond(time_ms).map(local);
        time.map(|time| time.strftime(format).to_string()).unwrap_or_default()
    }

    fn clear(&mut self, area: Rect) {
        // A wide character just outside would spill over the frame.
        self.render(Rect { x: area.x.saturating_sub(1), width: area.width + 2, ..area }, Clear);
    }

    fn frame(&mut self, area: Rect, title: &str, colour: Color) -> Rect {
        let mut block = Block::bordered().border_type(BorderType::Rounded).border_style(colour);
        if !title.is_empty() {
            let title = format!(" {} ", fit(title, area.width.saturating_sub(5)));
            block = block.title(vec!["─".into(), title.fg(Color::Reset).bold()]);
        }
        let block = block.padding(Padding::horizontal(1));
        self.render(area, &block);
        block.inner(area)
    }
}

/// A rectangle of at most this size in the middle of `area`.
pub(crate) fn centred(area: Rect, width: u16, height: u16) -> Rect {
    area.centered(Length(width), Length(height))
}

//! A pop-up that says something, and waits for a button.

use ratatui::{
    crossterm::event::KeyCode,
    layout::{Constraint::*, Layout, Rect},
};

use super::buttons::{Button, Buttons};
use crate::{
    input::Input,
    paint::{Canvas, centred, theme, wrap},
};

const COLUMNS: u16 = 72;

pub(crate) struct Question {
    title: String,
    paragraphs: Vec<String>,
    /// The first has the focus, so it should be one that does no harm.
    buttons: &'static [Button],
    focus: Buttons,
    /// Lines that are above the pop-up.
    scroll: usize,
}

impl Question {
    pub(crate) fn new(
        title: impl Into<String>,
        paragraphs: Vec<String>,
        buttons: &'static [Button],
    ) -> Self {
        Self { title: title.into(), paragraphs, buttons, focus: Buttons::default(), scroll: 0 }
    }

    /// The key of the button that `input` presses, if any.
    pub(crate) fn handle(&mut self, input: &Input) -> Option<char> {
        let rows = match (input, input.key()) {
            (&Input::Scroll(rows), _) => rows,
            (_, KeyCode::Up) => -1,
            (_, KeyCode::Down) => 1,
            (_, KeyCode::PageUp) => -10,
            (_, KeyCode::PageDown) => 10,
            _ => return Some(self.buttons[self.focus.handle(input, self.buttons)?].key),
        };
        self.scroll = self.scroll.saturating_add_signed(rows);
        None
    }

    pub(crate) fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let width = area.width.min(COLUMNS);
        let lines = Vec::from_iter(self.paragraphs.iter().flat_map(|it| wrap(it, width - 4)));
        let height = (lines.len() + 3 + usize::from(Buttons::HEIGHT)).min(area.height.into());
        let inside = canvas.popup(centred(area, width, height as u16), &self.title);
        let [words, more, buttons] =
            inside.layout(&Layout::vertical([Fill(1), Length(1), Length(Buttons::HEIGHT)]));
        let hidden = lines.len().saturating_sub(words.height.into());
        self.scroll = self.scroll.min(hidden);
        if self.scroll < hidden {
            canvas.line(more, theme::aside(format!("↓ {} more", hidden - self.scroll)));
        }
        canvas.lines(words, lines.into_iter().skip(self.scroll));
        self.focus.draw(canvas, buttons, self.buttons);
    }
}

//! A row of buttons, for keys or the mouse.

use ratatui::{
    crossterm::event::KeyCode,
    layout::{Constraint::Length, Flex, Layout, Rect},
    style::{Color, Style, Stylize},
    text::Line,
    widgets::{Block, BorderType},
};
use unicode_width::UnicodeWidthStr;

use crate::{
    input::Input,
    paint::{Canvas, theme},
};

const NARROWEST: u16 = 9;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Button {
    /// Presses it, and is underlined in its label.
    pub key: char,
    pub label: &'static str,
    pub colour: Color,
}

/// Which button of a row has the focus.
#[derive(Debug, Default)]
pub(crate) struct Buttons {
    focus: usize,
}

impl Buttons {
    pub(crate) const HEIGHT: u16 = 3;

    /// The index of the button that `input` presses, if any.
    pub(crate) fn handle(&mut self, input: &Input, buttons: &[Button]) -> Option<usize> {
        let count = buttons.len();
        match input.key() {
            KeyCode::Left | KeyCode::BackTab => self.focus = (self.focus + count - 1) % count,
            KeyCode::Right | KeyCode::Tab => self.focus = (self.focus + 1) % count,
            KeyCode::Enter | KeyCode::Char(' ') => return Some(self.focus),
            KeyCode::Char(key) => {
                return buttons.iter().position(|button| button.key.eq_ignore_ascii_case(&key));
            }
            _ => {}
        }
        None
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, area: Rect, buttons: &[Button]) {
        let width = |button: &Button| Length(NARROWEST.max(button.label.width() as u16 + 4));
        let row = Layout::horizontal(buttons.iter().map(width)).flex(Flex::Center).spacing(1);
        for (index, (button, &place)) in buttons.iter().zip(&*row.split(area)).enumerate() {
            let (border, style) = if index == self.focus {
                (BorderType::QuadrantInside, Style::from(button.colour).reversed().bold())
            } else {
                (BorderType::Rounded, Style::from(button.colour))
            };
            let colour = if index == self.focus { button.colour } else { theme::MUTED };
            let block = Block::bordered().border_type(border).border_style(colour);
            canvas.render(place, &block);
            canvas.line(block.inner(place), button.caption().style(style).centered());
            canvas.hotspot(place, Input::Key(KeyCode::Char(button.key)));
        }
    }
}

impl Button {
    fn caption(&self) -> Line<'static> {
        let Some(at) = self.label.to_ascii_lowercase().rfind(self.key) else {
            return self.label.into();
        };
        let before = &self.label[..at];
        let key = &self.label[at..=at];
        let after = &self.label[at + 1..];
        Line::from_iter([before.into(), key.underlined(), after.into()])
    }
}

//! A cursor in a list of any length. Only the rows in sight are ever drawn.

use std::ops::Range;

use ratatui::{
    crossterm::event::KeyCode,
    layout::{Margin, Rect},
    style::{Color, Style},
    text::Line,
    widgets::Block,
};

use crate::{
    input::Input,
    paint::{Canvas, theme},
};

/// Rows kept in sight on both sides of the cursor.
const CONTEXT_ROWS: usize = 2;

#[derive(Debug, Default)]
pub(crate) struct List {
    pub selected: usize,
    top: usize,
    /// The rows in sight when it was last drawn.
    height: usize,
}

impl List {
    pub(crate) fn at(selected: usize) -> Self {
        Self { selected, ..Self::default() }
    }

    /// Moves the cursor among `count` rows, and says whether `input` was for the list.
    pub(crate) fn handle(&mut self, input: &Input, count: usize) -> bool {
        let page = self.height.max(1) as isize;
        let by = match (input, input.key()) {
            (&Input::Pick(row), _) => row as isize - self.selected as isize,
            (&Input::Scroll(rows), _) => rows,
            (_, KeyCode::Up | KeyCode::Char('k')) => -1,
            (_, KeyCode::Down | KeyCode::Char('j')) => 1,
            (_, KeyCode::PageUp) => -page,
            (_, KeyCode::PageDown) => page,
            (_, KeyCode::Home) => isize::MIN,
            (_, KeyCode::End) => isize::MAX,
            _ => return false,
        };
        self.selected = self.selected.saturating_add_signed(by).min(count.saturating_sub(1));
        true
    }

    /// Whether `input` chooses the selected row: Enter, or a second click.
    pub(crate) fn is_chosen_by(&self, input: &Input) -> bool {
        input.key() == KeyCode::Enter || *input == Input::Pick(self.selected)
    }

    /// Scrolls the cursor into sight, and returns the rows that `area` then shows.
    pub(crate) fn scroll(&mut self, area: Rect, count: usize) -> Range<usize> {
        self.height = area.height.into();
        self.selected = self.selected.min(count.saturating_sub(1));
        let context = CONTEXT_ROWS.min(self.height.saturating_sub(1) / 2);
        let lowest_top = (self.selected + context + 1).saturating_sub(self.height);
        self.top = self.top.max(lowest_top).min(self.selected.saturating_sub(context));
        self.top = self.top.min(count.saturating_sub(self.height));
        self.top..count.min(self.top + self.height)
    }

    /// Draws the rows in sight inside a panel, whose right edge becomes the scroll bar.
    pub(crate) fn draw<'a>(
        &mut self,
        canvas: &mut Canvas,
        area: Rect,
        count: usize,
        line: impl Fn(&Canvas, usize) -> Line<'a>,
    ) {
        let shown = self.scroll(area, count);
        for (row, index) in area.rows().zip(shown.clone()) {
            canvas.line(row, line(canvas, index));
            canvas.hotspot(row, Input::Pick(index));
            if index == self.selected {
                Self::highlight(canvas, row);
            }
        }
        if shown.len() < count {
            let length = (shown.len() * shown.len() / count).max(1);
            let start = shown.start * (shown.len() - length) / (count - shown.len());
            for y in start..start + length {
                let place = Rect::new(area.right() + 1, area.y + y as u16, 1, 1);
                canvas.line(place, Line::styled("┃", theme::ACCENT));
            }
        }
    }

    /// Marks a row of a panel as the selected one.
    pub(crate) fn highlight(canvas: &mut Canvas, row: Rect) {
        let style = Style::new().fg(theme::ACCENT).bg(Color::Reset).reversed().bold();
        canvas.render(row.outer(Margin::new(1, 0)), Block::new().style(style));
    }
}

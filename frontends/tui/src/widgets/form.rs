//! A pop-up with a few fields to fill in.

use ratatui::{
    crossterm::event::KeyCode,
    layout::{Constraint::*, Layout, Rect},
};

use super::field::{Field, form_row};
use crate::{
    input::{Hint, Input},
    paint::{Canvas, centred, theme},
};

/// What a field is for.
pub(crate) struct Blank {
    pub label: &'static str,
    /// Stands in the field while it is empty.
    pub hint: &'static str,
    pub is_needed: bool,
}

pub(crate) struct Form {
    title: &'static str,
    note: &'static str,
    blanks: &'static [Blank],
    pub fields: Vec<Field>,
    focus: usize,
}

impl Form {
    pub(crate) const HINTS: [Hint; 2] = [("enter", "next, then done"), ("tab", "other field")];

    pub(crate) fn new(title: &'static str, note: &'static str, blanks: &'static [Blank]) -> Self {
        let fields = blanks.iter().map(|_| Field::default()).collect();
        Self { title, note, blanks, fields, focus: 0 }
    }

    pub(crate) fn focused(&self) -> &Field {
        &self.fields[self.focus]
    }

    /// The text of a field, unless it is blank.
    pub(crate) fn filled(&self, index: usize) -> Option<&str> {
        Some(self.fields[index].text().trim()).filter(|text| !text.is_empty())
    }

    /// Says whether `input` hands the form in, which it does only if nothing needed is blank.
    pub(crate) fn handle(&mut self, input: &Input) -> bool {
        let count = self.fields.len();
        let is_missing =
            |&index: &usize| self.blanks[index].is_needed && self.filled(index).is_none();
        self.focus = match (input, input.key()) {
            (&Input::Pick(row), _) => row.min(count - 1),
            (_, KeyCode::Enter) if self.focus + 1 == count => match (0..count).find(is_missing) {
                Some(missing) => missing,
                None => return true,
            },
            (_, KeyCode::Enter | KeyCode::Tab | KeyCode::Down) => (self.focus + 1) % count,
            (_, KeyCode::BackTab | KeyCode::Up) => (self.focus + count - 1) % count,
            _ => {
                self.fields[self.focus].handle(input);
                self.focus
            }
        };
        false
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let inside = canvas.popup(centred(area, 70, self.fields.len() as u16 + 4), self.title);
        let [form, note] = inside.layout(&Layout::vertical([Fill(1), Length(1)]).spacing(1));
        for (index, (row, blank)) in form.rows().zip(self.blanks).enumerate() {
            let value = form_row(canvas, row, blank.label, index == self.focus);
            match &self.fields[index] {
                field if index == self.focus => field.draw(canvas, value, blank.hint),
                field if field.is_empty() => canvas.line(value, theme::aside(blank.hint)),
                field => canvas.line(value, field.text()),
            }
            canvas.hotspot(row, Input::Pick(index));
        }
        canvas.line(note, theme::aside(self.note));
    }
}

//! A pop-up list that narrows as one types.

use std::collections::BTreeSet;

use parlor_core::fold_case;
use ratatui::{
    crossterm::event::KeyCode,
    layout::{Constraint::*, Layout, Rect},
    style::Stylize,
    text::Line,
};

use super::{field::Field, list::List};
use crate::{
    input::{Hint, Input},
    paint::{Canvas, centred, padded, theme},
};

const COLUMNS: u16 = 52;

pub(crate) struct Picker<T> {
    title: String,
    invitation: &'static str,
    /// Each with its label and a remark.
    choices: Vec<(T, String, String)>,
    pub filter: Field,
    list: List,
}

impl<T: Clone> Picker<T> {
    pub(crate) const HINTS: [Hint; 2] = [("↑↓", "move"), ("enter", "choose")];

    pub(crate) fn new(
        title: impl Into<String>,
        choices: impl IntoIterator<Item = (T, String, String)>,
    ) -> Self {
        let choices = choices.into_iter().collect();
        let title = title.into();
        let invitation = "type to narrow the list";
        Self { title, invitation, choices, filter: Field::default(), list: List::default() }
    }

    /// With other words in the empty field.
    pub(crate) fn inviting(self, invitation: &'static str) -> Self {
        Self { invitation, ..self }
    }

    pub(crate) fn set_choices(&mut self, choices: impl IntoIterator<Item = (T, String, String)>) {
        self.choices = choices.into_iter().collect();
    }

    /// Puts the cursor on a row.
    pub(crate) fn select(&mut self, row: usize) {
        self.list.selected = row;
    }

    /// The choice that `input` makes, if any.
    pub(crate) fn handle(&mut self, input: &Input) -> Option<T> {
        let matches = self.matches();
        let choice = |row: usize| matches.get(row).map(|&index| self.choices[index].0.clone());
        match (input, input.key()) {
            (&Input::Pick(row), _) => return choice(row),
            (_, KeyCode::Enter) => return choice(self.list.selected),
            _ if self.filter.handle(input) => self.list.selected = 0,
            _ => _ = self.list.handle(input, matches.len()),
        }
        None
    }

    pub(crate) fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let height = self.choices.len().clamp(1, usize::from(area.height) - 6) as u16 + 4;
        let inside = canvas.popup(centred(area, COLUMNS, height), &self.title);
        let [filter, rows] = inside.layout(&Layout::vertical([Length(1), Fill(1)]).spacing(1));
        self.filter.draw(canvas, filter, self.invitation);
        let matches = self.matches();
        if matches.is_empty() {
            canvas.line(rows, theme::aside("Nothing matches."));
        }
        self.list.draw(canvas, rows, matches.len(), |_, row| {
            let (_, label, remark) = &self.choices[matches[row]];
            Line::from_iter([padded(label, 29).into(), format!(" {remark}").fg(theme::MUTED)])
        });
    }

    /// Labels that start with what is typed come first, then remarks that do, then labels that hold it.
    fn matches(&self) -> Vec<usize> {
        let wanted = fold_case(self.filter.text().trim());
        let rank = |(index, (_, label, remark)): (usize, &(T, String, String))| {
            let label = fold_case(label);
            let remark = fold_case(remark);
            let tests =
                [label.starts_with(&wanted), remark.starts_with(&wanted), label.contains(&wanted)];
            Some((tests.iter().position(|&holds| holds)?, index))
        };
        let ranked = BTreeSet::from_iter(self.choices.iter().enumerate().filter_map(rank));
        ranked.into_iter().map(|(_, index)| index).collect()
    }
}

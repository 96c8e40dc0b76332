//! Known things that the player may be starting to type.

use parlor_core::Text;
use ratatui::{crossterm::event::KeyCode, layout::Rect, style::Stylize, text::Span};

use crate::{
    app::Input,
    paint::{Canvas, fit, theme},
};

#[derive(Default)]
pub(super) struct Suggestions {
    things: Vec<Text>,
    /// The one that was last put into the field.
    taken: Option<usize>,
}

impl Suggestions {
    pub(super) fn new(things: Vec<Text>) -> Self {
        Self { things, taken: None }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.things.is_empty()
    }

    /// The suggestion that `input` takes, if any.
    pub(super) fn handle(&mut self, input: &Input) -> Option<&Text> {
        let index = match (input, input.key(), self.taken) {
            (&Input::Pick(index), ..) => index,
            (_, KeyCode::Tab | KeyCode::Down, None) => 0,
            (_, KeyCode::Tab | KeyCode::Down, Some(taken)) => taken + 1,
            (_, KeyCode::BackTab | KeyCode::Up, Some(taken)) => taken + self.things.len() - 1,
            _ => return None,
        };
        self.taken = index.checked_rem(self.things.len());
        self.things.get(self.taken?)
    }

    /// Draws as many as fit in a row, starting late enough to show the one that was taken.
    pub(super) fn draw(&self, canvas: &mut Canvas, row: Rect) {
        let chip = |thing: &Text| Span::from(format!(" {} ", fit(thing, 24))).fg(theme::VIOLET);
        let chips = Vec::from_iter(self.things.iter().map(chip));
        let through = self.taken.map_or(0, |taken| taken + 1);
        let fits = |&first: &usize| {
            chips[first..through].iter().map(|it| it.width() + 1).sum::<usize>() <= row.width.into()
        };
        let mut x = row.x;
        for (index, chip) in chips.iter().enumerate().skip((0..through).find(fits).unwrap_or(0)) {
            let place = Rect { x, width: chip.width() as u16, ..row };
            if place.right() > row.right() {
                break;
            }
            let chip = chip.clone();
            canvas
                .line(place, if Some(index) == self.taken { chip.reversed().bold() } else { chip });
            canvas.hotspot(place, Input::Pick(index));
            x = place.right() + 1;
        }
    }
}

//! A position in time, the marks along the way, and the keys that move among them.

use ratatui::{
    crossterm::event::KeyCode,
    layout::Rect,
    style::Stylize,
    text::{Line, Span},
};

use crate::{
    input::Input,
    paint::{Canvas, theme},
};

/// Where marks crowd into one column, their number is drawn as a height.
const HEIGHTS: [&str; 6] = ["▁", "▂", "▃", "▄", "▅", "▆"];

#[derive(Debug, Default)]
pub(crate) struct Timeline {
    pub position: u64,
    /// The last position.
    pub end: u64,
    /// In order.
    pub marks: Vec<u64>,
}

impl Timeline {
    /// A row of marks, and the track.
    pub(crate) const HEIGHT: u16 = 2;

    /// The position that `input` asks for, if any.
    pub(crate) fn destination(&self, input: &Input) -> Option<u64> {
        let here = self.position;
        let to = match (input, input.key()) {
            (&Input::Seek(position), _) => position,
            (_, KeyCode::Char(',')) => here.saturating_sub(1),
            (_, KeyCode::Char('.')) => here + 1,
            (_, KeyCode::Char('[')) => *self.marks.iter().rfind(|&&at| at < here).unwrap_or(&0),
            (_, KeyCode::Char(']')) => {
                *self.marks.iter().find(|&&at| at > here).unwrap_or(&self.end)
            }
            (_, KeyCode::Char(digit)) => self.end * u64::from(digit.to_digit(10)?) / 10,
            _ => return None,
        };
        Some(to.min(self.end))
    }

    pub(crate) fn is_at_end(&self) -> bool {
        self.position == self.end
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let last_column = u64::from(area.width.max(2) - 1);
        let column_of = |position: u64| (position * last_column).checked_div(self.end);
        let here = column_of(self.position).unwrap_or(last_column);
        let mut counts = vec![0; last_column as usize + 1];
        self.marks.iter().filter_map(|&at| column_of(at)).for_each(|at| counts[at as usize] += 1);
        let most = counts.iter().copied().max().unwrap_or_default();
        let marks = (0..).zip(counts).map(|(column, count)| {
            let glyph = match count {
                0 => " ",
                _ if most <= 2 => "▾",
                _ => HEIGHTS[(count * HEIGHTS.len()).div_ceil(most) - 1],
            };
            glyph.fg(if column <= here { theme::LIT } else { theme::MUTED })
        });
        let track: [Span; 3] = [
            "━".repeat(here as usize).fg(theme::ACCENT),
            "●".fg(theme::ACCENT),
            "─".repeat((last_column - here) as usize).fg(theme::MUTED),
        ];
        canvas.lines(area, [Line::from_iter(marks), Line::from_iter(track)]);
        for (column, place) in (0..).zip(area.columns()) {
            canvas.hotspot(place, Input::Seek((column * self.end + last_column / 2) / last_column));
        }
    }
}

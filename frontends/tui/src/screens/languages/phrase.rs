//! The text being typed. Each stretch has its language's colour, and that language's name beneath.

use ratatui::{
    layout::{Position, Rect},
    style::Style,
    text::{Line, Span},
};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::{reading::Reading, roster::Roster};
use crate::{
    paint::{Canvas, theme},
    widgets::Field,
};

#[derive(Default)]
struct Row {
    text: Line<'static>,
    labels: Line<'static>,
    width: usize,
}

impl Row {
    fn push(&mut self, letter: &str, style: Style) {
        self.width += letter.width();
        match self.text.spans.last_mut() {
            Some(span) if span.style == style => span.content.to_mut().push_str(letter),
            _ => self.text.push_span(Span::styled(letter.to_owned(), style)),
        }
    }

    /// Labels the stretch that comes next, unless the last label is in the way.
    fn label(&mut self, name: &str) {
        if let Some(gap) = self.width.checked_sub(self.labels.width()) {
            self.labels.push_span(Span::styled(format!("{:gap$}{name} ", ""), theme::MUTED));
        }
    }
}

/// Draws the rows around the cursor.
pub(super) fn draw(
    canvas: &mut Canvas,
    area: Rect,
    field: &Field,
    reading: &Reading,
    roster: &Roster,
) {
    let text = field.text();
    let cursor = field.cursor();
    let width = usize::from(area.width);
    let mut rows = Vec::new();
    let mut row = Row::default();
    let colours = reading.colours(roster);
    let mut caret = (0, 0);
    let mut follows_space = false;
    // One more space gives the cursor a place after the last letter.
    for (at, letter) in text.grapheme_indices(true).chain([(text.len(), " ")]) {
        let word = follows_space.then(|| text[at..].split(' ').next().unwrap_or_default().width());
        let unbroken = word.filter(|&columns| columns < width).unwrap_or_default();
        if row.width + unbroken.max(letter.width()) > width {
            rows.push(std::mem::take(&mut row));
        }
        if at <= cursor {
            caret = (row.width, rows.len());
        }
        let span = reading.span_at(text, at);
        if let Some((bytes, language)) =
            span.filter(|(bytes, _)| bytes.start == at || row.width == 0)
        {
            let name = roster.name(*language);
            let columns = text.get(bytes.clone()).map(str::width);
            row.label(if Some(name.width()) <= columns { name } else { roster.code(*language) });
        }
        let style = span.map_or(Style::new(), |&(_, language)| colours[language].into());
        row.push(letter, style.bold());
        follows_space = letter == " ";
    }
    rows.push(row);

    let hidden = (caret.1 + 1).saturating_sub(usize::from(area.height) / 2);
    let lines = rows.into_iter().skip(hidden).flat_map(|row| [row.text, row.labels]);
    if text.is_empty() {
        canvas.line(area, theme::aside("Type or paste anything, such as: où est la bibliothèque"));
    } else {
        area.rows().zip(lines).for_each(|(place, line)| canvas.render(place, line));
    }
    let x = caret.0 as u16;
    let y = 2 * (caret.1 - hidden) as u16;
    canvas.put_cursor(Position::new(area.x + x, area.y + y));
}

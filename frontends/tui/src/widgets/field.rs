//! A line of text being typed.

use std::{
    env,
    path::{Path, PathBuf},
};

use parlor_core::Text;
use ratatui::{
    crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers},
    layout::{Constraint::*, Layout, Position, Rect},
    text::Line,
    widgets::Paragraph,
};
use tui_input::{Input as Editor, backend::crossterm::EventHandler};

use crate::{
    input::Input,
    paint::{Canvas, theme},
};

#[derive(Debug, Default)]
pub(crate) struct Field(Editor);

impl Field {
    pub(crate) fn holding(text: &str) -> Self {
        Self(Editor::new(text.into()))
    }

    pub(crate) fn text(&self) -> &str {
        self.0.value()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.text().is_empty()
    }

    /// The text as a path typed in a shell, or as a terminal quotes a file that is dropped on it.
    pub(crate) fn path(&self) -> PathBuf {
        let typed = self.text().trim();
        let unquoted = |quote: char| typed.strip_prefix(quote)?.strip_suffix(quote);
        let path = Path::new(['\'', '"'].into_iter().find_map(unquoted).unwrap_or(typed));
        match (path.strip_prefix("~"), env::home_dir()) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => path.into(),
        }
    }

    /// How many more characters it takes.
    pub(crate) fn room(&self) -> usize {
        Text::MAX_CHARS.saturating_sub(self.text().chars().count())
    }

    /// The cursor's place in the text, in bytes.
    pub(crate) fn cursor(&self) -> usize {
        self.text().char_indices().nth(self.0.cursor()).map_or(self.text().len(), |(at, _)| at)
    }

    /// Edits, and says whether the text changed.
    pub(crate) fn handle(&mut self, input: &Input) -> bool {
        let key = match *input {
            Input::Key(KeyCode::Char(letter)) => return self.insert(&letter.to_string()),
            Input::Paste(ref text) => return self.insert(text.trim_end_matches(['\r', '\n'])),
            Input::Key(code) => code.into(),
            Input::Ctrl(letter) => KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL),
            Input::Chord(key) => key,
            _ => return false,
        };
        self.0.handle_event(&Event::Key(key)).is_some_and(|change| change.value)
    }

    /// Draws in one row that follows the cursor, with `hint` in the place of an empty text.
    pub(crate) fn draw(&self, canvas: &mut Canvas, row: Rect, hint: &str) {
        let scroll = self.0.visual_scroll(row.width.saturating_sub(1).into());
        let line = if self.is_empty() { theme::aside(hint) } else { Line::from(self.text()) };
        canvas.render(row, Paragraph::new(line).scroll((0, scroll as u16)));
        let column = self.0.visual_cursor().saturating_sub(scroll) as u16;
        canvas.put_cursor(Position::new(row.x + column, row.y));
    }

    /// Line breaks and other control characters become spaces, and what no text can hold is left out.
    fn insert(&mut self, text: &str) -> bool {
        let is_break =
            |letter: char| letter.is_control() || ('\u{2028}'..='\u{2029}').contains(&letter);
        let letters = text.chars().map(|letter| if is_break(letter) { ' ' } else { letter });
        let added = String::from_iter(letters.take(self.room()));

        let (before, after) = self.text().split_at(self.cursor());
        let cursor = self.0.cursor() + added.chars().count();
        self.0 = self.0.clone().with_value([before, &added, after].concat()).with_cursor(cursor);
        !added.is_empty()
    }
}

/// Draws the label of a form's row, and returns the room for its value.
pub(crate) fn form_row(canvas: &mut Canvas, row: Rect, label: &str, has_focus: bool) -> Rect {
    let [name, value] = row.layout(&Layout::horizontal([Length(11), Fill(1)]));
    let label = format!("{label:>8}");
    canvas
        .line(name, if has_focus { theme::key(label + " ›").into() } else { theme::aside(label) });
    value
}

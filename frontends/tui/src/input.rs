//! What a person does, in the terms that screens care about.

use ratatui::{
    crossterm::event::{
        Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
    },
    layout::Position,
};

/// Windows reports the AltGr key as these two. A German keyboard needs it for `[`, `]` and `@`.
const ALT_GR: KeyModifiers = KeyModifiers::CONTROL.union(KeyModifiers::ALT);

/// Keys, and what they do.
pub(crate) type Hint = (&'static str, &'static str);

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Input {
    /// A key alone, or with Shift or AltGr.
    Key(KeyCode),
    Ctrl(char),
    /// Any other key with a modifier. Only a text field has a use for it.
    Chord(KeyEvent),
    Paste(String),
    /// Rows that the wheel turned, downwards.
    Scroll(isize),
    /// The app turns a click into the input that was drawn at its place.
    Click(Position),
    Drag(Position),
    /// A click on this row of a list.
    Pick(usize),
    /// A click on this position of a timeline, or a drag across it.
    Seek(u64),
}

impl Input {
    const WHEEL_ROWS: isize = 3;

    pub(crate) fn of(event: Event) -> Option<Self> {
        match event {
            Event::Key(key) if key.kind == KeyEventKind::Release => None,
            Event::Key(key) => Some(match (key.code, key.modifiers - KeyModifiers::SHIFT) {
                (code, KeyModifiers::NONE) => Self::Key(code),
                // A line feed, as from a terminal that pastes without brackets.
                (KeyCode::Char('j'), KeyModifiers::CONTROL) => Self::Key(KeyCode::Enter),
                (KeyCode::Char(letter), KeyModifiers::CONTROL) => Self::Ctrl(letter),
                // Ctrl+Alt+H is a chord, but no layout needs AltGr for a plain letter or a digit.
                (code @ KeyCode::Char(typed), ALT_GR) if !typed.is_ascii_alphanumeric() => {
                    Self::Key(code)
                }
                _ => Self::Chord(key),
            }),
            Event::Paste(text) => Some(Self::Paste(text)),
            Event::Mouse(mouse) => {
                let position = Position::new(mouse.column, mouse.row);
                match mouse.kind {
                    MouseEventKind::Down(MouseButton::Left) => Some(Self::Click(position)),
                    MouseEventKind::Drag(MouseButton::Left) => Some(Self::Drag(position)),
                    MouseEventKind::ScrollUp => Some(Self::Scroll(-Self::WHEEL_ROWS)),
                    MouseEventKind::ScrollDown => Some(Self::Scroll(Self::WHEEL_ROWS)),
                    _ => None,
                }
            }
            Event::FocusGained | Event::FocusLost | Event::Resize(..) => None,
        }
    }

    /// The key that a hint names, if it names just one.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Some(Self::Key(match (name, &*Vec::from_iter(name.chars())) {
            ("enter", _) => KeyCode::Enter,
            ("esc", _) => KeyCode::Esc,
            ("tab", _) => KeyCode::Tab,
            ("space", _) => KeyCode::Char(' '),
            ("↑", _) => KeyCode::Up,
            ("F1", _) => KeyCode::F(1),
            (_, &['^', letter]) => return Some(Self::Ctrl(letter.to_ascii_lowercase())),
            (_, &[letter]) => KeyCode::Char(letter),
            _ => return None,
        }))
    }

    /// The plain key, or `Null` for any other input.
    pub(crate) fn key(&self) -> KeyCode {
        if let Self::Key(code) = self { *code } else { KeyCode::Null }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_typed_with_alt_gr_is_a_plain_key() {
        let with_alt_gr =
            |typed| Input::of(Event::Key(KeyEvent::new(KeyCode::Char(typed), ALT_GR)));
        for typed in ['[', ']', '@', 'ą', '€'] {
            assert_eq!(with_alt_gr(typed), Some(Input::Key(KeyCode::Char(typed))));
        }
        assert!(matches!(with_alt_gr('h'), Some(Input::Chord(_))));
    }
}

//! The colours. All are mid-tones of the 256-colour palette, which can be read on black and on
//! white, so there is no need to know the background. Plain text keeps the terminal's own colour.

use std::borrow::Cow;

use parlor_core::GameKind;
use ratatui::{
    style::{Color, Stylize},
    text::{Line, Span},
};

pub(crate) const ACCENT: Color = Color::Indexed(32);
pub(crate) const MUTED: Color = Color::Indexed(244);
pub(crate) const GOOD: Color = Color::Indexed(35);
pub(crate) const BAD: Color = Color::Indexed(167);
/// What is new, or worth a look.
pub(crate) const LIT: Color = Color::Indexed(172);
pub(crate) const VIOLET: Color = Color::Indexed(134);

/// For telling things of one kind apart.
pub(crate) const SERIES: [Color; 10] = [
    LIT,
    ACCENT,
    BAD,
    VIOLET,
    GOOD,
    Color::Indexed(37),
    Color::Indexed(169),
    Color::Indexed(100),
    Color::Indexed(69),
    Color::Indexed(137),
];

pub(crate) fn of_game(kind: GameKind) -> Color {
    let colours = [VIOLET, GOOD, LIT];
    colours[kind as usize % colours.len()]
}

pub(crate) fn of_answer(leaning: Option<bool>) -> Color {
    leaning.map_or(MUTED, |yes| if yes { GOOD } else { BAD })
}

/// The name of a key.
pub(crate) fn key<'a>(name: impl Into<Cow<'a, str>>) -> Span<'a> {
    Span::raw(name).fg(ACCENT).bold()
}

/// A line that matters less.
pub(crate) fn aside<'a>(words: impl Into<Cow<'a, str>>) -> Line<'a> {
    Line::from(Span::raw(words).fg(MUTED))
}

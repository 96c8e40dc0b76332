//! A sitting, replayed.

use parlor_core::{
    GameId, Handle, Result,
    history::{AnyEvent, Entry},
    lang::SittingEvent,
};
use ratatui::layout::Rect;

use super::view::verdict_line;
use crate::{
    paint::{Canvas, theme},
    screens::replay::{Reel, Story},
};

pub(super) fn reel(engine: &Handle, game: GameId) -> Result<Box<dyn Reel>> {
    let is_phrase = |it: &_| matches!(it, AnyEvent::Sitting(SittingEvent::Identified { .. }));
    Story::told(engine, game, is_phrase, draw_phrases)
}

fn draw_phrases(canvas: &mut Canvas, area: Rect, entries: &[Entry]) {
    let phrases = entries.iter().rev().filter_map(|entry| match &entry.event {
        AnyEvent::Sitting(SittingEvent::Identified { phrase, language, percent }) => {
            Some(verdict_line(phrase, language.as_deref(), *percent, theme::LIT))
        }
        mixed @ AnyEvent::Sitting(SittingEvent::Mixed { .. }) => {
            Some(theme::aside(format!("{:14}{mixed}", "")))
        }
        _ => None,
    });
    let latest = Vec::from_iter(phrases.take(area.height.into()));
    canvas.lines(area, latest.into_iter().rev());
}

//! A game whose positions are its events.

use std::time::Duration;

use parlor_core::{
    GameId, Handle, Result,
    history::{AnyEvent, Entry, Transcript},
};
use ratatui::{
    layout::{Constraint::*, Layout, Rect},
    style::Stylize,
};

use super::reel::Reel;
use crate::{
    paint::{Canvas, capitalised, centred, wrap},
    widgets::{Playback, Timeline},
};

/// Time to read one event.
const EVENT_STEP: Duration = Duration::from_millis(1200);

/// Draws what a game's first events add up to.
type Recap = Box<dyn Fn(&mut Canvas, Rect, &[Entry]) + Send>;

pub(in crate::screens) struct Story {
    entries: Vec<Entry>,
    is_marked: fn(&AnyEvent) -> bool,
    recap: Recap,
}

impl Story {
    /// The events in their own words, which every kind of game has.
    pub(in crate::screens) fn plain(engine: &Handle, game: GameId) -> Result<Box<dyn Reel>> {
        Self::told(
            engine,
            game,
            |_| false,
            |canvas, area, entries| {
                let latest = &entries[entries.len().saturating_sub(area.height.into())..];
                canvas
                    .lines(area, latest.iter().map(|entry| capitalised(&entry.event.to_string())));
            },
        )
    }

    /// With marks on the timeline, and the game's own way of summing up.
    pub(in crate::screens) fn told(
        engine: &Handle,
        game: GameId,
        is_marked: fn(&AnyEvent) -> bool,
        recap: impl Fn(&mut Canvas, Rect, &[Entry]) + Send + 'static,
    ) -> Result<Box<dyn Reel>> {
        let entries = engine.call(Transcript { game })?;
        Ok(Box::new(Self { entries, is_marked, recap: Box::new(recap) }))
    }
}

impl Reel for Story {
    fn timeline(&self) -> Timeline {
        let marked = (0..).zip(&self.entries).filter(|(_, entry)| (self.is_marked)(&entry.event));
        let marks = marked.map(|(position, _)| position).collect();
        Timeline { position: 0, end: self.entries.len() as u64 - 1, marks }
    }

    fn playback(&self, speed: Option<f64>) -> Playback {
        Playback::paused(EVENT_STEP, speed.unwrap_or(1.0))
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, position: u64) {
        let Entry { seq, time, event, .. } = &self.entries[position as usize];
        let area = centred(area, area.width.min(110), 34);
        let words = wrap(&capitalised(&event.to_string()), area.width - 8);
        let rows = words.len().clamp(3, usize::from(area.height) - 6) as u16;
        let [card, so_far] = area.layout(&Layout::vertical([Length(rows + 2), Fill(1)]));
        let card = canvas.focused_panel(card, &format!("Event {seq} · {}", canvas.when(*time)));
        let card = centred(card, card.width, rows.min(words.len() as u16));
        canvas.lines(card, words.into_iter().map(|line| line.bold().centered()));
        let so_far = canvas.panel(so_far, "So far");
        (self.recap)(canvas, so_far, &self.entries[..=position as usize]);
    }

    fn draw_preview(&self, canvas: &mut Canvas, area: Rect) {
        (self.recap)(canvas, area, &self.entries);
    }
}

//! A tree's changes as a timeline, and the tree as it stood after each.

use std::time::Duration;

use parlor_core::{
    Error, Handle, Name, Result,
    twenty::{History, HistoryEntry, Shape},
};
use ratatui::{
    layout::{Constraint::*, Layout, Rect},
    style::Stylize,
    text::Line,
};

use super::outline::Outline;
use crate::{
    paint::{Canvas, capitalised, theme},
    widgets::{Playback, Timeline},
};

/// How long growth shows each change, unless the whole would then last too long.
const CHANGE_STEP: Duration = Duration::from_millis(900);
const LONGEST_GROWTH: Duration = Duration::from_secs(30);

pub(super) struct Past {
    /// Oldest first. A shipped tree that nobody has played has none.
    pub changes: Vec<HistoryEntry>,
    pub timeline: Timeline,
    pub playback: Playback,
}

impl Past {
    pub(super) const HEIGHT: u16 = Timeline::HEIGHT + 1;

    /// The tree's past and its present, as of one moment.
    pub(super) fn read(engine: &Handle, tree: &Name) -> Result<(Self, Outline)> {
        let engine = engine.at(engine.head()?)?;
        let changes = engine.call(History { tree: tree.clone() })?;
        let lessons = (0..).zip(&changes).filter(|(_, change)| change.game.is_some());
        let marks = lessons.map(|(position, _)| position).collect();
        let end = changes.len().saturating_sub(1) as u64;
        let speed = CHANGE_STEP.div_duration_f64(LONGEST_GROWTH) * end as f64;
        let playback = Playback::paused(CHANGE_STEP, speed.max(1.0));
        let past = Self { changes, timeline: Timeline { position: end, end, marks }, playback };
        Ok((past, outline(&engine, tree.clone())?))
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let [track, status] = area.layout(&Layout::vertical([Fill(1), Length(1)]));
        self.timeline.draw(canvas, track);
        let Timeline { position, end, .. } = self.timeline;
        let Some(change) = self.changes.get(position as usize).filter(|_| end > 0) else {
            let invitation = "No lessons yet. Beat me in a round, and watch the tree grow here.";
            return canvas.line(status, theme::aside(invitation));
        };
        let moment = match position == end {
            true => format!(" now {position}/{end}").bold(),
            false => format!(" past {position}/{end}").fg(theme::LIT).bold(),
        };
        let moment = Line::from_iter([theme::key("  , ."), moment]);
        let [words, place] =
            status.layout(&Layout::horizontal([Fill(1), Length(moment.width() as u16)]));
        let when = format!("{}  ", canvas.when(change.time)).fg(theme::MUTED);
        canvas.line(words, vec![when, capitalised(&change.summary).into()]);
        canvas.line(place, moment);
    }
}

/// The tree as `engine` sees it, which is empty if its planting is undone.
pub(super) fn outline(engine: &Handle, tree: Name) -> Result<Outline> {
    match engine.call(Shape { tree }) {
        Err(Error::NotFound(_)) => Ok(Outline::default()),
        nodes => nodes.map(Outline::new),
    }
}

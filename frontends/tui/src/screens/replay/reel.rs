//! A past game, and how it looks at any position.

use std::time::Duration;

use parlor_core::{
    GameId, GameKind, Handle, Result,
    history::{AnyEvent, Entry, Transcript},
    lang::SittingEvent,
    snake::{Control, Load, Recording},
    twenty::RoundEvent,
};
use ratatui::{
    layout::{Constraint::*, Layout, Rect},
    style::Stylize,
    text::Line,
};

use super::Playback;
use crate::{
    paint::{Canvas, capitalised, centred, grouped, theme, wrap},
    screens::{languages, snake::scoreboard, twenty::Replies},
    widgets::{Arena, Timeline},
};

/// Time to read one event.
const EVENT_STEP: Duration = Duration::from_millis(1200);

pub(super) enum Reel {
    Snake(Box<Recording>),
    /// A round or a sitting, whose positions are its events.
    Story(Vec<Entry>),
}

impl Reel {
    pub(super) fn load(engine: &Handle, game: GameId) -> Result<Self> {
        Ok(match game.kind {
            GameKind::Snake => Self::Snake(Box::new(engine.call(Load { game })?)),
            _ => Self::Story(engine.call(Transcript { game })?),
        })
    }

    pub(super) fn is_autopilot(&self) -> bool {
        matches!(self, Self::Snake(game) if matches!(game.control(), Control::Autopilot(_)))
    }

    pub(super) fn timeline(&self) -> Timeline {
        let (end, marks) = match self {
            Self::Snake(recording) => (recording.summary().ticks, recording.meals().collect()),
            Self::Story(entries) => {
                let marked = (0..).zip(entries).filter(|(_, entry)| is_marked(&entry.event));
                (entries.len() as u64 - 1, marked.map(|(position, _)| position).collect())
            }
        };
        Timeline { position: 0, end, marks }
    }

    pub(super) fn playback(&self, speed: Option<f64>) -> Playback {
        let (step, natural) = match self {
            Self::Snake(recording) => (recording.setup().tick_ms.tick(), recording.natural_speed()),
            Self::Story(_) => (EVENT_STEP, 1.0),
        };
        Playback::paused(step, speed.unwrap_or(natural))
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rect, position: u64, shows_route: bool) {
        match self {
            Self::Snake(recording) => draw_snake(canvas, area, recording, position, shows_route),
            Self::Story(entries) => draw_story(canvas, area, &entries[..=position as usize]),
        }
    }
}

fn is_marked(event: &AnyEvent) -> bool {
    matches!(
        event,
        AnyEvent::Round(RoundEvent::Guessed { .. } | RoundEvent::Taught { .. })
            | AnyEvent::Sitting(SittingEvent::Identified { .. })
    )
}

fn draw_snake(
    canvas: &mut Canvas,
    area: Rect,
    recording: &Recording,
    tick: u64,
    shows_route: bool,
) {
    let board = recording.board_at(tick);
    let route = if shows_route { recording.route(&board) } else { Vec::new() };
    let is_winding = matches!(recording.control(), Control::Autopilot(_));
    let panel = Arena { board: &board, ghost: None, route: &route, is_winding }.draw(canvas, area);
    let (summary, setup, opening) = (board.summary(), recording.setup(), recording.opening());
    let filled = summary.length as usize * 100 / setup.size.area();
    let mut lines = Vec::from(scoreboard(summary, format!("{filled}% of the board")));
    let player = opening.player.as_ref().map(|name| format!(", by {name}")).unwrap_or_default();
    let origin = if opening.imported { ", imported" } else { "" };
    lines.extend([
        Line::default(),
        capitalised(&format!("{}{player}{origin}", recording.control())).into(),
        theme::aside(setup.to_string()),
        Line::default(),
        vec![theme::key("g  "), "Race this game's ghost".into()].into(),
        vec![
            theme::key("p  "),
            if shows_route { "Hide" } else { "Show" }.into(),
            " the path to the apple".into(),
        ]
        .into(),
        Line::default(),
    ]);
    if tick == recording.summary().ticks {
        let ending = format!("{} after {} ticks.", summary.outcome, grouped(tick));
        lines.extend(wrap(&capitalised(&ending), panel.width).into_iter().map(Line::bold));
    }
    canvas.lines(panel, lines);
}

fn draw_story(canvas: &mut Canvas, area: Rect, entries: &[Entry]) {
    let Some(Entry { seq, time, stream, event }) = entries.last() else { return };
    let area = centred(area, area.width.min(110), 34);
    let words = wrap(&capitalised(&event.to_string()), area.width - 8);
    let rows = words.len().clamp(3, usize::from(area.height) - 6) as u16;
    let [card, so_far] = area.layout(&Layout::vertical([Length(rows + 2), Fill(1)]));
    let card = canvas.focused_panel(card, &format!("Event {seq} · {}", canvas.when(*time)));
    let card = centred(card, card.width, rows.min(words.len() as u16));
    canvas.lines(card, words.into_iter().map(|line| line.bold().centered()));
    let so_far = canvas.panel(so_far, "So far");
    if stream.kind() == GameKind::Twenty {
        return Replies::of(entries).draw(canvas, so_far);
    }
    let phrases = entries.iter().rev().filter_map(|entry| match &entry.event {
        AnyEvent::Sitting(SittingEvent::Identified { phrase, language, percent }) => {
            Some(languages::verdict_line(phrase, language.as_deref(), *percent, theme::LIT))
        }
        _ => None,
    });
    let latest = Vec::from_iter(phrases.take(so_far.height.into()));
    canvas.lines(so_far, latest.into_iter().rev());
}

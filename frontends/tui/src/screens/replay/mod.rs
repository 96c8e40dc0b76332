//! The replay viewer, for all three games. Watching the autopilot is replaying its game.

mod playback;
mod reel;

use std::time::Instant;

use parlor_core::{
    GameId, Handle, Result,
    snake::{Autoplay, FreshSeed, PilotKind},
};
use ratatui::{
    crossterm::event::KeyCode,
    layout::{Constraint::*, Layout, Margin, Rect, Size},
    style::Stylize,
    text::Line,
};

use self::reel::Reel;
use super::snake;
use crate::{
    app::{Context, Hint, Input, SMALLEST, Screen},
    paint::{Canvas, theme},
    widgets::{Arena, Timeline},
};

pub(super) use playback::Playback;

/// The timeline, and a row for the position and the speed.
const TRANSPORT_ROWS: u16 = Timeline::HEIGHT + 1;
/// The arrows move by this share of the game.
const SKIPS_PER_GAME: u64 = 50;

struct Replay {
    game: GameId,
    reel: Reel,
    timeline: Timeline,
    playback: Playback,
    shows_route: bool,
}

pub(super) fn open(cx: &mut Context, game: GameId, speed: Option<f64>) {
    cx.open("Loading the game", move |engine| Replay::load(engine, game, speed));
}

/// Lets the autopilot play, a classic game unless told otherwise, and shows it.
pub(super) fn watch(cx: &mut Context, autoplay: Option<Autoplay>, speed: Option<f64>) {
    cx.open("The autopilot is planning its game", move |engine| {
        let seed = engine.call(FreshSeed)?;
        let classic = Autoplay { seed, size: Default::default(), pilot: PilotKind::Best };
        Replay::load(engine, engine.call(autoplay.unwrap_or(classic))?.game, speed)
    });
}

impl Replay {
    fn load(engine: &Handle, game: GameId, speed: Option<f64>) -> Result<Self> {
        let reel = Reel::load(engine, game)?;
        let (timeline, playback) = (reel.timeline(), reel.playback(speed));
        Ok(Self { game, shows_route: reel.is_autopilot(), reel, timeline, playback })
    }

    fn seek(&mut self, position: u64) {
        self.timeline.position = position.min(self.timeline.end);
        if self.timeline.is_at_end() {
            self.playback.pause();
        }
    }

    fn play_or_pause(&mut self, now: Instant) {
        if self.playback.is_playing() {
            return self.playback.pause();
        }
        if self.timeline.is_at_end() {
            self.seek(0);
        }
        self.playback.play(now);
    }

    fn draw_transport(&self, canvas: &mut Canvas, area: Rect) {
        let [track, status] = area.layout(&Layout::vertical([Fill(1), Length(1)]));
        self.timeline.draw(canvas, track);
        let Timeline { position, end, .. } = self.timeline;
        let state = match self.playback.is_playing() {
            true => "▶ playing".fg(theme::GOOD),
            false if position == end => "■ the end".fg(theme::MUTED),
            false => "‖ paused ".fg(theme::LIT),
        };
        let speed = format!("   speed {}", self.playback.speed()).fg(theme::MUTED);
        canvas.line(status, vec![state.bold(), speed]);
        canvas.line(status, Line::from(format!("{position}/{end}")).bold().right_aligned());
        canvas.hotspot(status, Input::Key(KeyCode::Char(' ')));
    }
}

impl Screen for Replay {
    fn title(&self) -> String {
        let what = if self.reel.is_autopilot() { "The autopilot in" } else { "Replay of" };
        format!("{what} {}", self.game)
    }

    fn about(&self) -> &'static str {
        "A game exactly as it was played, rebuilt from its events. The marks above the timeline \
         are apples, guesses and lessons, or phrases; where they crowd, a taller mark means more \
         of them. Click or drag the timeline to seek."
    }

    fn hints(&self) -> Vec<Hint> {
        let play = ("space", if self.playback.is_playing() { "pause" } else { "play" });
        let mut hints =
            vec![play, (", .", "step"), ("[ ]", "mark"), ("0-9", "seek"), ("+ -", "speed")];
        if let Reel::Snake(_) = self.reel {
            hints.extend([("g", "race its ghost"), ("p", "path to the apple")]);
        }
        hints.extend([("← →", "skip"), ("home end", "start, end")]);
        hints
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let [stage, transport] = area.layout(&Layout::vertical([Fill(1), Length(TRANSPORT_ROWS)]));
        self.reel.draw(canvas, stage, self.timeline.position, self.shows_route);
        self.draw_transport(canvas, transport.inner(Margin::new(1, 0)));
    }

    fn handle(&mut self, input: Input, cx: &mut Context) {
        let (position, skip) = (self.timeline.position, self.timeline.end.div_ceil(SKIPS_PER_GAME));
        match input.key() {
            KeyCode::Char(' ') => self.play_or_pause(cx.now),
            KeyCode::Char('+' | '=') | KeyCode::Up => self.playback.faster(cx.now),
            KeyCode::Char('-') | KeyCode::Down => self.playback.slower(cx.now),
            KeyCode::Char('p') => self.shows_route = !self.shows_route,
            KeyCode::Char('g') if matches!(self.reel, Reel::Snake(_)) => snake::race(cx, self.game),
            KeyCode::Home => self.seek(0),
            KeyCode::End => self.seek(u64::MAX),
            KeyCode::Left => self.seek(position.saturating_sub(skip)),
            KeyCode::Right => self.seek(position + skip),
            key => {
                // Steps and marks are for looking closely, and playing on would undo `[`.
                if matches!(key, KeyCode::Char(',' | '.' | '[' | ']')) {
                    self.playback.pause();
                }
                self.seek(self.timeline.destination(&input).unwrap_or(position));
            }
        }
    }

    fn smallest(&self) -> Size {
        let Reel::Snake(recording) = &self.reel else { return SMALLEST };
        let arena = Arena::smallest(recording.setup().size);
        Size::new(arena.width, arena.height + TRANSPORT_ROWS)
    }

    fn deadline(&self) -> Option<Instant> {
        self.playback.deadline()
    }

    fn tick(&mut self, cx: &mut Context) {
        let steps = self.playback.steps_due(cx.now);
        self.seek(self.timeline.position + steps);
    }

    fn pause(&mut self) {
        self.playback.pause();
    }

    fn opened(&mut self, cx: &mut Context) {
        self.playback.play(cx.now);
    }
}

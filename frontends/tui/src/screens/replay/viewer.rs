//! The screen that plays a reel.

use std::time::Instant;

use parlor_core::GameId;
use ratatui::{
    crossterm::event::KeyCode,
    layout::{Constraint::*, Layout, Margin, Rect, Size},
    style::Stylize,
    text::Line,
};

use super::reel::Reel;
use crate::{
    app::{Context, Hint, Input, Screen},
    paint::{Canvas, theme},
    widgets::{Playback, Timeline},
};

/// The timeline, and a row for the position and the speed.
const TRANSPORT_ROWS: u16 = Timeline::HEIGHT + 1;
/// The arrows move by this share of the game.
const SKIPS_PER_GAME: u64 = 50;

pub(in crate::screens) struct Replay<R: ?Sized = dyn Reel> {
    game: GameId,
    pub reel: Box<R>,
    timeline: Timeline,
    pub playback: Playback,
}

impl<R: Reel + ?Sized> Replay<R> {
    pub(in crate::screens) fn new(game: GameId, reel: Box<R>, speed: Option<f64>) -> Self {
        Self { game, timeline: reel.timeline(), playback: reel.playback(speed), reel }
    }

    /// Takes in what the reel has grown by.
    pub(in crate::screens) fn lengthen(&mut self) {
        self.timeline = Timeline { position: self.timeline.position, ..self.reel.timeline() };
    }

    fn is_over(&self) -> bool {
        self.timeline.is_at_end() && self.reel.progress().is_none()
    }

    fn seek(&mut self, position: u64) {
        self.timeline.position = position.min(self.timeline.end);
        if self.is_over() {
            self.playback.pause();
        }
    }

    fn play_or_pause(&mut self, now: Instant) {
        if self.playback.is_playing() {
            return self.playback.pause();
        }
        if self.is_over() {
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
            false if self.is_over() => "■ the end".fg(theme::MUTED),
            false => "‖ paused ".fg(theme::LIT),
        };
        let speed = format!("   speed {}", self.playback.speed()).fg(theme::MUTED);
        let progress = format!("   {}", self.reel.progress().unwrap_or_default()).fg(theme::LIT);
        canvas.line(status, vec![state.bold(), speed, progress]);
        canvas.line(status, Line::from(format!("{position}/{end}")).bold().right_aligned());
        canvas.hotspot(status, Input::Key(KeyCode::Char(' ')));
    }
}

impl<R: Reel + ?Sized> Screen for Replay<R> {
    fn title(&self) -> String {
        self.reel.title(self.game)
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
        hints.extend(self.reel.hints());
        hints.extend([("← →", "skip"), ("home end", "start, end")]);
        hints
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let [stage, transport] = area.layout(&Layout::vertical([Fill(1), Length(TRANSPORT_ROWS)]));
        self.reel.draw(canvas, stage, self.timeline.position);
        self.draw_transport(canvas, transport.inner(Margin::new(1, 0)));
    }

    fn handle(&mut self, input: Input, cx: &mut Context) {
        let position = self.timeline.position;
        let skip = self.timeline.end.div_ceil(SKIPS_PER_GAME);
        match input.key() {
            KeyCode::Char(' ') => self.play_or_pause(cx.now),
            KeyCode::Char('+' | '=') | KeyCode::Up => self.playback.faster(cx.now),
            KeyCode::Char('-') | KeyCode::Down => self.playback.slower(cx.now),
            KeyCode::Home => self.seek(0),
            KeyCode::End => self.seek(u64::MAX),
            KeyCode::Left => self.seek(position.saturating_sub(skip)),
            KeyCode::Right => self.seek(position + skip),
            key => {
                // Steps and marks are for looking closely, and playing on would undo `[`.
                if matches!(key, KeyCode::Char(',' | '.' | '[' | ']')) {
                    self.playback.pause();
                }
                self.reel.handle(&input, cx);
                self.seek(self.timeline.destination(&input).unwrap_or(position));
            }
        }
    }

    fn smallest(&self) -> Size {
        let stage = self.reel.smallest();
        Size::new(stage.width, stage.height + TRANSPORT_ROWS)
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
        self.reel.opened(cx);
    }

    fn closing(&mut self, cx: &mut Context) {
        self.reel.closing(cx);
    }
}

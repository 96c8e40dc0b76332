//! A game of Snake, tick by tick. Watching the autopilot is replaying a game as it is recorded.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use parlor_core::{
    Error, GameId, Handle, Result,
    snake::{Autoplay, Control, Flight, FreshSeed, Load, Outcome, Recording, Setup},
};
use ratatui::{
    crossterm::event::KeyCode,
    layout::{Rect, Size},
    style::Stylize,
    text::Line,
};

use super::{panel::scoreboard, screen::race};
use crate::{
    app::{Context, Hint, Input},
    paint::{Canvas, capitalised, grouped, theme, wrap},
    screens::replay::{Reel, Replay},
    widgets::{Arena, Playback, Timeline},
};

/// How long the autopilot plans at a time, and so how long another command may wait for it.
const LEG: Duration = Duration::from_millis(40);

pub(super) struct SnakeReel {
    recording: Recording,
    shows_route: bool,
    /// While the autopilot is still adding to the game.
    flight: Option<Arc<Mutex<Flight>>>,
    /// The speed that stands in for the natural one until the game's length is known.
    likely_speed: Option<f64>,
}

/// Lets the autopilot play, a classic game unless told otherwise, and shows it.
pub(in crate::screens) fn watch(cx: &mut Context, autoplay: Option<Autoplay>, speed: Option<f64>) {
    cx.open("Setting the board", move |engine| {
        let seed = engine.call(FreshSeed)?;
        let classic = Autoplay { seed, ..Autoplay::default() };
        let autoplay = autoplay.unwrap_or(classic);
        let flight = Flight::start(engine, autoplay)?;
        let game = flight.game();
        let likely_speed = Some(autoplay.likely_speed());
        let flight = Some(Arc::new(flight.into()));
        let reel = SnakeReel { flight, likely_speed, ..SnakeReel::load(engine, game)? };
        Ok(Replay::new(game, Box::new(reel), speed.or(likely_speed)))
    });
}

impl SnakeReel {
    pub(super) fn load(engine: &Handle, game: GameId) -> Result<Self> {
        let reel = Self {
            recording: engine.call(Load { game })?,
            shows_route: false,
            flight: None,
            likely_speed: None,
        };
        Ok(Self { shows_route: reel.is_autopilot(), ..reel })
    }

    /// Has the worker plan one leg after another, to the end of the game.
    fn fly_on(&self, cx: &mut Context) {
        let Some(flight) = self.flight.clone() else { return };
        cx.peek(
            move |engine| flight.lock().or(Err(Error::Stopped))?.fly_for(engine, LEG),
            |replay: &mut Replay<Self>, moves, cx| {
                let reel = &mut replay.reel;
                reel.recording.extend(&moves);
                if reel.recording.summary().outcome != Outcome::Unfinished {
                    reel.flight = None;
                    let natural = reel.recording.natural_speed();
                    replay.playback.correct_speed(reel.likely_speed, natural, cx.now);
                }
                reel.fly_on(cx);
                replay.lengthen();
            },
        );
    }

    fn is_autopilot(&self) -> bool {
        matches!(self.recording.control(), Control::Autopilot(_))
    }
}

impl Reel for SnakeReel {
    fn timeline(&self) -> Timeline {
        let end = self.recording.summary().ticks;
        let marks = self.recording.meals().collect();
        Timeline { position: 0, end, marks }
    }

    fn playback(&self, speed: Option<f64>) -> Playback {
        let tick = self.recording.setup().tick_ms.tick();
        Playback::paused(tick, speed.unwrap_or(self.recording.natural_speed()))
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, tick: u64) {
        let recording = &self.recording;
        let shows_route = self.shows_route;
        let board = recording.board_at(tick);
        let route = if shows_route { recording.route(&board) } else { Vec::new() };
        let is_winding = self.is_autopilot();
        let panel =
            Arena { board: &board, ghost: None, route: &route, is_winding }.draw(canvas, area);
        let summary = board.summary();
        let setup = recording.setup();
        let opening = recording.opening();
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
        if tick == recording.summary().ticks && self.flight.is_none() {
            let ending = format!("{} after {} ticks.", summary.outcome, grouped(tick));
            lines.extend(wrap(&capitalised(&ending), panel.width).into_iter().map(Line::bold));
        }
        canvas.lines(panel, lines);
    }

    fn draw_preview(&self, canvas: &mut Canvas, area: Rect) {
        let board = self.recording.board_at(u64::MAX);
        let is_winding = self.is_autopilot();
        Arena { board: &board, ghost: None, route: &[], is_winding }.draw_alone(canvas, area);
    }

    fn title(&self, game: GameId) -> String {
        format!("{} {game}", if self.is_autopilot() { "The autopilot in" } else { "Replay of" })
    }

    fn hints(&self) -> Vec<Hint> {
        vec![("g", "race its ghost"), ("p", "path to the apple")]
    }

    fn handle(&mut self, input: &Input, cx: &mut Context) {
        match input.key() {
            KeyCode::Char('p') => self.shows_route = !self.shows_route,
            KeyCode::Char('g') if self.flight.is_some() => {
                cx.warn("It can be raced once it is planned.")
            }
            KeyCode::Char('g') => race(cx, self.recording.game()),
            _ => {}
        }
    }

    /// A board that is larger than the classic one can be drawn shrunk.
    fn smallest(&self) -> Size {
        let [own, classic] =
            [self.recording.setup(), Setup::default()].map(|it| Arena::smallest(it.size));
        Size::new(own.width.min(classic.width), own.height.min(classic.height))
    }

    fn opened(&self, cx: &mut Context) {
        self.fly_on(cx);
    }

    fn closing(&self, cx: &mut Context) {
        if let Some(flight) = self.flight.clone() {
            cx.run(
                move |engine| flight.lock().or(Err(Error::Stopped))?.stop(engine),
                |_: &mut Replay<Self>, (), _| {},
            );
        }
    }

    fn progress(&self) -> Option<String> {
        let length = self.recording.summary().length as usize;
        let cells = self.recording.setup().size.area();
        self.flight.is_some().then(|| format!("planning, {}%", length * 100 / cells))
    }
}

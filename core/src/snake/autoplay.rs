//! Playing and recording whole games by the autopilot.
//!
//! [`Autoplay`] plans a game to its end and then records it. A [`Flight`] records the same game
//! while it is planned, so that it can be watched. The moves themselves come from `pilot`.

use std::{
    collections::VecDeque,
    sync::{
        atomic::{AtomicU64, Ordering},
        mpsc,
    },
    time::{Duration, Instant},
};

use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    Board, Control, Direction, Pace, Pilot, PilotKind, Play, Played, Quit, Recording, Setup, Size,
    Start, Steer, seed,
};
use crate::{Command, GameId, Handle, Result};

/// Lets the autopilot play one game, and records it. Progress is counted in apples.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Autoplay {
    /// Decides where the apples fall. The pilot never sees it.
    #[serde(with = "seed")]
    #[schemars(with = "seed::Written")]
    pub seed: u64,
    /// The board.
    #[serde(default)]
    pub size: Size,
    /// Whether its edges are joined. The pilot never crosses one, but whoever races it may.
    #[serde(default)]
    pub wrap: bool,
    /// The length of a tick, for showing the game and for racing it.
    #[serde(default)]
    pub tick_ms: Pace,
    /// Which pilot.
    #[serde(default)]
    pub pilot: PilotKind,
}

impl Autoplay {
    /// Plays this game and those with the next seeds, on all cores, and records them in seed order.
    pub fn series(
        self,
        engine: &Handle,
        games: usize,
        mut report: impl FnMut(Played) -> Result<()>,
    ) -> Result<()> {
        let apples = &Apples::new(engine, self.size, games);
        rayon::in_place_scope(|scope| {
            let mut launches = (0..games).map(|nth| {
                let seed = self.seed.wrapping_add(nth as u64);
                let (finished, result) = mpsc::channel();
                scope.spawn(move |_| _ = finished.send(Self { seed, ..self }.fly(apples)));
                result
            });
            // Only a few games run ahead of the log, so a long series takes no more memory.
            let ahead = 2 * rayon::current_num_threads();
            let mut under_way = VecDeque::from_iter(launches.by_ref().take(ahead));
            while let Some(game) = under_way.pop_front().and_then(|result| result.recv().ok()) {
                under_way.extend(launches.next());
                report(engine.call(game)?)?;
            }
            Ok(())
        })
    }

    /// A rough guess at [`Recording::natural_speed`], for a game that is still being planned.
    pub fn likely_speed(self) -> f64 {
        // Fitted to the autopilot's table in docs/performance.md.
        let cells = self.size.area() as f64;
        let moves = match self.pilot {
            PilotKind::Best => cells.powi(2) / 40.0 + cells.powf(1.5) / 2.0,
            PilotKind::Cycle => cells.powi(2) / 4.0,
        };
        Recording::showing_speed(moves)
    }

    fn setup(self) -> Setup {
        Setup { seed: self.seed, size: self.size, wrap: self.wrap, tick_ms: self.tick_ms }
    }

    /// Chooses every move of the game, and records nothing.
    fn fly(self, apples: &Apples) -> Play {
        let moves = Routes::of(self).inspect(|_| apples.count_one()).flatten().collect();
        Play { setup: self.setup(), control: Control::Autopilot(self.pilot), moves }
    }
}

/// Plays a game away from the log. Each item is the moves that lead to one apple.
struct Routes {
    board: Board,
    pilot: Pilot,
}

impl Routes {
    fn of(game: Autoplay) -> Self {
        Self { board: Board::new(game.setup()), pilot: Pilot::new(game.pilot, game.size) }
    }
}

impl Iterator for Routes {
    type Item = Vec<Direction>;

    fn next(&mut self) -> Option<Vec<Direction>> {
        let route = self.pilot.route(self.board.apple().filter(|_| !self.board.is_over())?);
        route.iter().for_each(|&direction| self.board.step(direction));
        Some(route)
    }
}

/// The game that [`Autoplay`] would play, recorded a little at a time so that it can be watched.
pub struct Flight {
    game: GameId,
    routes: Routes,
}

impl Flight {
    /// Records the start of the game.
    pub fn start(engine: &Handle, autoplay: Autoplay) -> Result<Self> {
        let start = Start { setup: autoplay.setup(), control: Control::Autopilot(autoplay.pilot) };
        Ok(Self { game: engine.call(start)?.game, routes: Routes::of(autoplay) })
    }

    /// The game's name.
    pub fn game(&self) -> GameId {
        self.game
    }

    /// Plans for about `time`, and for at least one apple. Returns the moves, once they are on disk.
    pub fn fly_for(&mut self, engine: &Handle, time: Duration) -> Result<Vec<Direction>> {
        let since = Instant::now();
        let mut moves = Vec::new();
        for route in &mut self.routes {
            moves.extend(route);
            if since.elapsed() >= time {
                break;
            }
        }
        engine.call(Steer { game: self.game, moves: moves.clone() }).map(|_| moves)
    }

    /// Quits the game, unless it is over.
    pub fn stop(&self, engine: &Handle) -> Result<()> {
        if self.routes.board.is_over() {
            return Ok(());
        }
        engine.call(Quit { game: self.game }).map(drop)
    }
}

impl Command for Autoplay {
    type Reply = Played;

    fn run(self, engine: &Handle) -> Result<Played> {
        engine.call(self.fly(&Apples::new(engine, self.size, 1)))
    }
}

/// Reports the apples eaten on all cores, so that even one long game shows progress.
struct Apples<'a> {
    engine: &'a Handle,
    eaten: AtomicU64,
    total: u64,
}

impl<'a> Apples<'a> {
    fn new(engine: &'a Handle, size: Size, games: usize) -> Self {
        let per_game = (size.area() - size.starting_body().len()) as u64;
        Self { engine, eaten: AtomicU64::new(0), total: per_game.saturating_mul(games as u64) }
    }

    fn count_one(&self) {
        self.engine.report_progress(self.eaten.fetch_add(1, Ordering::Relaxed) + 1, self.total);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Arc, Mutex};

    use super::*;
    use crate::{Clock, Error, snake::Load};

    fn small(seed: u64) -> Autoplay {
        Autoplay { seed, size: Size::new(6, 6).unwrap(), ..Autoplay::default() }
    }

    #[test]
    fn a_series_plays_what_single_games_would_and_counts_every_apple() {
        let engine = Handle::in_memory(Clock::System).unwrap();
        let furthest = Arc::new(Mutex::new((0, 0)));
        let seen = Arc::clone(&furthest);
        let watched = engine.with_progress(move |done, total| {
            let mut seen = seen.lock().unwrap();
            *seen = (done, total).max(*seen);
        });
        let mut games = Vec::new();
        let note = |played: Played| {
            games.push((played.seed, played.summary));
            Ok(())
        };
        small(u64::MAX - 1).series(&watched, 5, note).unwrap();
        let alone = |seed| (seed, engine.call(small(seed)).unwrap().summary);
        assert_eq!(games, [u64::MAX - 1, u64::MAX, 0, 1, 2].map(alone));
        assert_eq!(*furthest.lock().unwrap(), (5 * 33, 5 * 33));
    }

    #[test]
    fn a_flight_is_the_same_game_and_its_recording_can_keep_up() -> Result<()> {
        let engine = Handle::in_memory(Clock::System)?;
        let whole = engine.call(Load { game: engine.call(small(7))?.game })?;
        let mut flight = Flight::start(&engine, small(7))?;
        let mut growing = engine.call(Load { game: flight.game() })?;
        for _ in whole.meals() {
            growing.extend(&flight.fly_for(&engine, Duration::ZERO)?);
        }
        flight.stop(&engine)?;
        assert_eq!(engine.call(Load { game: flight.game() })?.summary(), whole.summary());
        for tick in 0..=whole.summary().ticks {
            let seen = |game: &Recording| {
                (game.board_at(tick).summary(), game.route(&game.board_at(tick)))
            };
            assert_eq!(seen(&growing), seen(&whole));
        }
        Ok(())
    }

    #[test]
    fn a_game_keeps_its_edges_and_its_speed() -> Result<()> {
        let engine = Handle::in_memory(Clock::System)?;
        let autoplay = Autoplay { wrap: true, tick_ms: Pace::FASTEST, ..small(7) };
        let played = engine.call(autoplay)?;
        assert_eq!(played.summary.score, 33);
        let setup = Setup { seed: 7, size: autoplay.size, wrap: true, tick_ms: Pace::FASTEST };
        assert_eq!(engine.call(Load { game: played.game })?.setup(), setup);
        Ok(())
    }

    #[test]
    fn a_series_stops_when_its_report_fails() {
        let engine = Handle::in_memory(Clock::System).unwrap();
        let ended = small(0).series(&engine, usize::MAX, |_| Err(Error::Refused("enough".into())));
        assert!(matches!(ended, Err(Error::Refused(_))));
    }
}

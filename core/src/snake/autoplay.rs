//! Whole games by the autopilot.

use std::{
    num::NonZero,
    sync::{
        atomic::{AtomicU64, Ordering},
        mpsc,
    },
    thread,
};

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Board, Control, Pilot, PilotKind, Play, Played, Setup, Size, seed};
use crate::{Command, Handle, Result};

/// Lets the autopilot play one game, and records it. Progress is counted in apples.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Autoplay {
    /// Decides where the apples fall. The pilot never sees it.
    #[serde(with = "seed")]
    #[schemars(with = "seed::Written")]
    pub seed: u64,
    /// The board.
    #[serde(default)]
    pub size: Size,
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
        let cores = thread::available_parallelism().map_or(1, NonZero::get).min(games);
        let apples = &Apples::new(engine, self.size, games);
        thread::scope(|scope| {
            // Each core takes every n-th game and runs at most a few ahead of the log.
            let lanes = Vec::from_iter((0..cores).map(|lane| {
                let (finished, results) = mpsc::sync_channel(2);
                scope.spawn(move || {
                    (lane..games).step_by(cores).try_for_each(|nth| {
                        let seed = self.seed.wrapping_add(nth as u64);
                        finished.send(Self { seed, ..self }.fly(apples))
                    })
                });
                results
            }));
            let mut flown = lanes.iter().cycle().take(games).map_while(|lane| lane.recv().ok());
            flown.try_for_each(|game| report(engine.call(game)?))
        })
    }

    /// Chooses every move of the game, away from the log.
    fn fly(self, apples: &Apples) -> Play {
        let setup = Setup { seed: self.seed, size: self.size, ..Setup::default() };
        let (mut board, mut pilot) = (Board::new(setup), Pilot::new(self.pilot, self.size));
        let mut moves = Vec::new();
        while let Some(apple) = board.apple().filter(|_| !board.is_over()) {
            let route = pilot.route(apple);
            route.iter().for_each(|&direction| board.step(direction));
            moves.extend(route);
            apples.count_one();
        }
        Play { setup, control: Control::Autopilot(self.pilot), moves }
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
    use crate::{Clock, Error};

    fn small(seed: u64) -> Autoplay {
        Autoplay { seed, size: Size::new(6, 6).unwrap(), pilot: PilotKind::Best }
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
    fn a_series_stops_when_its_report_fails() {
        let engine = Handle::in_memory(Clock::System).unwrap();
        let ended = small(0).series(&engine, usize::MAX, |_| Err(Error::Refused("enough".into())));
        assert!(matches!(ended, Err(Error::Refused(_))));
    }
}

//! Whole games by the autopilot.

use std::{num::NonZero, sync::mpsc, thread};

use serde::Deserialize;

use super::{Board, Control, Pilot, PilotKind, Play, Played, Setup, Size};
use crate::{Command, Handle, Result};

/// Lets the autopilot play one game, and records it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Autoplay {
    /// Decides where the apples fall. The pilot never sees it.
    pub seed: u64,
    /// The board.
    #[serde(default)]
    pub size: Size,
    /// Which pilot.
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
        thread::scope(|scope| {
            // Each core takes every n-th game and runs at most a few ahead of the log.
            let lanes = Vec::from_iter((0..cores).map(|lane| {
                let (finished, results) = mpsc::sync_channel(2);
                scope.spawn(move || {
                    let seeds =
                        (lane..games).step_by(cores).map(|n| self.seed.wrapping_add(n as u64));
                    seeds
                        .map(|seed| Self { seed, ..self }.fly())
                        .all(|game| finished.send(game).is_ok())
                });
                results
            }));
            let mut flown = lanes.iter().cycle().take(games).map_while(|lane| lane.recv().ok());
            flown.try_for_each(|game| report(engine.call(game)?))
        })
    }

    fn fly(self) -> Play {
        let setup = Setup { seed: self.seed, size: self.size, ..Setup::default() };
        let (mut board, mut pilot) = (Board::new(setup), Pilot::new(self.pilot, self.size));
        let mut moves = Vec::new();
        while let Some(apple) = board.apple().filter(|_| !board.is_over()) {
            let route = pilot.route(apple);
            if route.is_empty() {
                break;
            }
            route.iter().for_each(|&direction| board.step(direction));
            moves.extend(route);
        }
        Play { setup, control: Control::Autopilot(self.pilot), moves }
    }
}

impl Command for Autoplay {
    type Reply = Played;

    fn run(self, engine: &Handle) -> Result<Played> {
        engine.call(self.fly())
    }
}

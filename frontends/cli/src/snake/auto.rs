//! `parlor snake auto`.

use std::{io::Write, num::NonZero};

use clap::Args;
use parlor_core::{
    Error, Handle, Result,
    frontend::{Exit, Screen},
    snake::{Autoplay, FreshSeed, Outcome, PilotKind, Size, Summary},
};

use super::play::report;
use crate::{
    args::{Run, examples, parse_speed},
    console::Console,
    progress,
};

/// Let the autopilot fill the board
#[derive(Args)]
#[command(after_help = examples(&["snake auto --watch", "snake auto --size 10x10 --games 20"]))]
pub(crate) struct Auto {
    /// The first game's seed; each further game takes the next [default: from the clock]
    #[arg(long)]
    seed: Option<u64>,
    /// The board, from 6x6 to 100x100
    #[arg(long, value_name = "WxH", default_value_t)]
    size: Size,
    /// How many games
    #[arg(long, value_name = "N", default_value = "1")]
    games: NonZero<usize>,
    /// best, or cycle for the plain Hamiltonian cycle
    #[arg(long, default_value_t)]
    pilot: PilotKind,
    /// Show the game in the terminal
    #[arg(long, conflicts_with = "games")]
    watch: bool,
    /// Watch at this multiple of the classic speed [default: about a minute a game]
    #[arg(long, value_name = "N", value_parser = parse_speed, requires = "watch")]
    speed: Option<f64>,
}

impl Run for Auto {
    fn run(self, engine: &Handle, console: &mut Console) -> Result<Exit> {
        let seed = self.seed.map_or_else(|| engine.call(FreshSeed), Ok)?;
        let autoplay = Autoplay { seed, size: self.size, pilot: self.pilot, ..Autoplay::default() };
        if self.watch {
            let screen =
                console.is_for_a_person().then_some(Screen::Watch { autoplay, speed: self.speed });
            return screen
                .map(Exit::Open)
                .ok_or_else(|| Error::Refused("--watch needs a terminal".into()));
        }
        progress::begin("Playing");
        let mut games = Vec::new();
        autoplay.series(engine, self.games.get(), |played| {
            games.push(played.summary);
            report(console, &played).and_then(|()| Ok(console.flush()?))
        })?;
        if games.len() > 1 {
            console.note(overview(&games))?;
        }
        Ok(Exit::DONE)
    }
}

/// How two or more games went.
fn overview(games: &[Summary]) -> String {
    let filled = games.iter().filter(|game| game.outcome == Outcome::Filled).count();
    let count = games.len() as f64;
    let moves = games.iter().map(|game| game.ticks as f64);
    let mean = moves.clone().sum::<f64>() / count;
    let squares: f64 = moves.clone().map(|moves| (moves - mean).powi(2)).sum();
    let deviation = (squares / (count - 1.0)).sqrt();
    let fewest = moves.clone().fold(f64::MAX, f64::min);
    let most = moves.fold(0.0, f64::max);
    format!(
        "Filled {filled} of {count} boards. \
         Moves: mean {mean:.0}, standard deviation {deviation:.0}, from {fewest} to {most}."
    )
}

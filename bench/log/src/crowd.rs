//! Many games at once, and long runs of repairs: what should cost the same, or grow with its work.

use std::{path::Path, time::Instant};

use parlor_core::{
    Clock, Command, Handle,
    history::{Export, Import, Redact, Salvage, Undo, Verify},
    snake::{Direction, Steer},
    twenty::{New, Reword},
};
use tempfile::TempDir;

use crate::{Outcome, median, rounds::grown, stores::endless_game};

const TURNS: usize = 3;
const LESSONS_AND_ROUNDS: (u32, u32) = (2_000, 20_000);

pub fn measure(folder: &Path) -> Outcome<()> {
    println!("\n| | Ratio |\n|---|---|");
    ratio("A tick among 200 live games ÷ among 20", || Ok(tick(folder, 200)? / tick(folder, 20)?))?;
    ratio("10,000 undos in a row ÷ 1,000", || Ok(undos(10_000)? / undos(1000)?))?;

    let scratch = TempDir::new_in(folder)?;
    let (log, export) = (grown(folder, LESSONS_AND_ROUNDS)?, scratch.path().join("log.jsonl"));
    let engine = Handle::open(Some(&log), Clock::System)?;
    engine.call(Export { game: None, file: export.clone() })?;
    let beside_verify = |title: &str, repair: &dyn Fn(&Path) -> Outcome<f64>| {
        ratio(&format!("`{title}` ÷ `verify`"), || {
            let new = TempDir::new_in(folder)?;
            Ok(repair(&new.path().join("new.db"))? / seconds(&engine, Verify::default())?)
        })
    };
    beside_verify("import", &|new| {
        let import = Import { file: export.clone(), decoding: Default::default() };
        seconds(&Handle::open(Some(new), Clock::System)?, import)
    })?;
    beside_verify("salvage", &|new| seconds(&engine, Salvage { into: new.into() }))?;
    beside_verify("redact", &|new| {
        seconds(&engine, Redact { text: "123".parse()?, into: new.into() })
    })
}

fn ratio(title: &str, turn: impl Fn() -> Outcome<f64>) -> Outcome<()> {
    let ratios = (0..TURNS).map(|_| turn()).collect::<Outcome<Vec<_>>>()?;
    println!("| {title} | {:.2} |", median(ratios));
    Ok(())
}

fn seconds(engine: &Handle, command: impl Command) -> Outcome<f64> {
    let start = Instant::now();
    engine.call(command)?;
    Ok(start.elapsed().as_secs_f64())
}

/// The seconds for 4,000 ticks that go round this many games, each 9,000 ticks old.
fn tick(folder: &Path, games: usize) -> Outcome<f64> {
    let scratch = TempDir::new_in(folder)?;
    let engine = Handle::open(Some(&scratch.path().join("log.db")), Clock::System)?;
    let games = (0..games).map(|_| endless_game(&engine)).collect::<Outcome<Vec<_>>>()?;
    let steer =
        |game, ticks| seconds(&engine, Steer { game, moves: vec![Direction::Right; ticks] });
    games.iter().try_for_each(|&game| steer(game, 9000).map(drop))?;
    games.iter().cycle().take(4000).map(|&game| steer(game, 1)).sum()
}

/// In memory, where no sync hides the work.
fn undos(changes: usize) -> Outcome<f64> {
    let engine = Handle::in_memory(Clock::System)?;
    engine.call(New { tree: "t".parse()?, thing: "cat".parse()? })?;
    for number in 0..changes {
        let text = format!("thing {number}").parse()?;
        engine.call(Reword { tree: "t".parse()?, node: "1".into(), text, all: false })?;
    }
    (0..changes).map(|_| seconds(&engine, Undo::default())).sum()
}

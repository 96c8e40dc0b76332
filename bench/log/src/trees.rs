//! Opening a tree with a long past, and teaching it once more. Things are numbers.

use std::{
    path::{Path, PathBuf},
    time::Instant,
};

use parlor_core::{
    Clock, Handle, Name,
    history::Backup,
    twenty::{New, Prompt, Reply, Start},
};

use crate::{Outcome, median};

const TURNS: u32 = 21;
/// Lessons, and rounds in all: the second tree is the first with a longer past.
const PASTS: [(u32, u32); 3] = [(10_000, 10_000), (10_000, 100_000), (100_000, 100_000)];

pub fn measure(folder: &Path) -> Outcome<()> {
    let logs: Vec<_> = PASTS.iter().map(|&past| grown(folder, past)).collect::<Outcome<_>>()?;
    let mut turns = Vec::new();
    for _ in 0..TURNS {
        turns.push(logs.iter().map(|log| open_and_teach(log)).collect::<Outcome<Vec<_>>>()?);
    }
    println!("\n| lessons | rounds | first question | rest of a lesson |\n|---|---|---|---|");
    for (log, (lessons, rounds)) in PASTS.iter().enumerate() {
        let [open, teach] = [0, 1].map(|part| median(turns.iter().map(|turn| turn[log][part])));
        println!("| {lessons} | {rounds} | {open:.1} ms | {teach:.1} ms |");
    }
    Ok(())
}

/// Every round is really played, which takes minutes, so the log is kept for the next run.
pub fn grown(folder: &Path, (lessons, rounds): (u32, u32)) -> Outcome<PathBuf> {
    let file = folder.join(format!("tree-{lessons}-{rounds}.db"));
    if !file.exists() {
        let engine = Handle::in_memory(Clock::System)?;
        engine.call(New { tree: tree()?, thing: "0".parse()? })?;
        for round in 0..rounds {
            play(&engine, scattered(1 + round % lessons), || ())?;
        }
        engine.call(Backup { file: file.clone() })?;
    }
    Ok(file)
}

/// Milliseconds from a cold engine to the first question, and from there to the lesson on disk.
fn open_and_teach(file: &Path) -> Outcome<[f64; 2]> {
    let (start, mut opened) = (Instant::now(), Instant::now());
    let engine = Handle::open(Some(file), Clock::System)?;
    play(&engine, scattered(engine.head()?.0 as u32), || opened = Instant::now())?;
    Ok([opened - start, opened.elapsed()].map(|time| time.as_secs_f64() * 1e3))
}

fn play(engine: &Handle, secret: u32, on_first_prompt: impl FnOnce()) -> Outcome<()> {
    let mut step = engine.call(Start { tree: Some(tree()?), ..Start::default() })?;
    on_first_prompt();
    let (say, mut bound) = (|yes| if yes { "yes" } else { "no" }.to_owned(), 0);
    while let Some(prompt) = step.prompt {
        let text = match prompt {
            Prompt::Question { text, .. } => say(secret > text[12..text.len() - 1].parse::<u32>()?),
            Prompt::Guess { thing, .. } => say(secret == thing.parse::<u32>()?),
            Prompt::NewQuestion { thing, .. } => {
                bound = secret.midpoint(thing.parse()?);
                format!("Is it above {bound}?")
            }
            Prompt::NewAnswer { .. } => say(secret > bound),
            _ => secret.to_string(),
        };
        step = engine.call(Reply { game: step.game, text })?;
    }
    Ok(())
}

/// A different number for each `nth`, in an order that keeps the tree shallow.
fn scattered(nth: u32) -> u32 {
    nth.wrapping_mul(0x9E37_79B9)
}

fn tree() -> Outcome<Name> {
    Ok("numbers".parse()?)
}

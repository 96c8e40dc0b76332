//! A log with a long past of rounds on one tree, whose things are numbers.

use std::path::{Path, PathBuf};

use parlor_core::{
    Clock, Handle, Name,
    history::Backup,
    twenty::{New, Prompt, Reply, Start},
};

use crate::Outcome;

/// Every round is really played, which takes minutes, so the log is kept for the next run.
pub fn grown(folder: &Path, (lessons, rounds): (u32, u32)) -> Outcome<PathBuf> {
    let file = folder.join(format!("tree-{lessons}-{rounds}.db"));
    if !file.exists() {
        let engine = Handle::in_memory(Clock::System)?;
        engine.call(New { tree: tree()?, thing: "0".parse()? })?;
        for round in 0..rounds {
            play(&engine, scattered(1 + round % lessons))?;
        }
        engine.call(Backup { file: file.clone() })?;
    }
    Ok(file)
}

fn play(engine: &Handle, secret: u32) -> Outcome<()> {
    let mut step = engine.call(Start { tree: Some(tree()?), ..Start::default() })?;
    let say = |yes| if yes { "yes" } else { "no" }.to_owned();
    let mut bound = 0;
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

//! The log's promise, through the public API: nothing is lost, and no damage passes for truth.

mod damage;
mod forgery;
mod redaction;
mod replay;
mod rivals;
mod simulation;

use std::path::Path;

use parlor_core::{
    Clock, Handle, Name,
    twenty::{Reply, Start, Step},
};

const CLOCK: Clock = Clock::Frozen(1_700_000_000_000);

fn open(path: &Path) -> Handle {
    Handle::open(Some(path), CLOCK).unwrap()
}

fn name(name: &str) -> Name {
    name.parse().unwrap()
}

/// Starts a classic round, and gives these replies.
fn round(engine: &Handle, tree: &str, replies: &[&str]) -> Step {
    let first = engine.call(Start { tree: Some(name(tree)), ..Start::default() }).unwrap();
    go_on(engine, first, replies)
}

fn go_on(engine: &Handle, step: Step, replies: &[&str]) -> Step {
    let reply = |step: Step, &text: &&str| Reply { game: step.game, text: text.into() };
    replies.iter().fold(step, |step, text| engine.call(reply(step, text)).unwrap())
}

//! The engine inside another program: it plays a round, and then looks at the present and the past.
//!
//!     cargo run --example embed

use parlor_core::{
    Clock, Handle, Name, Result,
    twenty::{Mode, Reply, Start, Stats},
};

fn main() -> Result<()> {
    // `Handle::open` would keep the log in a file.
    let engine = Handle::in_memory(Clock::System)?.as_player(Some("a script".parse()?));
    let tree: Name = "starter".parse()?;

    let mut step = engine.call(Start { tree: Some(tree.clone()), mode: Mode::Classic })?;
    let before = engine.at(engine.head()?)?;
    for reply in ["yes", "yes", "no", "bat", "Can it fly?", "yes"] {
        if let Some(prompt) = &step.prompt {
            println!("{} {reply}", prompt.text());
        }
        step = engine.call(Reply { game: step.game, text: reply.into() })?;
    }
    println!("{}", step.remarks.join("\n"));

    let things = |engine: &Handle| engine.call(Stats { tree: tree.clone() }).map(|it| it.things);
    println!("{tree} knew {} things, and now knows {}.", things(&before)?, things(&engine)?);
    Ok(())
}

//! Every screen, driven as a person would, against a log in memory.

mod ask;
mod driver;
mod everywhere;
mod history;
mod languages;
mod players;
mod replay;
mod snake;
mod tree;
mod trees;
mod twenty;

use parlor_core::{
    Clock, GameId, Handle,
    history::Games,
    lang::{Finish, Say},
    snake::{Control, Direction, Play, Setup},
    twenty::{Reply, Start},
};

use self::driver::Driver;

/// With seed 1, these moves eat two apples and then hit the wall.
const TWO_APPLES: &str = "RRRRRRRRRRDDDDDDLLLLLLLLLLLLUUUUUUUUUUUU";

fn empty_log() -> Handle {
    Handle::in_memory(Clock::Frozen(1_700_000_000_000)).unwrap()
}

/// A log with two lessons for `starter`, a game of Snake and a sitting.
fn played_log() -> Handle {
    let engine = empty_log();
    play_round(&engine, "y|y|n|bat|Can it fly?|y");
    play_round(&engine, "n|n|n|quartz|Is it a gem?|n");
    play_snake(&engine, TWO_APPLES);
    let phrase = "the weather is lovely this morning".parse().unwrap();
    let game = engine.call(Say { game: None, phrase }).unwrap().game;
    engine.call(Finish { game }).unwrap();
    engine
}

fn play_round(engine: &Handle, replies: &str) {
    let start = Start { tree: Some("starter".parse().unwrap()), ..Start::default() };
    let game = engine.call(start).unwrap().game;
    replies
        .split('|')
        .for_each(|text| drop(engine.call(Reply { game, text: text.into() }).unwrap()));
}

fn play_snake(engine: &Handle, moves: &str) -> GameId {
    let moves = moves.chars().flat_map(Direction::from_letter).collect();
    engine.call(Play { setup: seed_one(), control: Control::Live, moves }).unwrap().game
}

fn seed_one() -> Setup {
    Setup { seed: 1, ..Setup::default() }
}

fn outcomes(engine: &Handle) -> Vec<&'static str> {
    engine.call(Games::default()).unwrap().items.iter().map(|game| game.outcome).collect()
}

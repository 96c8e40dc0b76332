//! Cutting the power during a log's creation, its commits, a backup, an export and a redaction.
//! What was acknowledged must be there, and what was not must be whole or absent.

#![cfg(target_os = "linux")]

#[path = "../log/simulation/dice.rs"]
#[expect(dead_code, reason = "the simulation uses the rest")]
mod dice;
mod disk;

use std::{fs, path::Path, sync::Mutex};

use parlor_core::{
    Clock, Handle, Hash, Result, Seq,
    history::{Backup, Export, Redact, Verify},
    snake::{self, Direction},
    twenty::{Reply, Start},
};

use dice::Dice;
use disk::{Moment, Skipped};

const LOG: &str = "log.db";
const COPIES: [&str; 3] = ["backup.db", "export.jsonl", "clean.db"];

/// There is one disk, so the tests take turns.
static TURN: Mutex<()> = Mutex::new(());

/// What must outlast any cut, once a step has been acknowledged.
#[derive(Clone, Default)]
struct Promise {
    events: u64,
    head: Hash,
    copies: Vec<(&'static str, Vec<u8>)>,
}

#[test]
fn a_few_cuts() {
    assert_eq!(first_failure(Skipped::None, 200), None);
}

#[test]
#[ignore = "takes minutes"]
fn ten_thousand_cuts() {
    assert_eq!(first_failure(Skipped::None, 10_000), None);
}

#[test]
fn the_promise_fails_without_either_kind_of_sync() {
    for skipped in [Skipped::Files, Skipped::Folder] {
        assert!(
            first_failure(skipped, 200).is_some(),
            "nothing is lost without syncing {skipped:?}"
        );
    }
}

fn open(path: &Path) -> Handle {
    Handle::open(Some(path), Clock::Frozen(0)).unwrap()
}

/// Plays in `folder`, and gives what is promised before the first step and after each.
fn evening(folder: &Path) -> Result<Vec<Promise>> {
    let mut promises = vec![Promise::default()];
    let mut done = |engine: &Handle| -> Result<()> {
        disk::step_done();
        let found = engine.call(Verify::default())?;
        let copies =
            COPIES.into_iter().filter_map(|name| Some((name, fs::read(folder.join(name)).ok()?)));
        promises.push(Promise { events: found.events, head: found.head, copies: copies.collect() });
        Ok(())
    };
    let engine = open(&folder.join(LOG));
    let game = engine.call(Start { tree: Some("starter".parse()?), ..Start::default() })?.game;
    done(&engine)?;
    for text in ["y", "y", "n", "bat", "Can it fly?", "y"] {
        engine.call(Reply { game, text: text.into() })?;
        done(&engine)?;
    }
    engine.call(Backup { file: folder.join(COPIES[0]) })?;
    done(&engine)?;
    // Closing moves the commits from the write-ahead log into the main file.
    engine.close();

    let engine = open(&folder.join(LOG));
    let setup = snake::Setup { wrap: true, ..Default::default() };
    let game = engine.call(snake::Start { setup, ..Default::default() })?.game;
    done(&engine)?;
    for ticks in [1, 1, 5000, 1] {
        engine.call(snake::Steer { game, moves: vec![Direction::Right; ticks] })?;
        done(&engine)?;
    }
    engine.call(Export { game: None, file: folder.join(COPIES[1]) })?;
    done(&engine)?;
    engine.call(Redact { text: "bat".parse()?, into: folder.join(COPIES[2]) })?;
    done(&engine)?;
    engine.close();
    Ok(promises)
}

fn first_failure(skipped: Skipped, cuts: usize) -> Option<String> {
    let _turn = TURN.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    let folder = tempfile::tempdir().unwrap();
    let mut promises = Vec::new();
    let moments =
        disk::record(folder.path(), skipped, || promises = evening(folder.path()).unwrap());
    (0..cuts).zip(moments.iter().cycle()).find_map(|(cut, moment)| {
        let fault = survives(moment, &promises, &mut Dice(cut as u64)).err()?;
        Some(format!("cut {cut}, after {} steps: {fault}", moment.steps_done))
    })
}

fn survives(
    moment: &Moment,
    promises: &[Promise],
    dice: &mut Dice,
) -> Result<(), Box<dyn std::error::Error>> {
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path();
    moment.cut(folder, dice);
    // The step that was under way may have happened or not, but not by half.
    let [before, after] =
        [0, 1].map(|ahead| &promises[(moment.steps_done + ahead).min(promises.len() - 1)]);

    for name in fs::read_dir(folder)?.map(|entry| entry.unwrap().file_name().into_string().unwrap())
    {
        let is_whole = |(copy, bytes): &(&str, Vec<u8>)| {
            *copy == name && fs::read(folder.join(copy)).unwrap() == *bytes
        };
        if !name.starts_with(LOG) && !after.copies.iter().any(is_whole) {
            return Err(format!("{name} is left over or torn").into());
        }
    }
    if let Some((name, _)) = before.copies.iter().find(|(name, _)| !folder.join(name).exists()) {
        return Err(format!("{name} is lost").into());
    }

    // The next start needs no repair.
    let engine = open(&folder.join(LOG));
    let events = engine.head()?.0;
    let Some(kept) = [before, after].into_iter().find(|promise| promise.events == events) else {
        return Err(format!("{events} events are left of {}", before.events).into());
    };
    engine.call(snake::Start::default())?;
    let all = engine.call(Verify::default())?;
    let old = engine.at(Seq(events))?.call(Verify::default())?;
    match all.problem {
        Some(problem) => Err(problem.into()),
        None if old.head != kept.head => Err("the events differ".into()),
        None => Ok(()),
    }
}

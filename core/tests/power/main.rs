//! Cutting the power while parlor works. What was acknowledged must be there afterwards, and what
//! was not must be whole or absent.
//!
//! A script runs once, on a simulated `disk` that records each moment at which a cut could do harm.
//! Then each cut picks what survives of one moment, and parlor is started on that.

#![cfg(target_os = "linux")]

#[path = "../log/simulation/dice.rs"]
#[expect(dead_code, reason = "the simulation uses the rest")]
mod dice;
mod disk;
mod scripts;

use std::{fs, path::Path, sync::Mutex};

use parlor_core::{Result, Seq, history::Verify, snake};

use dice::Dice;
use disk::{Moment, Skipped};
use scripts::{FOLDER, LOG, Promise, SECRET, Script, evening, open, restore};

/// There is one disk, so the tests take turns.
static TURN: Mutex<()> = Mutex::new(());

/// How a cut broke a promise.
#[derive(Debug, PartialEq, Eq)]
enum Fault {
    Log(String),
    Copy(String),
    SecretIn(String),
}

#[test]
fn a_few_cuts() {
    assert_eq!(faults(evening, Skipped::None, 200), []);
    assert_eq!(faults(restore, Skipped::None, 50), []);
}

#[test]
#[ignore = "takes minutes"]
fn ten_thousand_cuts() {
    assert_eq!(faults(evening, Skipped::None, 10_000), []);
    assert_eq!(faults(restore, Skipped::None, 1000), []);
}

#[test]
fn each_kind_of_sync_is_needed_both_for_the_log_and_for_its_copies() {
    for skipped in [Skipped::Files, Skipped::Folder, Skipped::ParentFolders] {
        let faults = faults(restore, skipped, 100);
        assert!(faults.iter().any(|fault| matches!(fault, Fault::Log(_))), "{skipped:?}");
        assert!(faults.iter().any(|fault| matches!(fault, Fault::Copy(_))), "{skipped:?}");
    }
}

/// Runs `script`, and makes at least `cuts` cuts, the same number at each moment.
fn faults(script: fn(&mut Script) -> Result<()>, skipped: Skipped, cuts: usize) -> Vec<Fault> {
    let _turn = TURN.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    let root = tempfile::tempdir().unwrap();
    let mut run = Script::in_folder(root.path().join(FOLDER));
    let moments = disk::record(root.path(), FOLDER, skipped, || script(&mut run).unwrap());
    let cuts = 0..cuts.next_multiple_of(moments.len());
    let cut = |(seed, moment): (usize, &Moment)| {
        let root = tempfile::tempdir().unwrap();
        moment.cut(root.path(), &mut Dice(seed as u64));
        check(&root.path().join(FOLDER), &run.promises[moment.steps_done..])
    };
    cuts.zip(moments.iter().cycle()).flat_map(cut).collect()
}

/// `promises` are that of the last acknowledged step, and those of the steps that were to follow.
fn check(folder: &Path, promises: &[Promise]) -> Vec<Fault> {
    let promised = &promises[0];
    let all_copies = &promises[promises.len() - 1].copies;
    let mut faults = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        let bytes = fs::read(entry.path()).unwrap();
        if !name.starts_with(LOG) {
            if all_copies.get(&name) != Some(&bytes) {
                faults.push(Fault::Copy(format!("{name} is left over or torn")));
            }
        } else if promised.is_redacted && memchr::memmem::find(&bytes, SECRET.as_bytes()).is_some()
        {
            faults.push(Fault::SecretIn(name));
        }
    }
    let lost = promised.copies.keys().filter(|name| !folder.join(name).exists());
    faults.extend(lost.map(|name| Fault::Copy(format!("{name} is lost"))));
    faults.extend(check_log(folder, promises).err().map(|cause| Fault::Log(cause.to_string())));
    faults
}

/// The log must take a write without repair, and be exactly as one of the steps left it.
fn check_log(folder: &Path, promises: &[Promise]) -> Result<(), Box<dyn std::error::Error>> {
    let engine = open(&folder.join(LOG));
    let events = engine.head()?.0;
    engine.call(snake::Start::default())?;
    if let Some(problem) = engine.call(Verify::default())?.problem {
        return Err(problem.into());
    }
    let head = engine.at(Seq(events))?.call(Verify::default())?.head;
    if !promises.iter().any(|promise| promise.events == events && promise.head == head) {
        let promised = promises[0].events;
        return Err(format!("no step left these {events} events; {promised} were promised").into());
    }
    Ok(())
}

//! What parlor does while the power may fail, and what it has promised after each step.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    thread,
};

use parlor_core::{
    Clock, Handle, Hash, Result, Seq,
    history::{Backup, Export, Import, Redact, RedactInPlace, Salvage, Verify},
    protocol::Guest,
    room::{Join, Pass, SeatId, SendAway},
    snake::{self, Direction},
    twenty::{
        Describe, Reply, Start,
        ask::{Ask, GiveUp, Hide},
    },
};
use rusqlite::Connection;

use crate::disk;

/// The log's folder, which parlor has to make, along with its parent.
pub const FOLDER: &str = "data/parlor";
pub const LOG: &str = "log.db";
pub const SECRET: &str = "quokka";

const CROWD: usize = 16;
/// Enough changes to one tree for a snapshot to fall due.
const WRITES_EACH: usize = 5;

/// What must outlast any cut, once a step has been acknowledged.
#[derive(Clone, Default)]
pub struct Promise {
    pub events: u64,
    pub head: Hash,
    /// The contents of the files other than the log's, by name.
    pub copies: BTreeMap<String, Vec<u8>>,
    pub is_redacted: bool,
}

pub struct Script {
    folder: PathBuf,
    /// What is promised before the first step, and after each.
    pub promises: Vec<Promise>,
}

impl Script {
    pub fn in_folder(folder: PathBuf) -> Self {
        Self { folder, promises: vec![Promise::default()] }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// Ends a step, and promises the log as `engine` sees it.
    fn step_done(&mut self, engine: &Handle) -> Result<&mut Promise> {
        disk::acknowledge(self.promises.len());
        let found = engine.call(Verify::default())?;
        let names = fs::read_dir(&self.folder)?.map(|entry| entry.unwrap().file_name());
        let copies = names
            .map(|name| name.into_string().unwrap())
            .filter(|name| !name.starts_with(LOG))
            .map(|name| (name.clone(), fs::read(self.path(&name)).unwrap()))
            .collect();
        let is_redacted = self.promises[self.promises.len() - 1].is_redacted;
        let promise = Promise { events: found.events, head: found.head, copies, is_redacted };
        Ok(self.promises.push_mut(promise))
    }
}

pub fn open(path: &Path) -> Handle {
    Handle::open(Some(path), Clock::Frozen(0)).unwrap()
}

/// Makes a log, plays alone, with a guest and in a crowd, copies the log in every way, and redacts it.
pub fn evening(script: &mut Script) -> Result<()> {
    let engine = open(&script.path(LOG));
    let game = engine.call(Start { tree: Some("starter".parse()?), ..Start::default() })?.game;
    script.step_done(&engine)?;
    for text in ["y", "y", "n", SECRET, "Does it smile?", "y"] {
        engine.call(Reply { game, text: text.into() })?;
        script.step_done(&engine)?;
    }
    have_a_guest(script, &engine)?;
    write_in_a_crowd(script, &engine)?;
    engine.call(Backup { file: script.path("backup.db") })?;
    script.step_done(&engine)?;
    // Closing moves the commits from the write-ahead log into the main file.
    engine.close();
    let has_snapshot = Connection::open(script.path(LOG))
        .and_then(|db| db.prepare("SELECT 1 FROM snapshots")?.exists([]));
    assert!(has_snapshot.unwrap());

    let engine = open(&script.path(LOG));
    let setup = snake::Setup { wrap: true, ..Default::default() };
    let snake = engine.call(snake::Start { setup, ..Default::default() })?.game;
    script.step_done(&engine)?;
    for ticks in [1, 1, 5000, 1] {
        engine.call(snake::Steer { game: snake, moves: vec![Direction::Right; ticks] })?;
        script.step_done(&engine)?;
    }
    let file = script.path("game.jsonl");
    engine.call(Export { game: Some(game), file: file.clone() })?;
    script.step_done(&engine)?;
    engine.call(Import { file, decoding: Default::default() })?;
    script.step_done(&engine)?;
    engine.call(Salvage { into: script.path("saved.db") })?;
    script.step_done(&engine)?;
    engine.call(Redact { text: SECRET.parse()?, into: script.path("clean.db") })?;
    script.step_done(&engine)?;
    // This puts a page with the secret into the write-ahead log too.
    engine.call(Describe { tree: "starter".parse()?, about: SECRET.parse()? })?;
    script.step_done(&engine)?;
    engine.call(RedactInPlace { text: SECRET.parse()? })?;
    script.step_done(&engine)?.is_redacted = true;
    engine.call(snake::Quit { game: snake })?;
    script.step_done(&engine)?;
    engine.close();
    Ok(())
}

/// A guest joins, asks after a secret, and is sent away.
fn have_a_guest(script: &mut Script, engine: &Handle) -> Result<()> {
    engine.call(Join { name: "ann".into(), pass: Pass { key: 0, nonce: 0 } })?;
    script.step_done(engine)?;
    let guest = Guest::new(engine, SeatId(0), "ann".parse()?);
    let hide = Hide { tree: Some("starter".parse()?), seed: Some(1), ..Hide::default() };
    let game = guest.engine().call(hide)?.game;
    script.step_done(engine)?;
    guest.engine().call(Ask { game, text: "Does it smile?".into() })?;
    script.step_done(engine)?;
    guest.engine().call(GiveUp { game })?;
    script.step_done(engine)?;
    engine.call(SendAway { name: "ann".parse()? })?;
    script.step_done(engine)?;
    Ok(())
}

/// Has many callers write at once. Each write is one event, and one step.
fn write_in_a_crowd(script: &mut Script, engine: &Handle) -> Result<()> {
    let first_event = engine.head()?.0 + 1;
    let first_step = script.promises.len();
    let syncs_before = disk::syncs();
    let write = |number: usize| -> Result<()> {
        let about = format!("thing {number}").parse()?;
        let seq = engine.call(Describe { tree: "starter".parse()?, about })?.seq;
        disk::acknowledge(first_step + (seq.0 - first_event) as usize);
        Ok(())
    };
    thread::scope(|scope| {
        for caller in 0..CROWD {
            let numbers = caller * WRITES_EACH..(caller + 1) * WRITES_EACH;
            scope.spawn(|| numbers.into_iter().try_for_each(write).unwrap());
        }
    });
    assert!(disk::syncs() - syncs_before < CROWD * WRITES_EACH, "no commit was shared");
    for seq in first_event..=engine.head()?.0 {
        script.step_done(&engine.at(Seq(seq))?)?;
    }
    Ok(())
}

/// Imports a whole log into a new one, and makes a backup of that.
pub fn restore(script: &mut Script) -> Result<()> {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/data/bat.jsonl");
    let engine = open(&script.path(LOG));
    engine.call(Import { file, decoding: Default::default() })?;
    script.step_done(&engine)?;
    engine.call(Backup { file: script.path("backup.db") })?;
    script.step_done(&engine)?;
    engine.close();
    Ok(())
}

//! Whatever part of the file is damaged, a reading is either true or refused.

use std::{fmt::Debug, fs, path::PathBuf};

use parlor_core::{
    Command, Handle, Listing, Result,
    history::{Games, ReadLog, Salvage, Transcript, Undo, Verify, export},
    lang::{Chain, LearnText},
    room::{Join, Occupants, Pass, SendAway},
    snake::{self, Direction, Play, Scores, Setup, Steer},
    twenty::{History, New, Shape, Stats},
};
use serde_json::json;
use tempfile::TempDir;

use crate::{name, open, round};

const PAGE: usize = 4096;
/// The byte that marks this kind of page in an SQLite file.
const INDEX_LEAF: u8 = 10;

struct Sample {
    folder: TempDir,
    bytes: Vec<u8>,
    truth: Vec<String>,
    events: u64,
}

impl Sample {
    /// A log of several pages, with a snapshot, an overflowing row and an unfinished game.
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let engine = open(&folder.path().join("sound.db"));
        engine.call(New { tree: name("pets"), thing: "cat".parse().unwrap() }).unwrap();
        (0..64).for_each(|_| drop(round(&engine, "pets", &["y"])));
        round(&engine, "pets", &["n", "dog", &"Does it bark?".repeat(400), "y"]);
        round(&engine, "pets", &["n", "n", "fish", "Does it swim?", "y"]);
        engine.call(Undo::default()).unwrap();
        engine.call(LearnText { language: name("toy"), text: "added bee cab".into() }).unwrap();
        let setup = Setup { wrap: true, ..Setup::default() };
        let moves = vec![Direction::Up; 1500];
        engine.call(Play { setup, moves: moves.clone(), ..Play::default() }).unwrap();
        let game = engine.call(snake::Start { setup, ..Default::default() }).unwrap().game;
        engine.call(Steer { game, moves }).unwrap();
        let truth = readings(&engine).into_iter().map(Result::unwrap).collect();
        let events = engine.head().unwrap().0;
        engine.close();
        Self { bytes: fs::read(folder.path().join("sound.db")).unwrap(), folder, truth, events }
    }

    fn fresh(&self, name: &str) -> PathBuf {
        let path = self.folder.path().join(name);
        fs::remove_file(&path).ok();
        path
    }

    /// Reads and salvages a damaged copy, and returns how many events were saved.
    fn check(&self, harm: &str, damage: impl FnOnce(&mut Vec<u8>)) -> u64 {
        let path = self.fresh("log.db");
        let into = self.fresh("new.db");
        let mut bytes = self.bytes.clone();
        damage(&mut bytes);
        fs::write(&path, bytes).unwrap();
        let engine = open(&path);
        let is_said_sound = engine.call(Verify::default()).is_ok_and(|found| found.ok);
        for (reading, truth) in readings(&engine).into_iter().zip(&self.truth) {
            match reading {
                Ok(reading) => {
                    assert!(reading == *truth, "{harm}: {reading:.300}\nfor {truth:.300}")
                }
                Err(error) => {
                    assert!(["damaged", "storage"].contains(&error.code()), "{harm}: {error}");
                    assert!(!is_said_sound, "{harm}: verify missed that {error}");
                }
            }
        }
        let saved = match engine.call(Salvage { into: into.clone() }) {
            Err(error) if error.to_string().ends_with("needs a newer parlor") => return 0,
            saved => saved.unwrap_or_else(|error| panic!("{harm}: {error}")),
        };
        assert!(saved.events == self.events || !saved.losses.is_empty(), "{harm}: a silent loss");
        assert_eq!(open(&into).call(Verify::default()).unwrap().problem, None, "{harm}");
        saved.events
    }

    fn flip_bits(&self, stride: usize) {
        let used = (0..self.bytes.len()).filter(|&offset| self.bytes[offset] != 0);
        for offset in used.step_by(stride) {
            self.check(&format!("byte {offset}"), |bytes| bytes[offset] ^= 1 << (offset % 8));
        }
    }
}

fn readings(engine: &Handle) -> Vec<Result<String>> {
    fn ask(engine: &Handle, command: impl Command<Reply: Debug>) -> Result<String> {
        engine.call(command).map(|reply| format!("{reply:?}"))
    }
    fn whole<T: Debug>(listing: Result<Listing<T>>) -> Result<String> {
        let Listing { items, damage } = listing?;
        let damage = damage.into_iter().next().map(parlor_store::Error::Corrupt);
        damage.map_or(Ok(format!("{items:?}")), |damage| Err(damage.into()))
    }
    let tree = || name("pets");
    let game = |name: &str| name.parse().unwrap();
    let of_tree = serde_json::from_value::<ReadLog>(json!({"filter": {"stream": "tree/pets"}}));
    let summary = |name| Ok(json!(engine.call(snake::Load { game: game(name) })?.summary()));
    vec![
        ask(engine, Shape { tree: tree() }),
        ask(engine, Stats { tree: tree() }),
        ask(engine, History { tree: tree() }),
        ask(engine, Transcript { game: game("twenty-65") }),
        whole(engine.call(Games::default())),
        whole(engine.call(Scores::default())),
        summary("snake-1").map(|it| it.to_string()),
        summary("snake-2").map(|it| it.to_string()),
        engine.call(Chain { language: name("toy") }).map(|chain| json!(chain).to_string()),
        export(engine, None, std::io::sink()).map(|head| format!("{head:?}")),
        all_pages(engine, of_tree.unwrap()),
        all_pages(engine, serde_json::from_value(json!({"filter": {"no_ticks": true}})).unwrap()),
    ]
}

fn all_pages(engine: &Handle, mut read: ReadLog) -> Result<String> {
    let mut entries = Vec::new();
    loop {
        let page = engine.call(read.clone())?;
        entries.extend(page.entries.iter().map(|entry| entry.seq.0));
        if page.through >= page.head {
            return Ok(format!("{entries:?}"));
        }
        read.after = page.through;
    }
}

#[test]
fn a_zeroed_page() {
    let sample = Sample::new();
    let saved = Vec::from_iter((0..sample.bytes.len() / PAGE).map(|page| {
        sample.check(&format!("page {page}"), |bytes| bytes[page * PAGE..][..PAGE].fill(0))
    }));
    // The file's header and the root of the table hold no rows, though they lead to all of them.
    assert_eq!(saved[..2], [sample.events; 2]);
    assert!(saved.iter().all(|&events| events > 1000), "{saved:?}");
}

#[test]
fn a_truncated_file() {
    let sample = Sample::new();
    let lengths = (sample.bytes.len() / 2..sample.bytes.len()).step_by(3001);
    let saved =
        Vec::from_iter(lengths.map(|length| {
            sample.check(&format!("length {length}"), |bytes| bytes.truncate(length))
        }));
    assert!(saved.is_sorted() && saved[0] > 0, "{saved:?}");
}

#[test]
fn a_flipped_bit() {
    Sample::new().flip_bits(997);
}

#[test]
fn a_flipped_bit_in_the_number_of_the_last_row() {
    let sample = Sample::new();
    let engine = open(&sample.folder.path().join("sound.db"));
    let game = "snake-2".parse().unwrap();
    let first_tick = engine.call(Transcript { game }).unwrap()[0].seq.0 + 1;
    // Ticks are packed by the thousand, and SQLite writes a number in groups of seven bits.
    let last_row = first_tick + 1000;
    let number = [0x80 | (last_row >> 7) as u8, last_row as u8 & 0x7F];
    let is_last_row = |&at: &usize| {
        let rest = &sample.bytes[at..];
        rest.starts_with(&number) && rest[..40].windows(7).any(|it| it == b"snake-2")
    };
    let offset = (0..sample.bytes.len() - 40)
        .rfind(|at| is_last_row(at) && sample.bytes[at / PAGE * PAGE] != INDEX_LEAF)
        .unwrap();
    for bit in 0..7 {
        sample.check(&format!("bit {bit}"), |bytes| bytes[offset] ^= 1 << bit);
    }
}

#[test]
fn a_flipped_bit_in_an_index() {
    let sample = Sample::new();
    flip_in_index(&sample, b"twenty.start");
    flip_in_index(&sample, b"twenty.end");
    flip_in_index(&sample, b"tree/pets");
}

/// Damages one of the middle entries for `label`, which a search by its ends does not meet.
fn flip_in_index(sample: &Sample, label: &[u8]) {
    let is_in_index = |&at: &usize| sample.bytes[at / PAGE * PAGE] == INDEX_LEAF;
    let labels = (0..sample.bytes.len()).filter(|&at| sample.bytes[at..].starts_with(label));
    let middle = labels.filter(is_in_index).nth(30).unwrap();
    // The label, and then the number of its row.
    for offset in [middle + 7, middle + label.len(), middle + label.len() + 1] {
        for bit in [1, 4, 64] {
            sample.check(&format!("byte {offset}"), |bytes| bytes[offset] ^= bit);
        }
    }
}

#[test]
fn a_room_that_lost_one_guest_keeps_the_others_and_what_became_of_them() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("log.db");
    let engine = open(&path);
    for guest in ["ann", "lost guest", "eve", "bob"] {
        engine.call(Join { name: guest.into(), pass: Pass { key: 1, nonce: 2 } }).unwrap();
    }
    engine.call(SendAway { name: name("eve") }).unwrap();
    let mut occupants = engine.call(Occupants).unwrap();
    engine.close();
    let mut bytes = fs::read(&path).unwrap();
    while let Some(at) = bytes.windows(10).position(|it| it == b"lost guest") {
        bytes[at] ^= 1;
    }
    fs::write(&path, bytes).unwrap();

    let into = folder.path().join("new.db");
    assert_eq!(open(&path).call(Salvage { into: into.clone() }).unwrap().lost, 1);
    occupants.remove(1);
    assert_eq!(open(&into).call(Occupants).unwrap(), occupants);
}

#[test]
#[ignore = "takes many minutes"]
fn thousands_of_flipped_bits() {
    Sample::new().flip_bits(11);
}

//! Format 1 is frozen: the files in this folder must mean the same in every release.
//!
//! Never write one again. For a new event variant, add an export that holds it.

mod tangled;
mod variants;

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use parlor_core::{
    Clock, GameKind, Handle, Stream,
    history::{self, Games, Import, Verify},
    lang::{self, LanguageEvent, SittingEvent},
    room::RoomEvent,
    snake::{self, SnakeEvent},
    twenty::{
        self, RoundEvent, TreeEvent,
        ask::{self, AskEvent},
        formats::Format,
    },
};
use serde_json::{Value, json};
use tempfile::TempDir;

use variants::variants;

fn frozen(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format").join(name)
}

fn exports() -> impl Iterator<Item = PathBuf> {
    let files = fs::read_dir(frozen("")).unwrap().map(|entry| entry.unwrap().path());
    files.filter(|path| path.extension().is_some_and(|it| it == "jsonl"))
}

fn exported(engine: &Handle) -> String {
    let mut lines = Vec::new();
    history::export(engine, None, &mut lines).unwrap();
    String::from_utf8(lines).unwrap()
}

/// A copy, because opening a log puts SQLite's side files beside it.
fn frozen_log() -> (Handle, TempDir) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("log.db");
    fs::write(&path, fs::read(frozen("format-1.db")).unwrap()).unwrap();
    (Handle::open(Some(&path), Clock::Frozen(0)).unwrap(), folder)
}

#[test]
fn the_frozen_log_decodes_to_the_same_events_and_can_be_added_to() {
    let (engine, _folder) = frozen_log();
    let wanted = fs::read_to_string(frozen("format-1.jsonl")).unwrap();
    assert_eq!(Vec::from_iter(exported(&engine).lines()), Vec::from_iter(wanted.lines()));
    engine.call(history::Undo::default()).unwrap();
    assert_eq!(engine.call(Verify::default()).unwrap().problem, None);
}

#[test]
fn the_frozen_log_replays_to_the_same_world() {
    let (engine, _folder) = frozen_log();
    let mut world = Vec::new();
    for game in engine.call(Games::default()).unwrap().items {
        world.push(format!("{} {}", game.game, game.outcome));
        if let Ok(recording) = engine.call(snake::Load { game: game.game }) {
            world.push(json!(recording.board_at(u64::MAX)).to_string());
        }
    }
    for tree in ["tiny", "pets", "table"] {
        for format in [Format::QaLine, Format::Csv] {
            let export = twenty::Export { tree: tree.parse().unwrap(), format };
            world.push(format!("{tree}\n{}", engine.call(export).unwrap()));
        }
    }
    for language in ["xa", "xb"] {
        let chain = engine.call(lang::Chain { language: language.parse().unwrap() }).unwrap();
        world.push(format!("{language} {}", json!(chain)));
    }
    insta::assert_snapshot!(world.join("\n"));
}

/// Importing encodes each event anew, and refuses it unless the bytes have their old hash.
#[test]
fn every_frozen_event_is_encoded_as_it_was() {
    for file in exports() {
        let engine = Handle::in_memory(Clock::Frozen(0)).unwrap();
        engine.call(Import { file, decoding: Default::default() }).unwrap();
    }
}

#[test]
fn every_event_variant_is_frozen() {
    let families = [
        variants::<RoundEvent>(),
        variants::<SnakeEvent>(),
        variants::<SittingEvent>(),
        variants::<AskEvent>(),
        variants::<TreeEvent>(),
        variants::<LanguageEvent>(),
        variants::<RoomEvent>(),
    ];
    let mut unseen = families.map(|names| BTreeSet::from_iter(names.iter().copied()));
    let text = String::from_iter(exports().map(|path| fs::read_to_string(path).unwrap()));
    for line in text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let Some(stream) = line["stream"].as_str() else { continue };
        let family = match stream.parse().unwrap() {
            Stream::Game(game) => GameKind::ALL.iter().position(|&it| it == game.kind).unwrap(),
            Stream::Tree(_) => 4,
            Stream::Language(_) => 5,
            Stream::Room => 6,
        };
        for event in line["events"].as_array().unwrap() {
            unseen[family].retain(|&name| *event != name && event.get(name).is_none());
        }
    }
    assert!(unseen.iter().all(BTreeSet::is_empty), "no frozen file holds {unseen:?}");
}

/// A variant is stored as its place, so these lists may only grow at their ends.
#[test]
fn the_enums_within_events_keep_their_order() {
    assert_eq!(
        variants::<twenty::Answer>(),
        ["yes", "no", "dont_know", "probably", "probably_not"]
    );
    assert_eq!(variants::<ask::Secret>(), ["random", "seeded", "daily", "set", "race"]);
    assert_eq!(variants::<ask::Verdict>(), ["no", "sometimes", "yes", "unknown"]);
    assert_eq!(variants::<twenty::Entry>(), ["question", "thing"]);
    assert_eq!(variants::<twenty::Mode>(), ["classic", "forgiving"]);
    assert_eq!(variants::<twenty::Origin>(), ["shipped", "created", "imported"]);
    assert_eq!(variants::<twenty::Winner>(), ["parlor", "player"]);
    assert_eq!(variants::<snake::Control>(), ["live", "scripted", "autopilot"]);
    assert_eq!(variants::<snake::Direction>(), ["up", "down", "left", "right"]);
    assert_eq!(variants::<snake::Outcome>(), ["wall", "self", "filled", "quit", "unfinished"]);
    assert_eq!(variants::<snake::PilotKind>(), ["best", "cycle"]);
}

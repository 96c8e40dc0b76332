//! Any bytes, stored under correct hashes, are refused or replayed without a panic.
//!
//! The first byte chooses a stream, and the others are its events.

#![no_main]

use std::fmt::Display;

use libfuzzer_sys::fuzz_target;
use parlor_core::{
    Clock, Handle, Stream,
    history::{self, Games, Import, ReadLog, Transcript, Undo, Verify},
    lang::{Chain, LanguageEvent, SittingEvent},
    room::{self, RoomEvent},
    snake::{self, SnakeEvent},
    twenty::{
        self, RoundEvent, TreeEvent,
        ask::{self, AskEvent},
        formats::Format,
    },
};
use parlor_store::{Draft, Log};
use serde::{Serialize, de::DeserializeOwned};
use tempfile::TempDir;

fuzz_target!(|bytes: &[u8]| {
    let Some((choice, bytes)) = bytes.split_first() else { return };
    let (stream, drafts) = match choice % 7 {
        0 => split::<RoundEvent>("twenty-1", bytes),
        1 => split::<SnakeEvent>("snake-1", bytes),
        2 => split::<SittingEvent>("lang-1", bytes),
        3 => split::<TreeEvent>("tree/t", bytes),
        4 => split::<LanguageEvent>("language/xx", bytes),
        5 => split::<AskEvent>("ask-1", bytes),
        _ => split::<RoomEvent>("room", bytes),
    };
    if !drafts.is_empty() {
        replay(stream, drafts);
    }
});

/// A row for each event that can be decoded.
fn split<E: Serialize + DeserializeOwned + Display>(
    name: &str,
    mut bytes: &[u8],
) -> (Stream, Vec<Draft>) {
    let stream = name.parse().unwrap();
    let mut drafts = Vec::new();
    while let Ok((event, rest)) = postcard::take_from_bytes::<E>(bytes) {
        let summary = event.to_string();
        let kind = label(&stream, &event);
        assert!(!summary.contains(char::is_control));
        let events = bytes[..bytes.len() - rest.len()].to_vec();
        drafts.push(Draft { stream: name.into(), kind, count: 1, events, summary });
        bytes = rest;
    }
    (stream, drafts)
}

fn label(stream: &Stream, event: impl Serialize) -> Option<String> {
    let event = serde_json::to_value(event).unwrap_or_default();
    let is = |variant| event.get(variant).is_some();
    match stream {
        Stream::Game(game) if is("started") => Some(format!("{}.start", game.kind)),
        Stream::Game(game) => is("ended").then(|| format!("{}.end", game.kind)),
        Stream::Room => None,
        _ if is("shipped") || is("played") || event["planted"]["origin"] == "shipped" => None,
        _ => Some("change".into()),
    }
}

fn replay(stream: Stream, drafts: Vec<Draft>) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("log.db");
    let file = folder.path().join("log.jsonl");
    let mut log = Log::at(&path).unwrap();
    let mut transaction = log.begin().unwrap();
    for draft in drafts {
        transaction.append(draft, 0).unwrap();
    }
    transaction.commit().unwrap();

    let engine = Handle::open(Some(&path), Clock::Frozen(0)).unwrap();
    read(&engine, stream);
    engine.call(ReadLog::default()).ok();
    if engine.call(Verify::default()).unwrap().ok {
        // What verifies can be carried to another log, and stays sound when it is built on.
        engine.call(history::Export { game: None, file: file.clone() }).unwrap();
        let copy = Handle::in_memory(Clock::Frozen(0)).unwrap();
        copy.call(Import { file, decoding: Default::default() }).unwrap();
        copy.call(Undo::default()).ok();
        assert_eq!(copy.call(Verify::default()).unwrap().problem, None);
    }
}

/// Any answer will do but a panic.
fn read(engine: &Handle, stream: Stream) {
    match stream {
        Stream::Game(game) => {
            engine.call(Games::default()).ok();
            engine.call(Transcript { game }).ok();
            engine.call(snake::Seek { game, tick: 1 }).ok();
            engine.call(ask::Look { game }).ok();
            engine.call(ask::Review { game }).ok();
        }
        Stream::Tree(tree) => {
            engine.call(twenty::Stats { tree: tree.clone() }).ok();
            engine.call(twenty::History { tree: tree.clone() }).ok();
            engine.call(twenty::Export { tree, format: Format::Csv }).ok();
        }
        Stream::Language(language) => drop(engine.call(Chain { language })),
        Stream::Room => {
            engine.call(room::Describe).ok();
            engine.call(room::Report).ok();
        }
    }
}

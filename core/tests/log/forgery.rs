//! Events that break the rules fail `verify` and `import`, however right their hashes are.

use parlor_core::{
    Seq,
    history::{Export, Import, Verify},
    lang::SittingEvent,
    snake::SnakeEvent,
    twenty::{RoundEvent, TreeEvent},
};
use parlor_store::{Draft, Log};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::open;

/// Writes each event with its label as a sound row, and expects the last alone to be refused.
fn check<E: Serialize + DeserializeOwned>(stream: &str, events: &[(&str, Value)], cause: &str) {
    let folder = TempDir::new().unwrap();
    let [path, file, other] = ["log.db", "log.jsonl", "other.db"].map(|it| folder.path().join(it));
    let mut log = Log::at(&path).unwrap();
    let mut transaction = log.begin().unwrap();
    for (label, event) in events {
        let events = postcard::to_stdvec(&E::deserialize(event).unwrap()).unwrap();
        let kind = (!label.is_empty()).then(|| label.to_string());
        let draft = Draft { stream: stream.into(), kind, count: 1, events, ..Draft::default() };
        transaction.append(draft, 0).unwrap();
    }
    transaction.commit().unwrap();

    let engine = open(&path);
    let other = open(&other);
    let wanted = format!("event {} of {stream} is damaged: {cause}", events.len());
    assert_eq!(engine.call(Verify::default()).unwrap().problem.unwrap(), wanted);
    engine.call(Export { game: None, file: file.clone() }).unwrap();
    let of_file = other.call(Verify { file: Some(file.clone()), ..Verify::default() }).unwrap();
    let of_import = other.call(Import { file, decoding: Default::default() }).unwrap_err();
    for message in [of_file.problem.unwrap(), of_import.to_string()] {
        assert!(message.ends_with(&wanted), "{message}");
    }
    assert_eq!(other.head().unwrap(), Seq(0));
}

fn opening() -> Value {
    json!({"rules": 1, "player": null, "imported": false})
}

/// The head starts at (5, 5), and seed 1 drops its first apples on (15, 11) and (3, 1).
fn snake(apple: [u8; 2], moves: &[(&str, usize)], last: Option<(&str, Value)>, cause: &str) {
    let started = json!({"started": {
        "opening": opening(), "setup": {"seed": 1}, "control": "scripted", "apple": apple
    }});
    let moves = moves.iter().flat_map(|&(way, ticks)| vec![("", json!({"moved": way})); ticks]);
    let events = Vec::from_iter([("snake.start", started)].into_iter().chain(moves).chain(last));
    check::<SnakeEvent>("snake-1", &events, cause);
}

#[test]
fn a_snake_cannot_teleport_or_pass_through_things() {
    let ate = json!({"ate": {"direction": "down", "apple": [3, 1]}});
    snake([15, 11], &[], Some(("", ate)), "there is no apple to eat");
    snake([15, 11], &[("up", 6)], None, "the snake cannot survive that move");
    snake([15, 11], &[("left", 1)], None, "the snake cannot survive that move");
    snake([15, 11], &[("right", 10), ("down", 6)], None, "the apple is not eaten");
}

#[test]
fn apples_fall_where_the_seed_says() {
    let cause = "the seed does not give that apple";
    let ate = json!({"ate": {"direction": "down", "apple": [15, 12]}});
    snake([6, 5], &[], None, cause);
    snake([15, 11], &[("right", 10), ("down", 5)], Some(("", ate)), cause);
}

#[test]
fn a_score_must_be_earned() {
    let summary = json!({"outcome": "quit", "ticks": 1, "length": 3, "score": 99});
    let ended = ("snake.end", json!({"ended": {"summary": summary, "fatal": null}}));
    snake([15, 11], &[("up", 1)], Some(ended), "the game did not end so");
}

fn tree(event: Value, cause: &str) {
    let outline = json!([{"question": "Is it big?"}, {"thing": "whale"}, {"thing": "ant"}]);
    let planted =
        json!({"planted": {"origin": "imported", "root": 1, "outline": outline, "tables": []}});
    check::<TreeEvent>("tree/t", &[("change", planted), ("change", event)], cause);
}

#[test]
fn a_lesson_needs_the_leaf_that_it_names() {
    let lesson = |leaf: u32, beside: &str, node: u32| {
        json!({"learned": {
            "thing": "bee", "question": "Can it fly?", "answer": true,
            "beside": beside, "leaf": leaf, "node": node, "game": "twenty-1", "answers": []
        }})
    };
    for (leaf, beside) in [(0, "ant"), (9, "ant"), (2, "ant"), (1, "Is it big?")] {
        tree(lesson(leaf, beside, 4), "the tree has no such leaf");
    }
    tree(lesson(3, "ant", 2), "its nodes do not have the next ids");
}

#[test]
fn only_what_was_done_can_be_mended_or_undone() {
    tree(json!({"removed": {"node": 1, "thing": "Is it big?"}}), "the tree has no such leaf");
    tree(json!({"undone": {"change": 7}}), "it reverses something that is no change");
    tree(json!({"redone": {"change": 1}}), "its change is already undone or redone");
}

fn round(replies: &[Value], ending: Option<Value>, cause: &str) {
    let started = json!({"started": {"opening": opening(), "tree": "t", "mode": "classic"}});
    let replies = replies.iter().map(|reply| ("", reply.clone()));
    let ended = ending.map(|ending| ("twenty.end", json!({"ended": ending})));
    let events =
        Vec::from_iter([("twenty.start", started)].into_iter().chain(replies).chain(ended));
    check::<RoundEvent>("twenty-1", &events, cause);
}

#[test]
fn a_round_goes_and_ends_as_the_dialogue_does() {
    let guess = |right| json!({"guessed": {"thing": "ant", "right": right}});
    let end =
        |winner, turns, thing| Some(json!({"winner": winner, "turns": turns, "thing": thing}));
    round(&[json!({"taught": {"answer": true}})], None, "the dialogue does not go so");
    round(&[guess(true), json!("took_back")], None, "the dialogue does not go so");
    round(&[guess(false)], end("parlor", 1, "ant"), "the round did not end so");
    round(&[guess(true)], end("parlor", 1, "whale"), "the round did not end so");
    round(&[], end("player", 0, "ant"), "the round did not end so");
}

#[test]
fn a_sitting_counts_its_phrases() {
    let started = ("lang.start", json!({"started": {"opening": opening()}}));
    let ended = ("lang.end", json!({"ended": {"phrases": 3}}));
    check::<SittingEvent>("lang-1", &[started, ended], "a sitting does not go so");
}

#[test]
fn bytes_that_an_export_could_not_carry_are_refused() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("log.db");
    let mut log = Log::at(&path).unwrap();
    let mut transaction = log.begin().unwrap();
    // A sitting starts, with its rules version spelled in two bytes where one would do.
    let stream = "lang-1".into();
    let kind = Some("lang.start".into());
    let events = vec![0, 0x81, 0, 0, 0];
    transaction.append(Draft { stream, kind, count: 1, events, ..Draft::default() }, 0).unwrap();
    transaction.commit().unwrap();
    let problem = open(&path).call(Verify::default()).unwrap().problem.unwrap();
    assert!(problem.ends_with("parlor does not encode it so"), "{problem}");
}

//! `parlor pipe`, the command channel as JSON Lines.

use std::io::{BufRead, BufReader, Write};

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::parlor::Parlor;

/// Each request, and then all that came back.
fn exchange(parlor: &Parlor, requests: &[&str]) -> String {
    let sent = String::from_iter(requests.iter().map(|request| format!("{request}\n")));
    format!("{sent}\n{}", parlor.run_with("pipe", &sent))
}

#[test]
fn a_round_is_played_and_its_events_follow_the_replies() {
    assert_snapshot!(exchange(
        &Parlor::new(),
        &[
            r#"{"id":1,"command":"subscribe","args":{"filter":{"stream":"twenty-1"}}}"#,
            r#"{"id":"two","command":"twenty.start","args":{"tree":"starter"},"player":"a bot"}"#,
            r#"{"id":3,"command":"twenty.reply","args":{"game":"twenty-1","text":"no"}}"#,
            r#"{"id":4,"command":"unsubscribe"}"#,
            r#"{"id":5,"command":"twenty.reply","args":{"game":"twenty-1","text":"yes"}}"#,
            r#"{"id":6,"command":"twenty.reply","args":{"game":"twenty-1","text":"yes"}}"#,
            r#"{"id":7,"command":"history.games","at":3}"#,
        ]
    ));
}

#[test]
fn every_fault_has_a_code_and_the_next_line_is_read() {
    let parlor = Parlor::new();
    assert_snapshot!(exchange(
        &parlor,
        &[
            "nonsense",
            r#"{"id":1}"#,
            r#"{"id":2,"command":"snake.fly"}"#,
            r#"{"id":3,"command":"hello","protocol":2}"#,
            r#"{"id":4,"command":"snake.start","args":{"setup":{"size":[1,1]}}}"#,
            r#"{"id":5,"command":"snake.start","args":{"setup":{"sede":1}}}"#,
            r#"{"id":6,"command":"snake.quit","args":{"game":"snake-1"}}"#,
            r#"{"id":7,"command":"snake.quit","args":{"game":"twenty-1"}}"#,
            r#"{"id":8,"command":"history.undo"}"#,
            r#"{"id":9,"command":"snake.start","at":0}"#,
            r#"{"id":10,"command":"snake.fresh_seed","args":{"tree":"starter"}}"#,
            r#"{"id":11,"command":"snake.play","args":{"control":{"autopilot":"best"}}}"#,
            concat!(
                r#"{"id":12,"command":"twenty.import","args":{"tree":"t","source":{"tables":"#,
                r#"[{"questions":["Big?"],"rows":[{"thing":"ox","answers":"yes"}]}]}}}"#
            ),
            r#"{"id":13,"command":"snake.fresh_seed","args":{ }}"#,
        ]
    ));
    assert!(!parlor.path("log.db").exists());
}

#[test]
fn a_subscriber_hears_of_another_process() {
    let parlor = Parlor::new();
    let mut pipe = parlor.command("pipe").spawn().unwrap();
    let lines = BufReader::new(pipe.stdout.take().unwrap()).lines();
    let mut messages = lines.map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
    writeln!(pipe.stdin.as_ref().unwrap(), "{}", json!({ "command": "subscribe" })).unwrap();
    assert_eq!(messages.next().unwrap()["ok"]["after"], 0);

    parlor.run("twenty new fruit apple");
    assert_eq!(messages.next().unwrap()["event"]["stream"], "tree/fruit");
    assert!(pipe.wait().unwrap().success());
}

#[test]
fn the_manual_lists_every_command() {
    let hello = Parlor::new().run_with("pipe", r#"{"command":"hello"}"#);
    let hello: Value = serde_json::from_str(&hello).unwrap();
    let manual = include_str!("../../docs/pipe.md");
    for command in hello["ok"]["commands"].as_array().unwrap() {
        assert!(manual.contains(&format!("`{}`", command.as_str().unwrap())), "{command}");
    }
}

#[test]
fn a_lesson_is_credited_to_whoever_started_the_round() {
    let parlor = Parlor::new();
    let start =
        json!({ "command": "twenty.start", "args": { "tree": "starter" }, "player": "first" });
    let reply =
        |text| json!({ "command": "twenty.reply", "args": { "game": "twenty-1", "text": text } });
    let replies =
        ["y", "y", "n", "bat", "Can it fly?", "y"].map(|text| format!("\n{}", reply(text)));
    parlor.run_with("pipe", &format!("{start}{}", replies.concat()));
    assert_eq!(parlor.json("twenty history starter")[1]["player"], "first");
}

//! Damage is named, and what is intact stays usable.

use std::fs;

use rusqlite::Connection;

use super::tamper;
use crate::parlor::Parlor;

const SPOIL_THE_BAT: &str = "UPDATE log SET events = CAST(replace(events, 'bat', 'cat') AS BLOB)
                             WHERE stream = 'tree/starter' AND version = 2";

#[test]
fn a_damaged_event_is_named_and_the_rest_is_salvaged() {
    let parlor = Parlor::taught();
    parlor.run("twenty new pets cat");
    parlor.run("snake play --seed 1 --moves RRD");
    tamper(&parlor, SPOIL_THE_BAT);
    insta::assert_snapshot!(parlor.transcript(&[
        "twenty show starter",
        "twenty play starter",
        "verify",
        "twenty show pets",
        "twenty reword pets cat dog",
        "undo --tree pets",
        "snake play --seed 1 --moves U",
        "salvage --into saved.db",
        "salvage --into saved.db",
        "--db saved.db twenty show starter",
        "--db saved.db games",
        "--db saved.db verify",
    ]));
}

#[test]
fn a_removed_row_is_missed_even_at_the_end_of_its_stream() {
    let parlor = Parlor::taught();
    parlor.run("snake play --moves RRD");
    tamper(&parlor, "DELETE FROM log WHERE stream = 'tree/starter' AND version = 3");
    assert!(parlor.refuses("twenty show starter").ends_with("is damaged: it is missing"));
    for command in ["log", "log -n 99"] {
        assert!(parlor.refuses(command).ends_with("is damaged: it is missing"), "{command}");
    }
    tamper(&parlor, "DELETE FROM log WHERE kind = 'snake.end'");
    assert!(parlor.refuses("snake scores").contains("missing"));
}

#[test]
fn a_log_without_its_first_pages_or_its_last_is_salvaged() {
    let parlor = Parlor::taught();
    parlor.run("snake auto --pilot cycle --seed 1 --size 16x16");
    let whole = parlor.run("export");
    let sound = fs::read(parlor.path("log.db")).unwrap();
    parlor.write("log.db", [&[0; 8192], &sound[8192..]].concat());
    parlor.run("salvage --into headless.db");
    assert_eq!(parlor.run("--db headless.db export"), whole);

    parlor.write("log.db", &sound[..sound.len() - 10_000]);
    assert!(parlor.refuses("games").contains("salvage"));
    let report = &parlor.json("salvage --into short.db")[0];
    assert!(report["losses"][0].as_str().unwrap().contains("may be lost"), "{report}");
    assert_eq!(parlor.json("--db short.db twenty stats starter")[0]["things"], 6);
    assert_eq!(parlor.json("--db short.db games")[2]["outcome"], "unfinished");
    parlor.run("--db short.db verify");
}

#[test]
fn a_damaged_snapshot_is_rebuilt() {
    let parlor = Parlor::new();
    parlor.run("twenty new pets cat");
    parlor.run_with("twenty play pets", &"y\ny\n".repeat(70));
    let snapshot = || -> Vec<u8> {
        let db = Connection::open(parlor.path("log.db")).unwrap();
        db.query_one("SELECT state FROM snapshots", [], |row| row.get(0)).unwrap()
    };
    let before = parlor.run("twenty export pets");
    tamper(&parlor, "UPDATE snapshots SET state = CAST(replace(state, 'cat', 'rat') AS BLOB)");
    let damaged = snapshot();
    assert_eq!(parlor.run("twenty export pets"), before);
    parlor.run("verify");
    parlor.run_with("twenty play pets", "y\n");
    assert!(snapshot() != damaged && snapshot().windows(3).any(|word| word == b"cat"));
    parlor.run("verify");
}

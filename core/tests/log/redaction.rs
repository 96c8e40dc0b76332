//! A log is redacted in place while other engines have it open.

use std::{fs, path::Path, thread};

use parlor_core::{
    Handle, Seq,
    history::{ReadLog, RedactInPlace, Verify},
    twenty::{Describe, Mode, Reply, Resume, Start},
};
use tempfile::TempDir;

use crate::{go_on, name, open, round};

const LESSON: [&str; 6] = ["y", "y", "n", "Mary Quill", "Is Mary Quill late?", "y"];

fn redact(engine: &Handle) {
    engine.call(RedactInPlace { text: "mary quill".parse().unwrap() }).unwrap();
}

fn describe(engine: &Handle, number: usize) {
    let about = format!("thing {number}").parse().unwrap();
    engine.call(Describe { tree: name("starter"), about }).unwrap();
}

/// Checks the log through `engine`, closes it, and checks the bytes of all the log's files.
fn expect_clean(engine: Handle, folder: &Path) {
    assert_eq!(engine.call(Verify::default()).unwrap().problem, None);
    assert!(!format!("{:?}", engine.call(ReadLog::default()).unwrap()).contains("Quill"));
    engine.close();
    for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        assert!(memchr::memmem::find(&fs::read(&file).unwrap(), b"Quill").is_none(), "{file:?}");
    }
}

#[test]
fn open_rounds_go_on_without_the_text() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("log.db");
    let server = open(&path);
    round(&server, "starter", &LESSON);
    let classic = round(&server, "starter", &["y", "y"]);
    assert!(format!("{classic:?}").contains("Quill"));
    let start = Start { tree: Some(name("starter")), mode: Mode::Forgiving };
    let forgiving = server.call(start).unwrap();
    assert!(format!("{forgiving:?}").contains("Quill"));

    redact(&open(&path));
    let guess = go_on(&server, classic, &["y"]);
    assert!(guess.prompt.as_ref().unwrap().text().contains("[redacted]"));
    assert!(go_on(&server, guess, &["y"]).result.is_some());
    let resumed = server.call(Resume { game: forgiving.game }).unwrap();
    assert!(!format!("{resumed:?}").contains("Quill"));
    go_on(&server, resumed, &["y", "y"]);
    expect_clean(server, folder.path());
}

#[test]
fn snapshots_and_free_pages_lose_the_text() {
    let folder = TempDir::new().unwrap();
    let server = open(&folder.path().join("log.db"));
    round(&server, "starter", &LESSON);
    (0..200).for_each(|number| describe(&server, number));
    redact(&server);
    (200..300).for_each(|number| describe(&server, number));
    expect_clean(server, folder.path());
}

#[test]
fn writes_that_race_with_it_all_land() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("log.db");
    let server = open(&path);
    round(&server, "starter", &LESSON);
    let rounds = Vec::from_iter((0..60).map(|_| round(&server, "starter", &["y", "y"]).game));
    let before = server.head().unwrap();
    thread::scope(|scope| {
        for games in rounds.chunks(15) {
            let reply = |&game| server.call(Reply { game, text: "y".into() }).map(drop);
            scope.spawn(move || games.iter().try_for_each(reply).unwrap());
        }
        server.follow().unwrap().wait_past(before).unwrap();
        redact(&open(&path));
    });
    assert_eq!(server.head().unwrap(), before + 60);
    expect_clean(server, folder.path());
}

#[test]
fn followers_hear_of_it() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("log.db");
    let server = open(&path);
    round(&server, "starter", &LESSON);
    let mut follower = server.follow().unwrap();
    redact(&open(&path));
    pollster::block_on(follower.changed_since(Seq(u64::MAX))).unwrap();
    assert!(follower.take_redaction());
    assert!(!follower.take_redaction());
}

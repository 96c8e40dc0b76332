//! The programs in `examples/`, run as their headings say.

use std::{env::consts::EXE_EXTENSION, fs, path::Path, process::Command};

use insta::assert_snapshot;

use crate::parlor::{BINARY, Parlor, ROOT, feed};

/// Runs an example in the home folder of `parlor`, and returns what it printed.
fn run(parlor: &Parlor, name: &str, args: &[&str], stdin: &str) -> String {
    let example =
        Path::new(BINARY).with_file_name("examples").join(name).with_extension(EXE_EXTENSION);
    assert!(example.exists(), "run plain `cargo test`, or `cargo build --examples` first");
    let mut command = parlor.program(example.to_str().unwrap());
    command.args(args);
    let output = feed(command, stdin.as_bytes());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_front_end_in_under_a_hundred_lines_plays_into_the_log() {
    let parlor = Parlor::new();
    assert_snapshot!(run(&parlor, "front_end", &["crawl", "7"], "RRD\n"));
    assert_eq!(parlor.json("games")[0]["outcome"], "quit");
    assert!(run(&parlor, "front_end", &["--help"], "").contains("Play Snake without a clock"));

    let source = fs::read_to_string(Path::new(ROOT).join("examples/front_end.rs")).unwrap();
    assert!(source.lines().count() < 100);
}

#[test]
#[cfg_attr(windows, ignore = "it needs `python3`, which Windows and Wine do not come with")]
fn the_python_bot_plays_a_game_that_verifies() {
    let parlor = Parlor::new();
    let mut bot = Command::new("python3");
    bot.args(["examples/snake_bot.py", "1"]).current_dir(ROOT);
    let output = bot.env("PARLOR_BIN", BINARY).env("PARLOR_DB", parlor.path("log.db")).output();
    assert_snapshot!(String::from_utf8(output.unwrap().stdout).unwrap());
    assert_eq!(parlor.json("verify")[0]["ok"], true);
}

#[test]
fn the_embedded_engine_learns_and_remembers_the_past() {
    assert_snapshot!(run(&Parlor::new(), "embed", &[], ""));
}

#[test]
fn an_audit_names_the_teachers_and_the_duplicates() {
    let parlor = Parlor::taught();
    parlor.run_with("--player second twenty play starter", "y\nn\nn\nbat\nHas it wings?\ny\n");
    assert_snapshot!(run(&parlor, "audit_tree", &["log.db", "starter"], ""));
}

#[test]
fn text_is_identified_without_a_log() {
    let parlor = Parlor::new();
    let printed = run(&parlor, "identify", &["Wo ist der Bahnhof?", "42"], "");
    assert_eq!(printed, "de 1.00\nund 0.00\n");
    assert!(!parlor.path("log.db").exists());
}

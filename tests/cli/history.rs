//! The log, undo, export and import, verification and redaction.

use std::{
    fs,
    io::{BufRead, BufReader},
};

use insta::assert_snapshot;

use crate::parlor::Parlor;

fn evening() -> Parlor {
    let parlor = Parlor::taught();
    parlor.run("--player pupil snake play --seed 1 --moves RRDD");
    parlor.write("toy.txt", "added bee cab dad quartzite");
    parlor.run("lang learn toy toy.txt");
    parlor
}

#[test]
fn undo_goes_further_back_and_says_what_it_changes() {
    let parlor = evening();
    parlor.run_with("twenty play starter", "y\ny\ny\nn\nowl\nDoes it hoot?\ny\n");
    assert_snapshot!(parlor.transcript(&[
        "undo 10 --dry-run",
        "undo 1",
        "undo 999",
        "undo 19",
        "undo 19",
        "undo --tree starter",
        "undo",
        "undo",
        "undo",
        "redo",
        "redo",
        "twenty reword starter bat flittermouse",
        "redo",
        "twenty history starter",
        "twenty export starter --format qa-line",
    ]));
}

#[test]
fn undoing_a_language_lesson_gives_the_earlier_model() {
    let parlor = evening();
    let before = parlor.json("lang model toy");
    parlor.write("more.txt", "zebra");
    parlor.run("lang learn toy more.txt");
    assert_ne!(parlor.json("lang model toy"), before);
    parlor.run("undo");
    assert_eq!(parlor.json("lang model toy"), before);
}

#[test]
fn languages_that_were_added_together_are_undone_together() {
    let parlor = Parlor::new();
    parlor.run("lang add ko ta");
    parlor.run("undo");
    assert_eq!(parlor.json("lang list").len(), 5);
    parlor.run("redo");
    assert_eq!(parlor.json("lang list").len(), 7);
}

#[test]
fn the_log_is_filtered() {
    assert_snapshot!(evening().transcript(&[
        "log --tree starter",
        "log --kind lang",
        "log --no-ticks -n 3",
        "log last --at 22",
        "log --since 2023-11-15",
        "--json log twenty-1 -n 1",
        "log snake-9",
    ]));
}

#[test]
fn a_follower_sees_a_log_that_another_process_makes() {
    let parlor = Parlor::new();
    let mut follower = parlor.command("log --follow").spawn().unwrap();
    let mut lines = BufReader::new(follower.stdout.take().unwrap()).lines();
    for tree in ["first", "second"] {
        parlor.run(&format!("twenty new {tree} pear"));
        assert!(lines.next().unwrap().unwrap().contains(tree));
    }
    follower.kill().unwrap();
    follower.wait().unwrap();
}

#[test]
fn the_same_commands_give_the_same_export() {
    assert_eq!(evening().run("export"), evening().run("export"));
}

#[test]
fn an_export_or_a_backup_restores_the_same_log() {
    let parlor = evening();
    for at in ["", "--at 22"] {
        let export = parlor.run(&format!("export {at}"));
        parlor.write("log.jsonl", format!("\u{FEFF}{}\r\n", export.replace('\n', "\r\n")));
        parlor.run("--db copy.db import log.jsonl");
        parlor.run(&format!("backup backup.db {at}"));
        for log in ["copy.db", "backup.db"] {
            assert_eq!(parlor.run(&format!("--db {log} export")), export);
            fs::remove_file(parlor.path(log)).unwrap();
        }
    }
}

#[test]
fn a_game_travels_alone_and_changes_no_tree() {
    let parlor = evening();
    let friend = Parlor::new();
    for game in ["twenty-2", "snake-1"] {
        friend.write(game, parlor.run(&format!("export {game}")));
    }
    assert!(!parlor.run("export twenty-2").contains("Can it fly?"));
    assert_snapshot!(friend.transcript(&[
        "snake play --seed 1 --moves R",
        "import snake-1",
        "import twenty-2",
        "games",
        "replay last",
        "snake scores",
        "twenty history starter",
        "verify",
    ]));
}

#[test]
fn a_damaged_export_is_named_and_imports_nothing() {
    let export = evening().run("export");
    let lines: Vec<_> = export.split_inclusive('\n').collect();
    let damaged = [
        String::new(),
        export.replace("\"format\":1", "\"format\":2"),
        export.replace("quartzite", "sandstone"),
        export[..export.len() / 2].to_owned(),
        lines[..lines.len() - 1].concat(),
        [&lines[..lines.len() - 2], &lines[lines.len() - 1..]].concat().concat(),
        [&lines[..4], &lines[5..]].concat().concat(),
        export.repeat(2),
    ];
    let parlor = Parlor::new();
    let message = |file: String| {
        parlor.write("bad.jsonl", file);
        assert_eq!(parlor.refuses("verify bad.jsonl"), parlor.refuses("import bad.jsonl"));
        parlor.refuses("import bad.jsonl")
    };
    assert_snapshot!(damaged.map(message).join("\n"));
}

#[test]
fn a_whole_log_goes_only_into_an_empty_one() {
    let parlor = evening();
    parlor.write("log.jsonl", parlor.run("export"));
    assert!(parlor.refuses("import log.jsonl").contains("only into an empty one"));
}

#[test]
fn a_redacted_text_is_nowhere_in_the_new_file() {
    let parlor = evening();
    parlor.run("--player Quartz twenty new 'QUARTZ and co' 'rose quartz'");
    parlor.run("redact quartz --into clean.db");
    let file = String::from_utf8_lossy(&fs::read(parlor.path("clean.db")).unwrap()).to_lowercase();
    let export = parlor.run("--db clean.db export").to_lowercase();
    assert!(!file.contains("quartz") && !export.contains("quartz"));
    assert!(export.contains("rose [redacted]"));
    let events = |log: &str| parlor.json(&format!("--db {log} verify"))[0]["events"].clone();
    assert_eq!(events("clean.db"), events("log.db"));
    assert!(parlor.refuses("redact quartz --into log.db").contains("already exists"));
}

#[test]
fn a_dry_run_shows_what_a_redaction_then_does() {
    let parlor = Parlor::new();
    parlor.run("--player Hannah twenty new pets Ann");
    let before = parlor.run("export");
    assert_eq!(parlor.json("redact Ann. --dry-run")[0]["texts"], serde_json::json!(["[redacted]"]));
    let preview = parlor.json("redact Ann --dry-run");
    assert_eq!(preview[0]["texts"], serde_json::json!(["H[redacted]ah", "[redacted]"]));
    assert_eq!(parlor.run("export"), before);
    assert_eq!(parlor.json("redact Ann --in-place"), preview);
}

#[test]
fn a_teacher_is_told_of_the_classes_that_a_command_leaves_out() {
    let parlor = Parlor::taught();
    parlor.run("--db classes/7B.db twenty new pets dog");
    for command in ["room report", "backup copy.db", "redact dog --dry-run"] {
        let told = String::from_utf8(parlor.attempt(command, "").stderr).unwrap();
        assert!(told.contains("leaves out the class “7B”") && told.contains("7B.db"), "{told}");
    }
}

#[test]
fn a_second_redaction_gets_another_stand_in() {
    let parlor = Parlor::new();
    parlor.run("twenty new Bob cat");
    parlor.run("twenty new Tom dog");
    assert_eq!(parlor.json("redact bob --into one.db")[0]["altered"], 1);
    assert!(parlor.run("--db one.db redact bob --into same.db").contains("is nowhere in the log"));
    parlor.run("--db one.db redact tom --into two.db");
    let trees = parlor.run("--db two.db twenty list");
    assert!(trees.contains("[redacted] ") && trees.contains("[redacted 2] "), "{trees}");
}

#[test]
fn a_name_inside_a_shipped_word_is_not_redacted() {
    let parlor = Parlor::new();
    parlor.run("lang add nl");
    parlor.run("twenty reword starter human 'Al and Sally'");
    let done = &parlor.json("redact al --into clean.db")[0];
    assert_eq!(done["texts"], serde_json::json!(["[redacted] and S[redacted]ly"]));
    assert_eq!(done["altered"], 1);
}

#[test]
fn verify_and_export_agree_on_the_middle_of_a_row() {
    let parlor = Parlor::new();
    parlor.run("snake play --seed 3 --moves RRDD");
    parlor.write("part.jsonl", parlor.run("export --at 3"));
    assert_eq!(parlor.json("verify --at 3"), parlor.json("verify part.jsonl"));
    assert!(parlor.refuses("log --follow --at 3").contains("the past does not grow"));
}

#[test]
fn a_slip_with_a_backup_is_named() {
    let parlor = Parlor::taught();
    assert!(parlor.refuses("--db typo.db backup copy.db").contains("there is no log at"));
    assert!(parlor.refuses("backup nowhere/copy.db").contains("its folder does not exist"));
    parlor.run("backup copy.db");
    assert!(parlor.refuses("verify copy.db").contains("this is a log, not an export"));
}

#[test]
fn a_missing_or_empty_log_is_named_and_not_called_sound() {
    let parlor = Parlor::new();
    parlor.write("empty.db", "");
    for command in ["verify", "export", "redact x --into out.db", "backup out.db"] {
        for log in ["monday.db", "empty.db"] {
            assert!(parlor.refuses(&format!("--db {log} {command}")).contains(log), "{command}");
        }
    }
}

#[test]
fn a_game_is_imported_only_once() {
    let sender = Parlor::new();
    let friend = Parlor::new();
    for (game, moves) in [("snake-1", "RRD"), ("snake-2", "RRU")] {
        sender.run(&format!("snake play --seed 1 --moves {moves}"));
        friend.write(game, sender.run(&format!("export {game}")));
        assert!(friend.run(&format!("import {game}")).starts_with("Imported"));
    }
    assert_eq!(friend.run("import snake-1"), "That game is already here, as snake-1.\n");
    assert_eq!(friend.json("snake scores").len(), 2);
}

#[test]
fn trees_whose_names_differ_only_in_case_stay_apart_when_redacted() {
    let parlor = Parlor::new();
    parlor.run("twenty new Yıldız cat");
    parlor.run("twenty new YILDIZ dog");
    parlor.run_with("twenty play YILDIZ", "y\nn\n");
    parlor.run("redact yildiz --into clean.db");
    assert!(parlor.run("--db clean.db twenty export [redacted]").contains("dog"));
    assert!(parlor.run("--db clean.db twenty export '[redacted 2]'").contains("cat"));
    assert!(parlor.run("--db clean.db games").contains("[redacted], classic"));
}

#[test]
fn a_flag_is_suggested_only_where_it_would_help() {
    let parlor = Parlor::taught();
    parlor.write("tree.txt", parlor.run("twenty export starter"));
    parlor.write("log.jsonl", parlor.run("export"));
    for args in ["--at 1 twenty import copy tree.txt", "--at 1 import log.jsonl"] {
        assert!(parlor.refuses(args).ends_with("the past can be read but not changed"));
    }
    assert!(parlor.refuses("import log.jsonl").ends_with("name a new log with --db"));
    assert!(
        parlor.refuses("twenty show things --format mermaid --depth 30").ends_with("or --from")
    );
    assert!(parlor.refuses("--player Zed undo").contains("without --player"));
}

#[test]
fn a_round_is_explained_as_it_stood_and_only_in_its_own_log() {
    let parlor = evening();
    let explained = parlor.run("replay twenty-1 --explain");
    let after_yes = "Is it an animal? — yes\n    human 50%, shark 50%\n    \
                     the next question splits the odds into 50% yes and 50% no\n";
    assert!(explained.contains(after_yes), "{explained}");
    parlor.run("twenty remove starter shark");
    assert_eq!(parlor.run("replay twenty-1 --explain"), explained);
    assert_eq!(parlor.json("replay twenty-1 --explain")[1]["odds"]["left"], 2);
    parlor.refuses("replay snake-1 --explain");

    let friend = Parlor::new();
    friend.write("round.jsonl", parlor.run("export twenty-1"));
    friend.run("import round.jsonl");
    assert!(friend.refuses("replay twenty-1 --explain").contains("another log"));
}

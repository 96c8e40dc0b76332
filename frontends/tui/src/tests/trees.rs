use std::fs;

use parlor_core::twenty::New;

use super::{Driver, empty_log, play_round};

#[test]
fn a_new_tree_is_made_and_played_at_once() {
    let mut tui = Driver::home(&empty_log());
    tui.press("1 t").click("Make a new tree").type_in("starter").press("enter enter enter");
    tui.type_in("poodle").press("enter").type_in("a dog").press("enter").expect("already a tree");
    tui.press("tab ^U")
        .type_in("dogs")
        .press("up enter")
        .expect("Think of a dog")
        .expect("● classic");
    tui.press("enter").expect("Are you thinking of a poodle?");
}

#[test]
fn a_table_is_imported_under_its_files_name_and_played_forgivingly() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("my fruit.csv");
    let mut tui = Driver::home(&empty_log());
    tui.press("1 m t").click("Import a file").paste(&format!("'{}'", file.display()));
    tui.press("enter enter enter").expect("✗");
    fs::write(&file, "thing,Is it red?\ncherry,yes\nlime,no\n").unwrap();
    tui.press("enter").expect("my fruit  2 things").expect("● forgiving");
}

#[test]
fn a_file_that_says_only_left_and_right_is_asked_about() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("pets.json");
    let tree = r#"{"text":"Does it bark?","left":{"text":"cat"},"right":{"text":"dog"}}"#;
    fs::write(&file, tree).unwrap();
    let mut tui = Driver::home(&empty_log());
    tui.press("1 t").click("Import a file").paste(&file.to_string_lossy());
    tui.press("enter enter enter")
        .expect("Right, or second")
        .press("down enter enter y")
        .expect("a dog?");
}

#[test]
fn each_doubt_about_a_table_is_asked_about_in_turn() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("cafes.csv");
    fs::write(&file, b"id,Is it open?\ncaf\xE9 1,yes\ncaf\xE9 2,no\n").unwrap();
    let mut tui = Driver::home(&empty_log());
    tui.press("1 t").click("Import a file").paste(&file.to_string_lossy());
    tui.press("enter enter enter").click("Western European").click("café 1");
    tui.expect("cafes  2 things");
}

#[test]
fn typing_a_trees_name_does_not_match_the_sizes_beside_the_others() {
    Driver::home(&empty_log()).press("1 t").type_in("things").expect_no("starter");
}

#[test]
fn a_merge_asks_what_it_lacks_and_changes_nothing_if_it_is_left() {
    let engine = empty_log();
    play_round(&engine, "y|y|y");
    engine.call(New { tree: "zoo".parse().unwrap(), thing: "okapi".parse().unwrap() }).unwrap();
    let head = engine.head().unwrap();
    let mut tui = Driver::home(&engine);
    tui.press("6 t").click("Merge into starter").click("zoo").expect("okapi");
    tui.expect("Is it an animal?").press("y esc").expect("Nothing was merged");
    assert_eq!(engine.head().unwrap(), head);
    tui.press("down").click("zoo");
    while tui.text().contains("Merging into") {
        tui.press("y");
    }
    tui.expect("starter · 5 things").press("u").expect("starter · 4 things");
}

#[test]
fn a_merge_is_tried_again_only_when_all_that_it_lacked_is_answered() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("two.txt");
    fs::write(&file, "Q:\nIs it striped?\nA:\nokapi\nA:\nanvil\n").unwrap();
    let engine = empty_log();
    play_round(&engine, "y|y|y");
    let mut tui = Driver::home(&engine);
    tui.press("6 t").click("Merge into starter").click("A file").paste(&file.to_string_lossy());
    tui.press("enter").expect("0 answered, 2 or more");
    assert!(tui.press_and_stall("y").expect("1 answered, 1 or more").app.is_idle());
    while tui.text().contains("Merging into") {
        tui.press("n");
    }
    tui.expect("starter · 6 things");
}

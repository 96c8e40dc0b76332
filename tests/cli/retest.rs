//! `parlor retest`.

use std::path::Path;

use crate::parlor::Parlor;

#[test]
fn each_file_gets_a_verdict_and_the_log_is_left_alone() {
    let parlor = Parlor::taught();
    let export = parlor.run("export");
    parlor.write("log.jsonl", &export);
    // Alone, the second round is played on a tree that lacks the first one's lesson.
    parlor.run_with("twenty play starter", "y\ny\ny\ny\n");
    parlor.write("round.jsonl", parlor.run("export last"));
    let before = parlor.run("export");

    assert_eq!(parlor.run("retest log.jsonl"), "ok      log.jsonl\n");
    let output = parlor.attempt("retest round.jsonl log.jsonl", "");
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(output.stdout, b"FAILED  round.jsonl\nok      log.jsonl\n");
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(message.contains("differs") && message.contains("Can it fly?"), "{message}");
    assert_eq!(parlor.run("export"), before);
}

#[test]
fn frozen_exports_with_a_room_undos_and_an_upgrade_come_out_the_same() {
    let parlor = Parlor::new();
    for name in ["room", "reverts", "upgraded"] {
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/format/{name}.jsonl"));
        parlor.write("log.jsonl", std::fs::read(file).unwrap());
        parlor.run("retest log.jsonl");
    }
}

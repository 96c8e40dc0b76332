//! `parlor NAME`, which runs `parlor-NAME`.

use std::{fs, os::unix::fs::symlink};

use crate::parlor::{BINARY, Parlor, feed};

#[test]
fn a_program_on_the_path_gets_the_arguments_the_log_and_the_last_word() {
    let parlor = Parlor::new();
    symlink("/bin/sh", parlor.path("parlor-shell")).unwrap();
    let script = r#"cd / && echo "$0, $PARLOR_PLAYER, $PARLOR_BIN, $PARLOR_DB"; exit 7"#;
    let mut command = parlor.command("--db other.db --player first shell -c");
    command.args([script, "a b"]).env("PATH", parlor.path(""));

    let output = feed(command, b"");
    let binary = fs::canonicalize(BINARY).unwrap();
    let home = parlor.path("").canonicalize().unwrap();
    let expected =
        format!("a b, first, {}, {}\n", binary.display(), home.join("other.db").display());
    assert_eq!(
        (output.status.code(), String::from_utf8(output.stdout).unwrap()),
        (Some(7), expected)
    );
}

#[test]
fn a_typo_gets_a_suggestion() {
    let output = Parlor::new().attempt("snak play", "");
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stderr).unwrap().contains("'snake'"));
}

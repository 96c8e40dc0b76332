//! `parlor NAME`, which runs `parlor-NAME`.

use crate::parlor::{BINARY, Parlor, feed};

#[test]
#[cfg(unix)]
fn a_program_on_the_path_gets_the_arguments_the_log_and_the_last_word() {
    let parlor = Parlor::new();
    std::os::unix::fs::symlink("/bin/sh", parlor.path("parlor-shell")).unwrap();
    let script = r#"cd / && echo "$0, $PARLOR_PLAYER, $PARLOR_BIN, $PARLOR_DB"; exit 7"#;
    let mut command = parlor.command("--db other.db --player first shell -c");
    command.args([script, "a b"]).env("PATH", parlor.path(""));

    let output = feed(command, b"");
    let binary = std::fs::canonicalize(BINARY).unwrap();
    let home = parlor.path("").canonicalize().unwrap();
    let expected =
        format!("a b, first, {}, {}\n", binary.display(), home.join("other.db").display());
    assert_eq!(
        (output.status.code(), String::from_utf8(output.stdout).unwrap()),
        (Some(7), expected)
    );
}

#[test]
#[cfg(windows)]
fn a_script_on_the_path_gets_the_arguments_and_the_last_word() {
    let parlor = Parlor::new();
    parlor.write("parlor-hello.cmd", "@echo %~1, %PARLOR_PLAYER%, %PARLOR_BIN%\r\n@exit 7\r\n");
    let mut command = parlor.command("--player first hello 'a b'");
    command.env("PATH", parlor.path(""));

    let output = feed(command, b"");
    let expected = format!("a b, first, {}\r\n", std::path::absolute(BINARY).unwrap().display());
    assert_eq!(String::from_utf8(output.stdout).unwrap(), expected);
    assert_eq!(output.status.code(), Some(7));
}

#[test]
fn a_typo_gets_a_suggestion() {
    let output = Parlor::new().attempt("snak play", "");
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stderr).unwrap().contains("'snake'"));
}

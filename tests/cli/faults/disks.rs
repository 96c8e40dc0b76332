//! Full disks, read-only media and group folders.
//!
//! Root passes every permission check, so as root these tests run parlor as other users.

use std::{
    collections::BTreeSet,
    fs::{self, Permissions},
    io::{BufRead, BufReader},
    os::unix::{
        fs::{MetadataExt, PermissionsExt, chown},
        process::CommandExt,
    },
    process::{Command, Output},
};

use rusqlite::Connection;

use super::{
    chain,
    teacher::{Teacher, numbers_known},
};
use crate::parlor::{BINARY, Parlor, feed};

const CLASS: u32 = 54_320;
const PUPILS: [u32; 2] = [54_321, 54_322];

fn is_root(parlor: &Parlor) -> bool {
    parlor.path(".").metadata().unwrap().uid() == 0
}

fn chmod(parlor: &Parlor, name: &str, mode: u32) {
    fs::set_permissions(parlor.path(name), Permissions::from_mode(mode)).unwrap();
}

fn share_with_class(parlor: &Parlor) {
    for (name, mode) in [(".", 0o2770), ("log.db", 0o660)] {
        chown(parlor.path(name), None, is_root(parlor).then_some(CLASS)).unwrap();
        chmod(parlor, name, mode);
    }
}

/// The binary, run by a user with no special rights.
fn unprivileged(parlor: &Parlor, user: u32, args: &str) -> Command {
    if !is_root(parlor) {
        return parlor.command(args);
    }
    // The build folder may be closed to others. A copy that this process wrote could be still open
    // in another test's fork, and so refuse to run.
    if !parlor.path("parlor").exists() {
        assert!(parlor.program("cp").args([BINARY, "parlor"]).status().unwrap().success());
        chmod(parlor, "parlor", 0o755);
    }
    let mut command = parlor.program(parlor.path("parlor").to_str().unwrap());
    command.args(args.split(' ')).uid(user).gid(CLASS);
    command
}

/// The binary, unable to make any file larger than this many blocks of 512 bytes.
fn cramped(parlor: &Parlor, blocks: u32, args: &str) -> Command {
    let mut command = parlor.program("sh");
    command.args(["-c", &format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {args}"), BINARY]);
    command
}

/// A connection that keeps the side files in being, which an idle parlor would remove.
fn hold_open(parlor: &Parlor) -> Connection {
    let db = Connection::open(parlor.path("log.db")).unwrap();
    db.query_one("SELECT count(*) FROM log", [], |_| Ok(())).unwrap();
    db
}

fn printed(output: Output, status: i32) -> String {
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{text}");
    text
}

#[test]
fn a_full_disk_changes_nothing_and_can_still_be_read() {
    let parlor = Parlor::taught();
    let before = parlor.run("export");
    parlor.write("big.txt", chain(10_000));
    for blocks in [0, 8, 128] {
        let refusal = printed(feed(cramped(&parlor, blocks, "twenty import big big.txt"), b""), 1);
        assert!(refusal.contains("full or failing") && refusal.contains("nothing was changed"));
        assert_eq!(printed(feed(cramped(&parlor, blocks, "export"), b""), 0), before);
    }
    printed(feed(cramped(&parlor, 8, "backup copy.db"), b""), 1);
    assert!(!parlor.path("copy.db").exists());
    parlor.run("verify");
    parlor.run("twenty import big big.txt");
}

#[test]
fn a_disk_that_fills_in_mid_game_keeps_what_was_acknowledged() {
    let parlor = Parlor::new();
    parlor.run("twenty new numbers 0");
    let (process, mut teacher) = Teacher::start(cramped(&parlor, 1000, Teacher::ARGS));
    let taught: BTreeSet<_> = (1..).map_while(|number| teacher.teach(number)).chain([0]).collect();
    assert!(printed(process.wait_with_output().unwrap(), 1).contains("full or failing"));
    assert!(taught.len() > 1);
    assert_eq!(numbers_known(&parlor), taught);
    parlor.run("verify");
}

#[test]
fn a_log_on_read_only_media_can_be_read() {
    let parlor = Parlor::new();
    parlor.run("twenty new numbers 0");
    for folder in ["closed", "crashed"] {
        fs::create_dir(parlor.path(folder)).unwrap();
    }
    let holder = hold_open(&parlor);
    let (mut process, mut teacher) = Teacher::start(parlor.command(Teacher::ARGS));
    teacher.teach(7).unwrap();
    process.kill().unwrap();
    process.wait().unwrap();
    let publish = |file: &str, folder: &str| {
        fs::copy(parlor.path(file), parlor.path(&format!("{folder}/{file}"))).unwrap();
        chmod(&parlor, &format!("{folder}/{file}"), 0o444);
    };
    // The lesson is only in the WAL file.
    publish("log.db", "crashed");
    publish("log.db-wal", "crashed");
    drop(holder);
    let whole = parlor.run("export");
    publish("log.db", "closed");
    chmod(&parlor, ".", 0o755);
    for folder in ["closed", "crashed"] {
        chmod(&parlor, folder, 0o555);
        let run = |args| {
            feed(unprivileged(&parlor, PUPILS[0], &format!("--db {folder}/log.db {args}")), b"")
        };
        let [export, verify, play] = ["export", "verify", "snake play --moves R"].map(run);
        chmod(&parlor, folder, 0o755);
        assert_eq!(printed(export, 0), whole);
        printed(verify, 0);
        assert_eq!(printed(play, 1), "parlor: the log is read-only\n");
    }
}

#[test]
fn a_class_shares_a_log_through_a_group_folder() {
    let parlor = Parlor::new();
    parlor.run("twenty new numbers 0");
    let mode = |name: &str| parlor.path(name).metadata().unwrap().mode() & 0o777;
    assert_eq!(mode("log.db"), 0o600);
    share_with_class(&parlor);
    let mut pupils = PUPILS.map(|user| Teacher::start(unprivileged(&parlor, user, Teacher::ARGS)));
    pupils[0].1.teach(4).unwrap();
    let holder = hold_open(&parlor);
    for number in 1..=3 {
        pupils[number as usize % 2].1.teach(number).unwrap();
    }
    assert_eq!(["log.db-wal", "log.db-shm"].map(mode), [0o660; 2]);
    // What a killed process leaves behind must not shut the next pupil out.
    for (mut process, _) in pupils {
        process.kill().unwrap();
        process.wait().unwrap();
    }
    for user in PUPILS {
        printed(feed(unprivileged(&parlor, user, "snake play --moves R"), b""), 0);
    }
    drop(holder);
    assert_eq!(numbers_known(&parlor), (0..=4).collect());
    parlor.run("verify");
}

#[test]
fn a_pupil_waits_for_side_files_that_another_is_still_making() {
    // What umasks of 022 and 077 leave to the group, until SQLite widens it.
    for (file, unfinished) in [("log.db-wal", 0o440), ("log.db-shm", 0o440), ("log.db-wal", 0)] {
        let parlor = Parlor::new();
        parlor.run("twenty new numbers 0");
        share_with_class(&parlor);
        parlor.write(file, "");
        chmod(&parlor, file, unfinished);
        let mut pupil =
            unprivileged(&parlor, PUPILS[0], "-vv snake play --moves R").spawn().unwrap();
        let mut trace = BufReader::new(pupil.stderr.take().unwrap()).lines().map(Result::unwrap);
        let has_waited = trace.any(|line| line.contains("waiting for the side files"));
        // Unless root made it, the file is the pupil's own, and SQLite may mend its mode itself.
        assert!(has_waited || !is_root(&parlor), "{file} {unfinished:o}");
        fs::set_permissions(parlor.path(file), Permissions::from_mode(0o660)).ok();
        trace.for_each(drop);
        printed(pupil.wait_with_output().unwrap(), 0);
    }
}

#[test]
fn someone_who_may_only_read_follows_what_the_owner_writes() {
    let parlor = Parlor::taught();
    // Anyone but root could write to their own log, and would only follow it in the usual way.
    chmod(&parlor, ".", 0o755);
    chmod(&parlor, "log.db", 0o644);
    let mut follower = unprivileged(&parlor, PUPILS[0], "log --follow -n 1").spawn().unwrap();
    let mut lines = BufReader::new(follower.stdout.take().unwrap()).lines();
    assert!(lines.next().unwrap().unwrap().contains("quartzite"));
    parlor.run("twenty new fruit apple");
    assert!(lines.next().unwrap().unwrap().contains("apple"));
    follower.kill().and_then(|()| follower.wait()).unwrap();
}

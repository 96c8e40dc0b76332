//! Crashes, rival processes, full disks, other people's files, damage and extreme input.

mod damage;
// These use Unix's users, modes and limit on the size of files.
#[cfg(unix)]
mod disks;
mod limits;
mod moves;
mod rivals;
mod teacher;

use std::{collections::BTreeSet, fs, thread, time::Duration};

use rusqlite::Connection;

use crate::parlor::Parlor;
use teacher::{Teacher, numbers_known};

/// The log as another program sees it, without the triggers that guard it.
fn tamper(parlor: &Parlor, sql: &str) {
    let unguard = "DROP TRIGGER IF EXISTS log_keeps_rows; DROP TRIGGER IF EXISTS log_keeps_values";
    let db = Connection::open(parlor.path("log.db")).unwrap();
    db.execute_batch(&format!("{unguard}; {sql}")).unwrap();
}

/// A `qa` file of a tree that is as deep as it has questions.
fn chain(depth: usize) -> String {
    let forks = (0..depth).map(|number| format!("Q:\nIs it {number}?\nA:\n{number}\n"));
    forks.chain(["A:\nnone\n".into()]).collect()
}

#[test]
fn a_kill_loses_no_acknowledged_lesson() {
    let parlor = Parlor::new();
    let mut acknowledged = BTreeSet::new();
    parlor.run("twenty new numbers 0");
    let mut numbers = teacher::numbers();
    for life in 0..24 {
        let (mut process, mut teacher) = Teacher::start(parlor.command(Teacher::ARGS));
        // Half are killed as they start, and half once they are sure to be at work.
        if life % 2 == 1 {
            acknowledged.insert(teacher.teach(numbers.next().unwrap()).unwrap());
        }
        thread::scope(|scope| {
            scope.spawn(|| {
                thread::sleep(Duration::from_micros(life * 1700));
                process.kill().unwrap();
            });
            acknowledged.extend(numbers.by_ref().map_while(|number| teacher.teach(number)));
        });
        assert!(!process.wait().unwrap().success());
    }
    assert!(numbers_known(&parlor).is_superset(&acknowledged));
    parlor.run("verify");
}

#[test]
fn a_killed_import_leaves_all_or_nothing() {
    let parlor = Parlor::taught();
    parlor.write("big.txt", chain(60_000));
    let mut import = parlor.command("twenty import big big.txt").spawn().unwrap();
    let is_writing = || fs::metadata(parlor.path("log.db-wal")).is_ok_and(|wal| wal.len() > 9999);
    while !is_writing() && import.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_micros(200));
    }
    import.kill().unwrap();
    import.wait().unwrap();
    let stats = parlor.attempt("--json twenty stats big", "");
    let said = String::from_utf8([stats.stdout, stats.stderr].concat()).unwrap();
    assert!(said.contains("no tree named") || said.contains(r#""things":60001"#), "{said}");
    parlor.run("verify");
}

#[test]
#[cfg_attr(target_os = "macos", ignore = "macOS cannot link a nameless file, so it makes a copy")]
fn a_killed_copy_leaves_no_part_of_the_log_behind() {
    let parlor = Parlor::taught();
    parlor.write("big.txt", chain(20_000));
    parlor.run("twenty import big big.txt");
    fs::create_dir(parlor.path("out")).unwrap();
    let files = || fs::read_dir(parlor.path("out")).unwrap().map(|file| file.unwrap().path());
    for command in ["backup", "redact quartzite --into", "salvage --into"] {
        let mut copying = parlor.command(&format!("{command} out/new.db")).spawn().unwrap();
        // The worst moment is when a file in the folder first has contents.
        let has_contents = || files().any(|file| file.metadata().is_ok_and(|it| it.len() > 0));
        while !has_contents() && copying.try_wait().unwrap().is_none() {}
        copying.kill().unwrap();
        copying.wait().unwrap();
        for file in files() {
            assert!(file.ends_with("new.db"), "{command} left {}", file.display());
            parlor.run("--db out/new.db verify");
            fs::remove_file(file).unwrap();
        }
    }
}

#[test]
fn other_files_are_refused_untouched() {
    let text = Parlor::new();
    let database = Parlor::new();
    let newer = Parlor::taught();
    text.write("log.db", "shopping list\n".repeat(100));
    tamper(&database, "PRAGMA journal_mode = WAL; CREATE TABLE invoices (total)");
    tamper(&newer, "PRAGMA user_version = 2");
    let foreign = "is not a parlor log";
    for (parlor, cause) in [(text, foreign), (database, foreign), (newer, "needs a newer parlor")] {
        for command in ["snake play --moves R", "games", "verify", "salvage --into new.db"] {
            assert!(parlor.refuses(command).ends_with(cause), "{command}");
        }
        assert_eq!(fs::read_dir(parlor.path(".")).unwrap().count(), 1);
    }
}

//! The log's file is moved, replaced, redacted or named by mistake while a parlor has it open.

use std::{
    fs,
    io::{self, BufRead, BufReader, Write},
    process::{Child, ChildStdout},
    thread,
    time::Duration,
};

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::parlor::Parlor;

/// A parlor that stays running, as `parlor web` does.
struct Server {
    process: Child,
    replies: BufReader<ChildStdout>,
}

impl Server {
    /// Starts one, and has it make a tree `a` that holds `thing`.
    fn start(parlor: &Parlor, thing: &str) -> Self {
        let mut process = parlor.command("pipe").spawn().unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap());
        let mut server = Self { process, replies };
        server.call("twenty.new", json!({ "tree": "a", "thing": thing })).unwrap();
        server
    }

    /// The reply, or the error's message.
    fn call(&mut self, command: &str, args: Value) -> Result<Value, String> {
        let request = json!({ "command": command, "args": args });
        writeln!(self.process.stdin.as_ref().unwrap(), "{request}").unwrap();
        let mut line = String::new();
        self.replies.read_line(&mut line).unwrap();
        let reply: Value = serde_json::from_str(&line).unwrap();
        reply.get("ok").cloned().ok_or_else(|| reply["error"]["message"].to_string())
    }

    fn write(&mut self) -> Result<Value, String> {
        self.call("twenty.new", json!({ "tree": "late", "thing": "owl" }))
    }

    fn stop(mut self) {
        assert!(self.process.wait().unwrap().success());
    }

    fn kill(mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

fn wait_until_idle(parlor: &Parlor) {
    for _ in 0..6000 {
        if !parlor.path("log.db-wal").exists() {
            return;
        }
        thread::sleep(Duration::from_millis(10));
    }
    panic!("the server keeps the log open");
}

/// Windows does not let an open log be moved, replaced or deleted, so there this waits until the
/// server is idle.
fn once_allowed(change: impl Fn() -> io::Result<()>) {
    for _ in 0..6000 {
        match change() {
            Err(_) if cfg!(windows) => thread::sleep(Duration::from_millis(10)),
            outcome => return outcome.unwrap(),
        }
    }
    panic!("the server keeps the log open");
}

fn rename(parlor: &Parlor, from: &str, to: &str) {
    once_allowed(|| fs::rename(parlor.path(from), parlor.path(to)));
}

fn files_with(parlor: &Parlor, text: &str) -> Vec<String> {
    let entries = fs::read_dir(parlor.path(".")).unwrap().map(Result::unwrap);
    let holds = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).contains(text);
    let found = entries.filter(|entry| fs::read(entry.path()).is_ok_and(holds));
    found.map(|entry| entry.file_name().into_string().unwrap()).collect()
}

#[test]
fn a_moved_log_has_what_was_acknowledged_and_takes_no_more() {
    for is_idle in [false, true] {
        let parlor = Parlor::new();
        let mut server = Server::start(&parlor, "cat");
        if is_idle {
            wait_until_idle(&parlor);
        }
        rename(&parlor, "log.db", "moved.db");
        assert!(server.write().unwrap_err().contains("log.db was moved or deleted"));
        assert!(!parlor.path("log.db").exists());
        assert!(parlor.run("--db moved.db twenty export a").contains("cat"));
        rename(&parlor, "moved.db", "log.db");
        server.write().unwrap();
        server.stop();
        assert_eq!(parlor.json("verify")[0]["events"], 2);
    }
}

#[test]
fn a_deleted_log_takes_no_more_even_if_another_is_made() {
    let parlor = Parlor::new();
    let mut server = Server::start(&parlor, "cat");
    if cfg!(windows) {
        // Unlike NTFS, Wine gives a deleted file's number to the next file. A link keeps it taken.
        fs::hard_link(parlor.path("log.db"), parlor.path("kept")).unwrap();
    }
    once_allowed(|| fs::remove_file(parlor.path("log.db")));
    parlor.run("twenty new b dog");
    assert!(server.write().unwrap_err().contains("log.db was replaced"));
    server.stop();
    assert!(parlor.run("twenty export b").contains("dog"));
    assert_eq!(parlor.json("verify")[0]["events"], 1);
}

#[test]
fn a_log_that_is_swapped_in_stays_as_it_was_put() {
    let refused = |mut server: Server| {
        assert!(server.write().unwrap_err().contains("was replaced"));
        server.stop();
    };
    for end in [Server::stop, Server::kill, refused] {
        for has_rival in [false, true] {
            let parlor = Parlor::new();
            let mut server = Server::start(&parlor, "Mary Quill");
            parlor.run("redact 'Mary Quill' --into clean.db");
            // This leaves pages with the text in the WAL file.
            server.call("twenty.new", json!({ "tree": "b", "thing": "dog" })).unwrap();
            rename(&parlor, "clean.db", "log.db");
            if has_rival {
                parlor.run("twenty new c fox");
            }
            end(server);
            assert!(!parlor.run("export").contains("Quill"));
            assert_eq!(parlor.json("verify")[0]["events"], 1 + u8::from(has_rival));
        }
    }
}

#[test]
fn a_shorter_log_that_is_copied_over_an_idle_one_is_noticed() {
    let parlor = Parlor::new();
    let mut server = Server::start(&parlor, "cat");
    parlor.run("backup monday.db");
    server.call("twenty.new", json!({ "tree": "b", "thing": "dog" })).unwrap();
    wait_until_idle(&parlor);
    fs::copy(parlor.path("monday.db"), parlor.path("log.db")).unwrap();
    assert!(server.write().unwrap_err().contains("was replaced"));
    server.stop();
    assert_eq!(parlor.json("verify")[0]["events"], 1);
}

#[test]
#[cfg_attr(windows, ignore = "it moves a log that is open, which Windows refuses")]
fn the_last_commits_of_a_log_that_was_moved_after_a_crash_are_kept() {
    let parlor = Parlor::new();
    parlor.run("twenty new first cat");
    // While this is open, the server's commit stays in the WAL file.
    let holder = Connection::open(parlor.path("log.db")).unwrap();
    holder.query_one("SELECT count(*) FROM log", [], |_| Ok(())).unwrap();
    Server::start(&parlor, "emu").kill();
    rename(&parlor, "log.db", "log.db-stray1");
    drop(holder);
    parlor.run("twenty new b dog");
    assert_eq!(parlor.json("verify")[0]["events"], 1);
    assert!(parlor.run("--db log.db-stray1 twenty export a").contains("emu"));
}

#[test]
fn a_redaction_in_place_reaches_every_file_and_the_server() {
    let parlor = Parlor::new();
    let mut server = Server::start(&parlor, "Mary Quill");
    server.call("twenty.shape", json!({ "tree": "a" })).unwrap();
    assert!(parlor.run("redact 'mary quill' --in-place").starts_with("Altered 1 of"));
    assert_eq!(files_with(&parlor, "Quill"), [""; 0]);
    let shape = server.call("twenty.shape", json!({ "tree": "a" })).unwrap();
    assert!(shape.to_string().contains("[redacted]"));
    server.write().unwrap();
    let done = server.call("history.redact_in_place", json!({ "text": "owl" })).unwrap();
    assert_eq!(done["texts"], json!(["[redacted 2]"]));
    server.stop();
    assert_eq!(parlor.json("verify")[0]["events"], 2);
}

#[test]
fn a_killed_redaction_is_whole_or_absent() {
    for delay_ms in [0, 1, 3, 10, 30] {
        let parlor = Parlor::taught();
        parlor.write("big.txt", super::chain(10_000));
        parlor.run("twenty import big big.txt");
        let events = parlor.json("verify")[0]["events"].clone();
        let mut redaction = parlor.command("redact quartzite --in-place").spawn().unwrap();
        let is_writing = || parlor.path("log.db-wal").metadata().is_ok_and(|wal| wal.len() > 0);
        while !is_writing() && redaction.try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_micros(200));
        }
        thread::sleep(Duration::from_millis(delay_ms));
        redaction.kill().unwrap();
        redaction.wait().unwrap();
        assert_eq!(parlor.json("verify")[0]["events"], events);
        let export = parlor.run("export");
        assert_ne!(export.contains("quartzite"), export.contains("[redacted]"));
        assert_eq!(export.contains("quartzite"), !files_with(&parlor, "quartzite").is_empty());
    }
}

#[test]
fn no_command_opens_the_log_or_its_side_files() {
    let parlor = Parlor::new();
    parlor.run("snake play --moves R");
    fs::create_dir(parlor.path("sub")).unwrap();
    fs::hard_link(parlor.path("log.db"), parlor.path("hard")).unwrap();
    #[cfg(unix)]
    for (target, link) in [("log.db", "soft"), ("../log.db-shm", "sub/side")] {
        std::os::unix::fs::symlink(target, parlor.path(link)).unwrap();
    }
    // Windows needs a privilege for symbolic links, but has spellings of its own.
    let others = if cfg!(windows) { ["LOG.DB", "log.db."] } else { ["soft", "sub/side"] };
    for file in ["log.db", "sub/../log.db", "hard", "log.db-wal"].into_iter().chain(others) {
        for command in [
            "verify",
            "import",
            "twenty import t",
            "lang learn toy",
            "lang identify --file",
            "replay snake-1 --cast",
        ] {
            let refusal = parlor.refuses(&format!("{command} {file}"));
            assert!(refusal.contains("the log that is in use"), "{command} {file}: {refusal}");
        }
    }
    for command in ["backup", "salvage --into", "redact x --into"] {
        let refusal = parlor.refuses(&format!("{command} log.db-journal"));
        assert!(refusal.contains("the log that is in use"), "{command}: {refusal}");
    }
}

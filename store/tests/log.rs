//! The store's promises, checked on real files.

use std::{fs, path::PathBuf};

use parlor_store::{Draft, Error, Log, Query, Remains, Row, Seq, Snapshot, Version};
use rusqlite::Connection;
use tempfile::TempDir;

const PAGE: usize = 4096;

struct Fixture {
    folder: TempDir,
    path: PathBuf,
}

impl Fixture {
    fn empty() -> Self {
        let folder = TempDir::new().unwrap();
        Self { path: folder.path().join("log.db"), folder }
    }

    /// Three rows of two events each: two in stream `a` with one in `b` between them.
    fn filled() -> Self {
        let fixture = Self::empty();
        for stream in ["a", "b", "a"] {
            append(&mut fixture.log(), stream).unwrap();
        }
        fixture
    }

    fn log(&self) -> Log {
        Log::at(&self.path).unwrap()
    }

    fn sql(&self, statements: &str) -> rusqlite::Result<()> {
        Connection::open(&self.path)?.execute_batch(statements)
    }
}

fn draft(stream: &str) -> Draft {
    Draft { stream: stream.into(), count: 2, events: vec![1, 2], ..Draft::default() }
}

fn append(log: &mut Log, stream: &str) -> Result<(), Error> {
    let mut transaction = log.begin()?;
    transaction.append(draft(stream), 7)?;
    transaction.commit().map(drop)
}

fn rows(log: &Log, mut query: Query) -> Vec<Row> {
    let mut rows = Vec::new();
    while !query.is_done() {
        rows.extend(log.page(&mut query).unwrap().into_iter().map(Result::unwrap));
    }
    rows
}

#[test]
fn events_are_numbered_in_the_log_and_in_their_stream() {
    let fixture = Fixture::filled();
    let found = rows(&fixture.log(), Query::stream("a").newest_first().singly());
    let places: Vec<_> = found.iter().map(|row| (row.seq, row.version)).collect();
    assert_eq!(places, [(Seq(5), Version(3)), (Seq(1), Version(1))]);
    assert_eq!(fixture.log().head().unwrap(), found[0].head());
    assert_eq!(fixture.log().streams("").unwrap(), ["a", "b"]);
}

#[test]
fn reading_makes_no_file() {
    let fixture = Fixture::empty();
    assert_eq!(rows(&fixture.log(), Query::all()), []);
    assert_eq!(fs::read_dir(&fixture.folder).unwrap().count(), 0);
}

#[test]
fn a_reader_sees_a_log_that_is_made_later() {
    let fixture = Fixture::empty();
    let reader = fixture.log();
    assert_eq!(reader.head().unwrap().seq, Seq(0));
    append(&mut fixture.log(), "a").unwrap();
    assert_eq!(reader.head().unwrap().seq, Seq(2));
}

#[test]
fn a_dropped_transaction_leaves_nothing() {
    let fixture = Fixture::filled();
    let mut log = fixture.log();
    log.begin().unwrap().append(draft("c"), 0).unwrap();
    assert_eq!(log.head().unwrap().seq, Seq(6));
}

#[test]
fn history_refuses_to_be_rewritten() {
    let fixture = Fixture::filled();
    for sql in ["DELETE FROM log", "UPDATE log SET count = 1", "REPLACE INTO log SELECT * FROM log"]
    {
        assert_eq!(fixture.sql(sql).unwrap_err().to_string(), "the log is append-only");
    }
}

#[test]
fn a_change_to_any_hashed_column_damages_that_row_alone() {
    let changes = [
        "txn = 1",
        "stream = 'c'",
        "version = 9",
        "count = -1",
        "time_ms = 8",
        "kind = 'k'",
        "events = x'0103'",
        "prev = zeroblob(32)",
        "hash = x'00'",
    ];
    for change in changes {
        let fixture = Fixture::filled();
        let edit = format!("DROP TRIGGER log_keeps_values; UPDATE log SET {change} WHERE seq = 3");
        fixture.sql(&edit).unwrap();
        let page = fixture.log().page(&mut Query::all()).unwrap();
        let damaged: Vec<_> = page.into_iter().filter_map(|row| Some(row.err()?.seq)).collect();
        assert_eq!(damaged, [Seq(3)], "{change}");
    }
}

#[test]
fn other_files_are_refused_untouched() {
    let text = Fixture::empty();
    let byte = Fixture::empty();
    let database = Fixture::empty();
    fs::write(&text.path, "shopping list\n".repeat(100)).unwrap();
    fs::write(&byte.path, "x").unwrap();
    database.sql("CREATE TABLE invoices (total)").unwrap();
    let newer = Fixture::filled();
    newer.sql("PRAGMA user_version = 2").unwrap();
    let foreign = "is not a parlor log";
    for (fixture, cause) in
        [(text, foreign), (byte, foreign), (database, foreign), (newer, "newer")]
    {
        let before = fs::read(&fixture.path).unwrap();
        assert!(fixture.log().head().unwrap_err().to_string().contains(cause));
        assert!(append(&mut fixture.log(), "a").unwrap_err().to_string().contains(cause));
        assert!(Remains::of(&fixture.path).err().unwrap().to_string().contains(cause));
        assert_eq!(fs::read(&fixture.path).unwrap(), before);
        assert_eq!(fs::read_dir(&fixture.folder).unwrap().count(), 1);
    }
}

#[test]
fn a_damaged_snapshot_is_no_snapshot() {
    let fixture = Fixture::filled();
    let mut log = fixture.log();
    let snapshot = Snapshot { row: rows(&log, Query::all()).remove(0), state: vec![42] };
    log.save_snapshot("layout", &snapshot).unwrap();
    assert_eq!(log.snapshot("a", "layout").unwrap().state, [42]);
    assert!(log.snapshot("a", "another layout").is_none());
    fixture.sql("UPDATE snapshots SET state = x'2b'").unwrap();
    assert!(log.snapshot("a", "layout").is_none());
}

#[test]
fn a_copy_holds_what_is_still_in_the_wal_and_replaces_nothing() {
    let fixture = Fixture::filled();
    let copy = Fixture::empty();
    let mut writer = fixture.log();
    append(&mut writer, "c").unwrap();
    fixture.log().copy_to(&copy.path).unwrap();
    assert_eq!(rows(&copy.log(), Query::all()), rows(&writer, Query::all()));
    assert!(writer.copy_to(&copy.path).unwrap_err().to_string().ends_with("it already exists"));
}

#[test]
fn a_lost_last_row_is_missed_from_either_end() {
    let fixture = Fixture::filled();
    append(&mut fixture.log(), "c").unwrap();
    fixture.sql("DROP TRIGGER log_keeps_rows; DELETE FROM log WHERE seq IN (3, 5)").unwrap();
    let log = fixture.log();
    let missing = "event 5 of a is damaged: it is missing";
    let page = log.page(&mut Query::stream("a")).unwrap();
    assert_eq!(page[1].as_ref().unwrap_err().to_string(), missing);
    assert_eq!(log.first(Query::stream("a").newest_first()).unwrap_err().to_string(), missing);
    assert_eq!(rows(&log, Query::stream("a").through(Seq(4))).len(), 1);
    assert_eq!(log.streams("").unwrap(), ["a", "b", "c"]);
    assert!(log.inspect().is_err());
}

#[test]
fn a_last_row_that_claims_no_events_is_still_reached() {
    let fixture = Fixture::filled();
    fixture.sql("DROP TRIGGER log_keeps_values; UPDATE log SET count = 0 WHERE seq = 5").unwrap();
    assert_eq!(fixture.log().head().unwrap().seq, Seq(5));
}

#[test]
fn a_snapshot_with_a_lost_page_is_replaced() {
    let fixture = Fixture::filled();
    let row = rows(&fixture.log(), Query::all()).remove(0);
    let snapshot = Snapshot { row, state: vec![42; 5 * PAGE] };
    fixture.log().save_snapshot("layout", &snapshot).unwrap();
    let mut file = fs::read(&fixture.path).unwrap();
    file.rchunks_mut(PAGE).nth(3).unwrap().fill(0);
    fs::write(&fixture.path, file).unwrap();
    let mut log = fixture.log();
    let other = fixture.log();
    assert!(other.snapshot("a", "layout").is_none());
    log.save_snapshot("layout", &snapshot).unwrap();
    assert_eq!(other.snapshot("a", "layout").unwrap().state, snapshot.state);
    log.inspect().unwrap();
    log.copy_to(&fixture.folder.path().join("copy.db")).unwrap();
}

/// Rows of every size that SQLite lays out differently, some of them only in the WAL file.
fn varied(fixture: &Fixture) -> Log {
    let mut log = fixture.log();
    for length in (0..3 * PAGE).step_by(97).chain(PAGE - 130..PAGE - 110) {
        if length == 97 * 60 {
            log = fixture.log();
        }
        let mut transaction = log.begin().unwrap();
        let events = (0..length).map(|index| (index % 251) as u8 + 1).collect();
        let kind = (length % 2 == 0).then(|| "even".into());
        transaction.append(Draft { events, kind, ..draft("a") }, 1 - length as i64).unwrap();
        transaction.commit().unwrap();
    }
    log
}

#[test]
fn the_remains_of_a_sound_log_are_its_committed_rows() {
    let fixture = Fixture::empty();
    let mut log = varied(&fixture);
    let committed = rows(&log, Query::all());
    // Enough to spill from SQLite's cache into the WAL file.
    let mut transaction = log.begin().unwrap();
    for _ in 0..1000 {
        transaction.append(Draft { events: vec![1; 3000], ..draft("b") }, 0).unwrap();
    }
    assert_eq!(Vec::from_iter(Remains::of(&fixture.path).unwrap().rows()), committed);
}

#[test]
fn a_lost_page_costs_only_the_rows_that_lie_on_it() {
    let fixture = Fixture::empty();
    let mut log = fixture.log();
    let mut transaction = log.begin().unwrap();
    for _ in 0..20 {
        transaction.append(Draft { events: vec![1; 1500], ..draft("a") }, 0).unwrap();
    }
    transaction.commit().unwrap();
    drop(log);
    let sound = fs::read(&fixture.path).unwrap();
    for page in 0..sound.len() / PAGE {
        let mut file = sound.clone();
        file[page * PAGE..][..PAGE].fill(0);
        fs::write(&fixture.path, file).unwrap();
        let saved = Vec::from_iter(Remains::of(&fixture.path).unwrap().rows()).len();
        assert!(saved >= 18, "{saved} rows without page {page}");
    }
    fs::write(&fixture.path, &sound[..sound.len() - PAGE - 10]).unwrap();
    assert_eq!(Vec::from_iter(Remains::of(&fixture.path).unwrap().rows()).len(), 17);
}

#[test]
fn a_new_log_has_no_name_until_it_is_whole() {
    let fixture = Fixture::filled();
    let new = Fixture::empty();
    let all = rows(&fixture.log(), Query::all());
    let files = || fs::read_dir(&new.folder).unwrap().count();
    Log::create(&new.path, |loader| {
        all.iter().try_for_each(|row| loader.push(row, ""))?;
        // Windows lists the file under a passing name, which goes when the process does.
        assert_eq!((new.path.exists(), files()), (false, cfg!(windows).into()));
        Ok::<_, parlor_store::Error>(())
    })
    .unwrap();
    assert_eq!((rows(&new.log(), Query::all()), files()), (all, 1));
    new.log().inspect().unwrap();
    assert!(new.sql("DELETE FROM log").is_err());
}

/// Rewrites the fixture's log as one row of `events`, which is as long as the three of `filled`.
fn rewrite(fixture: &Fixture, events: &[u8]) -> Row {
    let draft = Draft { count: 6, events: events.into(), ..draft("a") };
    let row = Row::seal(draft, Default::default(), Seq(1), Version(1), 7);
    Log::rewrite(&fixture.path, |loader| loader.push(&row, "")).unwrap();
    row
}

#[test]
fn a_state_from_before_a_rewrite_is_not_saved_as_a_snapshot() {
    let fixture = Fixture::filled();
    let mut log = fixture.log();
    log.catch_up().unwrap();
    let before = log.generation();
    let row = rewrite(&fixture, b"new");
    log.save_snapshot("layout", &Snapshot { row, state: b"old".into() }).unwrap();
    assert!(log.snapshot("a", "layout").is_none());
    assert_ne!(log.generation(), before);
}

#[test]
fn a_rewrite_that_fails_changes_nothing() {
    let fixture = Fixture::filled();
    let before = rows(&fixture.log(), Query::all());
    let failed = Log::rewrite(&fixture.path, |loader| {
        loader.push(&before[0], "")?;
        loader.push(&before[2], "")
    });
    assert!(matches!(failed, Err(Error::Damaged(_))));
    assert_eq!(rows(&fixture.log(), Query::all()), before);
}

//! Appending and replaying ticks. The contenders take turns, and each ratio is within one turn.

use std::{path::Path, process::Command, thread, time::Instant};

use parlor_core::{
    Clock, GameId, Handle,
    snake::{Direction, Load, Setup, Start, Steer},
};
use rusqlite::Connection;
use tempfile::TempDir;

use crate::{Outcome, median};

const TURNS: usize = 9;
const CALLERS: usize = 64;
const TICKS_PER_CALLER: usize = 200;
const SINGLE: Work = Work { commits: 2000, ticks: 1, snapshot_ticks: 10 };
const PACKED: Work = Work { commits: 200, ticks: 1000, snapshot_ticks: 1000 };

#[derive(Clone, Copy)]
struct Work {
    commits: usize,
    /// In each commit.
    ticks: usize,
    /// cqrs-es loads its aggregate for each command, so it is given snapshots to load it from.
    snapshot_ticks: usize,
}

impl Work {
    fn events(self) -> usize {
        self.commits * self.ticks
    }
}

/// Each contender does the work on a new file, and gives the seconds that it took.
trait Store {
    fn append(&self, file: &Path, work: Work) -> Outcome<f64>;
    fn replay(&self, file: &Path, events: usize) -> Outcome<f64>;
}

pub fn measure(folder: &Path, peer: &Path) -> Outcome<()> {
    let stores: [&dyn Store; 3] = [&Parlor, &SqliteEs(peer), &Bare];
    let mut turns = [[[0.0; 3]; 7]; TURNS];
    for (turn, rows) in turns.iter_mut().enumerate() {
        let scratch = TempDir::new_in(folder)?;
        for (first_row, work) in [(0, SINGLE), (3, PACKED)] {
            for index in [turn % 3, (turn + 1) % 3, (turn + 2) % 3] {
                let file = scratch.path().join(format!("{first_row}-{index}.db"));
                for (row, figure) in (first_row..).zip(figures(stores[index], &file, work)?) {
                    rows[row][index] = figure;
                }
            }
        }
        // The others have one connection each, so more callers would only take turns at it.
        rows[6] = [Parlor.crowd(&scratch.path().join("crowd.db"))?, rows[0][1], rows[0][2]];
    }
    println!("\n| | parlor | sqlite-es | bare rusqlite | ÷ sqlite-es | ÷ bare |");
    println!("|---|---|---|---|---|---|");
    let titles = [
        "Appends/s, one per commit",
        "Replayed/s, one per commit",
        "Bytes, one per commit",
        "Appends/s, 1,000 per commit",
        "Replayed/s, 1,000 per commit",
        "Bytes, 1,000 per commit",
        "Appends/s, from 64 callers",
    ];
    for (row, title) in titles.iter().enumerate() {
        let [parlor, peer, bare] =
            [0, 1, 2].map(|store| median(turns.map(|turn| turn[row][store])));
        let [to_peer, to_bare] =
            [1, 2].map(|store| median(turns.map(|turn| turn[row][0] / turn[row][store])));
        println!("| {title} | {parlor:.1} | {peer:.1} | {bare:.1} | {to_peer:.2} | {to_bare:.2} |");
    }
    Ok(())
}

/// Ticks appended a second, ticks replayed a second, and bytes a tick.
fn figures(store: &dyn Store, file: &Path, work: Work) -> Outcome<[f64; 3]> {
    let append = store.append(file, work)?;
    let replay = store.replay(file, work.events())?;
    Connection::open(file)?.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?;
    let ticks = work.events() as f64;
    Ok([ticks / append, ticks / replay, file.metadata()?.len() as f64 / ticks])
}

/// Through the command channel, under the real rules.
struct Parlor;

impl Parlor {
    /// Ticks a second from many threads, each of which waits for its tick to be on disk.
    fn crowd(&self, file: &Path) -> Outcome<f64> {
        let engine = &Handle::open(Some(file), Clock::System)?;
        let games = (0..CALLERS).map(|_| endless_game(engine)).collect::<Outcome<Vec<_>>>()?;
        let play = |game| {
            for _ in 0..TICKS_PER_CALLER {
                engine.call(Steer { game, moves: vec![Direction::Right] }).expect("a tick");
            }
        };
        let start = Instant::now();
        thread::scope(|scope| {
            games.into_iter().for_each(|game| _ = scope.spawn(move || play(game)))
        });
        Ok((CALLERS * TICKS_PER_CALLER) as f64 / start.elapsed().as_secs_f64())
    }
}

/// On a board that wraps, a snake can go straight on for ever.
pub fn endless_game(engine: &Handle) -> Outcome<GameId> {
    let setup = Setup { wrap: true, ..Setup::default() };
    Ok(engine.call(Start { setup, ..Start::default() })?.game)
}

impl Store for Parlor {
    fn append(&self, file: &Path, work: Work) -> Outcome<f64> {
        let engine = Handle::open(Some(file), Clock::System)?;
        let game = endless_game(&engine)?;
        let start = Instant::now();
        for _ in 0..work.commits {
            engine.call(Steer { game, moves: vec![Direction::Right; work.ticks] })?;
        }
        Ok(start.elapsed().as_secs_f64())
    }

    fn replay(&self, file: &Path, events: usize) -> Outcome<f64> {
        let engine = Handle::open(Some(file), Clock::System)?;
        engine.head()?;
        let start = Instant::now();
        let recording = engine.call(Load { game: "snake-1".parse::<GameId>()? })?;
        assert_eq!(recording.summary().ticks, events as u64);
        Ok(start.elapsed().as_secs_f64())
    }
}

/// The program in `sqlite-es/`, which times itself once it is connected.
struct SqliteEs<'a>(&'a Path);

impl SqliteEs<'_> {
    fn run(&self, file: &Path, job: &str, numbers: &[usize]) -> Outcome<f64> {
        let numbers = numbers.iter().map(usize::to_string);
        let output = Command::new(self.0).arg(file).arg(job).args(numbers).output()?;
        let seconds = String::from_utf8(output.stdout)?.trim().parse();
        Ok(seconds.map_err(|_| String::from_utf8_lossy(&output.stderr).into_owned())?)
    }
}

impl Store for SqliteEs<'_> {
    fn append(&self, file: &Path, work: Work) -> Outcome<f64> {
        self.run(file, "append", &[work.commits, work.ticks, work.snapshot_ticks])
    }

    fn replay(&self, file: &Path, events: usize) -> Outcome<f64> {
        self.run(file, "replay", &[events])
    }
}

/// A row per event, found by stream and version. No rules, hashes or second thread.
struct Bare;

impl Store for Bare {
    fn append(&self, file: &Path, work: Work) -> Outcome<f64> {
        let db = Connection::open(file)?;
        db.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
             CREATE TABLE events (
                 seq INTEGER PRIMARY KEY, stream TEXT, version INTEGER, event BLOB,
                 UNIQUE (stream, version))",
        )?;
        let mut insert = db.prepare("INSERT INTO events VALUES (NULL, 'snake-1', ?, x'0103')")?;
        let mut begin = db.prepare("BEGIN IMMEDIATE")?;
        let mut commit = db.prepare("COMMIT")?;
        let start = Instant::now();
        for first in (0..work.events()).step_by(work.ticks) {
            begin.execute([])?;
            for version in first..first + work.ticks {
                insert.execute([version as i64])?;
            }
            commit.execute([])?;
        }
        Ok(start.elapsed().as_secs_f64())
    }

    fn replay(&self, file: &Path, events: usize) -> Outcome<f64> {
        let db = Connection::open(file)?;
        let mut select =
            db.prepare("SELECT event FROM events WHERE stream = 'snake-1' ORDER BY version")?;
        let start = Instant::now();
        let rows = select.query_map([], |row| row.get::<_, [u8; 2]>(0))?;
        assert_eq!(rows.flatten().count(), events);
        Ok(start.elapsed().as_secs_f64())
    }
}

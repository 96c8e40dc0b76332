//! Snake's ticks on cqrs-es with sqlite-es. It does one job and prints the seconds that it took.
//!
//! Its aggregate only counts ticks, so it does less work than parlor's rules do.

use std::{convert::Infallible, env, error::Error, time::Instant};

use cqrs_es::{
    Aggregate, DomainEvent, EventStore, event_sink::EventSink, persist::PersistedEventStore,
};
use serde::{Deserialize, Serialize};
use sqlite_es::{SqliteEventRepository, sqlite_snapshot_cqrs};
use sqlx::{
    SqlitePool,
    sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous},
};

const GAME: &str = "snake-1";

/// The tables that sqlite-es expects its user to make.
const SCHEMA: &str = "
    CREATE TABLE IF NOT EXISTS events (
        aggregate_type TEXT, aggregate_id TEXT, sequence INTEGER,
        event_type TEXT, event_version TEXT, payload TEXT, metadata TEXT,
        PRIMARY KEY (aggregate_type, aggregate_id, sequence));
    CREATE TABLE IF NOT EXISTS snapshots (
        aggregate_type TEXT, aggregate_id TEXT, last_sequence INTEGER,
        current_snapshot INTEGER, payload TEXT,
        PRIMARY KEY (aggregate_type, aggregate_id, last_sequence))";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
enum Tick {
    Right,
}

impl DomainEvent for Tick {
    fn event_type(&self) -> String {
        "moved".into()
    }

    fn event_version(&self) -> String {
        "1".into()
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Snake {
    ticks: usize,
}

impl Aggregate for Snake {
    const TYPE: &'static str = "snake";
    type Command = usize;
    type Event = Tick;
    type Error = Infallible;
    type Services = ();

    async fn handle(
        &mut self,
        ticks: usize,
        _: &(),
        sink: &EventSink<Self>,
    ) -> Result<(), Infallible> {
        for _ in 0..ticks {
            sink.write(Tick::Right, self).await;
        }
        Ok(())
    }

    fn apply(&mut self, _: Tick) {
        self.ticks += 1;
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    let args = Vec::from_iter(env::args().skip(1));
    let pool = connect(args.first().ok_or("name a database")?).await?;
    let start = Instant::now();
    match Vec::from_iter(args[1..].iter().map(String::as_str))[..] {
        ["append", commits, ticks, snapshot_ticks] => {
            let cqrs =
                sqlite_snapshot_cqrs::<Snake>(pool.clone(), vec![], snapshot_ticks.parse()?, ());
            for _ in 0..commits.parse()? {
                cqrs.execute(GAME, ticks.parse()?).await?;
            }
        }
        ["replay", ticks] => {
            let events = SqliteEventRepository::new(pool.clone());
            let store = PersistedEventStore::<_, Snake>::new_event_store(events);
            assert_eq!(store.load_aggregate(GAME).await?.aggregate.ticks, ticks.parse::<usize>()?);
        }
        _ => {
            return Err(
                "usage: FILE append COMMITS TICKS SNAPSHOT_TICKS | FILE replay TICKS".into()
            );
        }
    }
    println!("{}", start.elapsed().as_secs_f64());
    pool.close().await;
    Ok(())
}

/// As durable as parlor, which the default of sqlite-es, `NORMAL`, is not.
async fn connect(file: &str) -> sqlx::Result<SqlitePool> {
    let options = SqliteConnectOptions::new()
        .filename(file)
        .create_if_missing(true)
        .journal_mode(SqliteJournalMode::Wal)
        .synchronous(SqliteSynchronous::Full)
        .pragma("fullfsync", "ON");
    let pool = SqlitePoolOptions::new().test_before_acquire(false).connect_with(options).await?;
    sqlx::raw_sql(SCHEMA).execute(&pool).await?;
    Ok(pool)
}

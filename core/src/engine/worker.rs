//! The thread that owns the log.

use std::{
    path::PathBuf,
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use etcetera::BaseStrategy;
use parlor_store::{Log, Seq};
use tokio::{
    runtime::Runtime,
    sync::{mpsc, watch},
    time::timeout,
};

use super::{View, Writer, cache::Cache};
use crate::{Name, Result};

/// How soon a follower hears of another process's commit.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// Where events get their time.
#[derive(Debug, Clone, Copy, Default)]
pub enum Clock {
    /// The system's clock.
    #[default]
    System,
    /// Always these Unix milliseconds, so that the same commands give the same log.
    Frozen(i64),
}

impl Clock {
    /// The time in Unix milliseconds.
    pub fn now_ms(self) -> i64 {
        match self {
            Self::System => {
                SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |now| now.as_millis() as i64)
            }
            Self::Frozen(now_ms) => now_ms,
        }
    }
}

/// The log in the platform's data folder, if the user has one.
pub fn default_log_path() -> Option<PathBuf> {
    let folders = etcetera::base_strategy::choose_native_strategy().ok()?;
    Some(folders.data_dir().join("parlor").join("log.db"))
}

pub(super) type Job = Box<dyn FnOnce(&mut Worker) + Send>;

pub(super) struct Worker {
    pub log: Log,
    clock: Clock,
    cache: Cache,
    newest: watch::Sender<Seq>,
    has_written: bool,
    closed: bool,
}

impl Worker {
    pub(super) fn new(log: Log, clock: Clock) -> Self {
        let (cache, newest) = (Cache::default(), watch::Sender::new(Seq(0)));
        Self { log, clock, cache, newest, has_written: false, closed: false }
    }

    pub(super) fn serve(mut self, runtime: &Runtime, mut jobs: mpsc::Receiver<Job>) {
        while let Some(job) = self.next_job(runtime, &mut jobs) {
            self.log.refresh();
            job(&mut self);
            // After the reply, so that nobody waits for a snapshot; and never for a mere reader.
            if std::mem::take(&mut self.has_written) {
                self.cache.save_due_snapshots(&mut self.log);
            }
            if self.closed {
                return;
            }
        }
    }

    /// Sleeps until there is a job. Only followers make it look for other processes' commits.
    fn next_job(&mut self, runtime: &Runtime, jobs: &mut mpsc::Receiver<Job>) -> Option<Job> {
        while self.newest.receiver_count() > 0 {
            self.log.refresh();
            if let Ok(head) = self.log.head() {
                self.announce(head.seq);
            }
            if let Ok(job) = runtime.block_on(async { timeout(POLL_INTERVAL, jobs.recv()).await }) {
                return job;
            }
        }
        jobs.blocking_recv()
    }

    fn announce(&self, head: Seq) {
        self.newest.send_if_modified(|newest| std::mem::replace(newest, head) != head);
    }

    pub(super) fn follow(&self) -> Result<watch::Receiver<Seq>> {
        self.announce(self.log.head()?.seq);
        Ok(self.newest.subscribe())
    }

    pub(super) fn close(&mut self) {
        self.closed = true;
    }

    /// The world after event `at`, or as it is.
    pub(super) fn view(&mut self, at: Option<Seq>) -> Result<View<'_>> {
        let head = self.log.head()?.seq;
        let at = at.unwrap_or(head);
        Ok(View { log: &self.log, cache: (at == head).then_some(&mut self.cache), at })
    }

    pub(super) fn write<T>(
        &mut self,
        player: Option<Name>,
        decide: impl Fn(&mut Writer) -> Result<T>,
    ) -> Result<T> {
        // A command that is refused or changes nothing must not make the file, so rehearse it.
        if !self.log.exists()? {
            let mut rehearsal = Self::new(Log::temporary()?, self.clock);
            let reply = rehearsal.commit(player.clone(), &decide)?;
            if !rehearsal.has_written {
                return Ok(reply);
            }
        }
        self.commit(player, &decide)
    }

    fn commit<T>(
        &mut self,
        player: Option<Name>,
        decide: &impl Fn(&mut Writer) -> Result<T>,
    ) -> Result<T> {
        let transaction = self.log.begin()?;
        let (locked_at, time_ms) = (transaction.head().seq, self.clock.now_ms());
        let mut writer = Writer {
            transaction,
            cache: &mut self.cache,
            locked_at,
            time_ms,
            player,
            last_row: None,
        };
        let reply = decide(&mut writer)?;
        if writer.head() > locked_at {
            let head = writer.transaction.commit()?.seq;
            tracing::debug!(first = %(locked_at + 1), last = %head, "committed");
            (self.has_written, writer.cache.committed) = (true, writer.last_row);
        }
        Ok(reply)
    }
}

//! The one owner of the log and of the cached states, and the thread that serves its queue.
//!
//! Between jobs, that thread saves snapshots, looks for other processes' commits on behalf of
//! followers, and closes the log's file once the engine is idle.

use std::{
    iter, mem,
    sync::{
        Mutex, PoisonError,
        mpsc::{Receiver, RecvTimeoutError},
    },
    time::{Duration, Instant},
};

use parlor_store::{Head, Log, Seq};
use tokio::sync::watch;

use super::{
    follower::{Follower, Latest},
    group::Group,
    job::PendingWrite,
    locals::CurrentLocals,
};
use crate::{
    Result,
    engine::{Clock, View, replay::cache::Cache},
};

/// How soon a follower hears of another process's commit.
const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// How long the log's file stays open after the last job. A closed log has every commit in one
/// file, so whoever moves or replaces it beside an idle parlor loses nothing. This is longer than a
/// tick of Snake, since opening the file again costs two more syncs.
const IDLE_AFTER: Duration = Duration::from_millis(200);
/// The most jobs that are taken at once, which bounds how long the first of them waits.
const BATCH_JOBS: usize = 256;

pub(in crate::engine) enum Job {
    Read(Box<dyn FnOnce(&mut Worker) + Send>),
    Write(Box<dyn PendingWrite>),
    /// Only wakes the thread, for the work that it does between jobs.
    Wake,
    Close,
}

pub(in crate::engine) struct Worker {
    pub log: Log,
    clock: Clock,
    cache: Cache,
    locals: CurrentLocals,
    latest: watch::Sender<Latest>,
    last_job: Instant,
    /// Whether the thread wakes by itself, every [`POLL_INTERVAL`].
    is_polling: bool,
    /// Whether a snapshot is due. Only a write sets this, because a reader must not change the
    /// file.
    owes_snapshots: bool,
}

/// Serves the queue until it is closed, and then drops the worker.
pub(in crate::engine) fn serve(slot: &Mutex<Option<Worker>>, queue: &Receiver<Job>) {
    let mut is_polling = false;
    loop {
        let first = match queue.recv_timeout(if is_polling { POLL_INTERVAL } else { Duration::MAX })
        {
            Ok(job) => job,
            Err(RecvTimeoutError::Timeout) => Job::Wake,
            Err(RecvTimeoutError::Disconnected) => Job::Close,
        };
        let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(worker) = slot.as_mut() else { return };
        let jobs = Vec::from_iter(iter::once(first).chain(queue.try_iter()).take(BATCH_JOBS));
        let is_last = jobs.iter().any(|job| matches!(job, Job::Close));
        worker.run(jobs);
        // Snapshots are saved after the replies have gone out, so that no caller waits for one.
        if mem::take(&mut worker.owes_snapshots) {
            worker.cache.save_due_snapshots(&mut worker.log);
        }
        if is_last {
            *slot = None;
            return;
        }
        worker.poll();
        is_polling = worker.is_polling;
    }
}

impl Worker {
    pub(in crate::engine) fn new(log: Log, clock: Clock, locals: CurrentLocals) -> Self {
        Self {
            log,
            clock,
            cache: Cache::default(),
            locals,
            latest: watch::Sender::default(),
            last_job: Instant::now(),
            is_polling: false,
            owes_snapshots: false,
        }
    }

    /// Whether a caller who has run its own job must wake the thread.
    pub(in crate::engine) fn needs_thread(&self) -> bool {
        self.owes_snapshots || (self.log.is_open() && !self.is_polling)
    }

    /// Runs the reads first, so that they see only what is on disk. Then commits the writes
    /// together.
    pub(in crate::engine) fn run(&mut self, jobs: impl IntoIterator<Item = Job>) {
        self.log.refresh();
        let mut writes = Vec::new();
        for job in jobs {
            match job {
                Job::Read(read) => {
                    read(self);
                    self.last_job = Instant::now();
                }
                Job::Write(write) => writes.push(write),
                Job::Wake | Job::Close => {}
            }
        }
        if writes.is_empty() {
            return;
        }
        let group = Group { log: &mut self.log, cache: &mut self.cache, clock: self.clock };
        let head = group.commit(writes);
        self.last_job = Instant::now();
        self.locals.move_to(self.log.generation());
        if let Some(head) = head {
            self.announce(head.seq);
            self.owes_snapshots = self.cache.is_snapshot_due();
        }
    }

    pub(in crate::engine) fn follow(&mut self) -> Result<Follower> {
        let head = self.catch_up()?;
        self.announce(head.seq);
        Ok(Follower::new(self.latest.subscribe()))
    }

    /// A view of the log just after event `at`, or as it is now.
    pub(in crate::engine) fn view(&mut self, at: Option<Seq>) -> Result<View<'_>> {
        let head = self.catch_up()?;
        self.cache.look_at(head, self.log.generation());
        let at = at.unwrap_or(head.seq);
        Ok(View { log: &self.log, cache: &mut self.cache, at, is_past: at < head.seq })
    }

    /// Finds the end of the log. If the log was redacted, this drops the games' caches in `locals`,
    /// which may hold the old text.
    pub(in crate::engine) fn catch_up(&mut self) -> Result<Head> {
        let head = self.log.catch_up()?;
        self.locals.move_to(self.log.generation());
        Ok(head)
    }

    /// Tells followers of other processes' commits, and closes the file if the engine is idle.
    fn poll(&mut self) {
        let is_followed = self.latest.receiver_count() > 0;
        if is_followed
            && self.log.may_have_changed()
            && let Ok(head) = self.catch_up()
        {
            self.announce(head.seq);
        }
        if self.last_job.elapsed() >= IDLE_AFTER {
            self.log.release();
        }
        self.is_polling = is_followed || self.log.is_open();
    }

    fn announce(&self, newest: Seq) {
        let now = Latest { newest, generation: self.log.generation() };
        self.latest.send_if_modified(|latest| mem::replace(latest, now) != now);
    }
}

//! The one owner of the log and of the cached states, and the thread that serves its queue.

use std::{
    iter, mem,
    sync::{
        Mutex, PoisonError,
        mpsc::{Receiver, RecvTimeoutError},
    },
    time::Duration,
};

use parlor_store::{Log, Seq};
use tokio::sync::watch;

use super::{group::Group, job::PendingWrite};
use crate::{
    Result,
    engine::{Clock, View, replay::cache::Cache},
};

/// How soon a follower hears of another process's commit.
const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// The most jobs that are taken at once, which bounds how long the first of them waits.
const BATCH_JOBS: usize = 256;

pub(in crate::engine) enum Job {
    Read(Box<dyn FnOnce(&mut Worker) + Send>),
    Write(Box<dyn PendingWrite>),
    /// Only wakes the thread, to save snapshots or to start looking for other processes' commits.
    Wake,
    Close,
}

pub(in crate::engine) struct Worker {
    pub log: Log,
    clock: Clock,
    cache: Cache,
    newest: watch::Sender<Seq>,
    /// Set only by a write, because a mere reader must not change the file.
    pub owes_snapshots: bool,
}

/// Serves the queue until it is closed, and then drops the worker.
pub(in crate::engine) fn serve(slot: &Mutex<Option<Worker>>, queue: &Receiver<Job>) {
    let mut is_followed = false;
    loop {
        let first =
            match queue.recv_timeout(if is_followed { POLL_INTERVAL } else { Duration::MAX }) {
                Ok(job) => job,
                Err(RecvTimeoutError::Timeout) => Job::Wake,
                Err(RecvTimeoutError::Disconnected) => Job::Close,
            };
        let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(worker) = slot.as_mut() else { return };
        let jobs = Vec::from_iter(iter::once(first).chain(queue.try_iter()).take(BATCH_JOBS));
        let is_last = jobs.iter().any(|job| matches!(job, Job::Close));
        worker.run(jobs);
        // After the replies, so that nobody waits for a snapshot.
        if mem::take(&mut worker.owes_snapshots) {
            worker.cache.save_due_snapshots(&mut worker.log);
        }
        if is_last {
            *slot = None;
            return;
        }
        is_followed = worker.newest.receiver_count() > 0;
        if is_followed && let Ok(head) = worker.log.head() {
            worker.announce(head.seq);
        }
    }
}

impl Worker {
    pub(in crate::engine) fn new(log: Log, clock: Clock) -> Self {
        let cache = Cache::default();
        let newest = watch::Sender::new(Seq(0));
        Self { log, clock, cache, newest, owes_snapshots: false }
    }

    /// Runs the reads, which so see only what is on disk, and then commits the writes together.
    pub(in crate::engine) fn run(&mut self, jobs: impl IntoIterator<Item = Job>) {
        self.log.refresh();
        let mut writes = Vec::new();
        for job in jobs {
            match job {
                Job::Read(read) => read(self),
                Job::Write(write) => writes.push(write),
                Job::Wake | Job::Close => {}
            }
        }
        if writes.is_empty() {
            return;
        }
        let group = Group { log: &mut self.log, cache: &mut self.cache, clock: self.clock };
        if let Some(head) = group.commit(writes) {
            self.announce(head.seq);
            self.owes_snapshots = self.cache.is_snapshot_due();
        }
    }

    pub(in crate::engine) fn follow(&self) -> Result<watch::Receiver<Seq>> {
        self.announce(self.log.head()?.seq);
        Ok(self.newest.subscribe())
    }

    /// The world after event `at`, or as it is.
    pub(in crate::engine) fn view(&mut self, at: Option<Seq>) -> Result<View<'_>> {
        let head = self.log.head()?;
        self.cache.look_at(head);
        let at = at.unwrap_or(head.seq);
        Ok(View { log: &self.log, cache: &mut self.cache, at, is_past: at < head.seq })
    }

    fn announce(&self, head: Seq) {
        self.newest.send_if_modified(|newest| mem::replace(newest, head) != head);
    }
}

//! The worker thread and its queue, so that nothing slow runs where frames are drawn.

use std::{
    collections::VecDeque,
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc,
        mpsc::{self, Sender},
    },
    thread,
    time::Instant,
};

use parlor_core::{Error, Handle, Result};

use super::screen::{Job, Manner, Sequel, Work};

/// Tells a reply's screen from a later one in the same place.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct ScreenId(pub u64);

/// The worker's report.
pub(crate) struct Finished {
    ticket: u64,
    sequel: Result<Sequel>,
}

type Report = Arc<dyn Fn(Finished) + Send + Sync>;
type Worker = Sender<(u64, Handle, Work)>;

struct Queued {
    ticket: u64,
    asker: ScreenId,
    manner: Manner,
    since: Instant,
    /// Absent once the worker has it.
    work: Option<Work>,
}

pub(super) struct Jobs {
    pub engine: Handle,
    report: Report,
    worker: Worker,
    /// The worker has the first.
    queue: VecDeque<Queued>,
    tickets: u64,
}

impl Jobs {
    pub(super) fn new(engine: &Handle, report: impl Fn(Finished) + Send + Sync + 'static) -> Self {
        let report: Report = Arc::new(report);
        let worker = spawn_worker(report.clone());
        Self { engine: engine.clone(), report, worker, queue: VecDeque::new(), tickets: 0 }
    }

    pub(super) fn start(&mut self, Job { manner, work }: Job, asker: ScreenId, now: Instant) {
        if manner == Manner::Background {
            self.queue
                .retain(|job| job.work.is_none() || (job.asker, job.manner) != (asker, manner));
        }
        self.tickets += 1;
        let ticket = self.tickets;
        self.queue.push_back(Queued { ticket, asker, manner, since: now, work: Some(work) });
        self.feed_worker();
    }

    /// Who asked, and what came of it, unless the job was abandoned.
    pub(super) fn finish(&mut self, finished: Finished) -> Option<(ScreenId, Result<Sequel>)> {
        self.queue.front().filter(|job| job.ticket == finished.ticket)?;
        let asker = self.queue.pop_front()?.asker;
        self.feed_worker();
        Some((asker, finished.sequel))
    }

    /// Stops waiting for the jobs that allow it, and says whether there were any.
    pub(super) fn abandon(&mut self) -> bool {
        let may_abandon = |job: &Queued| matches!(job.manner, Manner::Abandonable(_));
        if self.queue.front().is_some_and(may_abandon) {
            // A job cannot be stopped halfway, so its worker retires with it.
            self.worker = spawn_worker(self.report.clone());
        }
        let before = self.queue.len();
        self.queue.retain(|job| !may_abandon(job));
        self.feed_worker();
        self.queue.len() < before
    }

    /// The job that keys and timers are waiting for, and when it was asked for.
    pub(super) fn awaited(&self) -> Option<(Manner, Instant)> {
        let job = self.queue.iter().find(|job| job.manner != Manner::Background)?;
        Some((job.manner, job.since))
    }

    fn feed_worker(&mut self) {
        if let Some(job) = self.queue.front_mut()
            && let Some(work) = job.work.take()
        {
            self.worker.send((job.ticket, self.engine.clone(), work)).ok();
        }
    }

    #[cfg(test)]
    pub(super) fn is_idle(&self) -> bool {
        self.queue.is_empty()
    }
}

fn spawn_worker(report: Report) -> Worker {
    let (worker, orders): (Worker, _) = mpsc::channel();
    thread::spawn(move || {
        for (ticket, engine, work) in orders {
            // Even a job that panics must report, or quitting would wait for it for ever.
            let sequel = panic::catch_unwind(AssertUnwindSafe(|| work(&engine)));
            report(Finished { ticket, sequel: sequel.unwrap_or(Err(Error::Stopped)) });
        }
    });
    worker
}

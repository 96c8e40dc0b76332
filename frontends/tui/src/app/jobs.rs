//! Commands on worker threads, so that nothing slow runs where frames are drawn.

use std::{
    any::Any,
    panic::{self, AssertUnwindSafe},
    sync::Arc,
    thread,
    time::Instant,
};

use parlor_core::{Error, Handle, Result};

use super::{Context, ScreenId};

/// What to do with a reply, given the screen that asked if it is still open.
pub(super) type Sequel = Box<dyn FnOnce(Option<&mut dyn Any>, &mut Context) + Send>;
type Work = Box<dyn FnOnce(&Handle) -> Result<Sequel> + Send>;

pub(super) struct Job {
    pub manner: Manner,
    pub work: Work,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Manner {
    /// Keys and timers wait for it, and so does quitting.
    Awaited,
    /// Keys and timers wait for it, but Esc and quitting do not. It says what it is doing.
    Abandonable(&'static str),
    /// Nothing waits for it.
    Background,
}

/// A worker's report.
pub(crate) struct Finished {
    ticket: u64,
    sequel: Result<Sequel>,
}

struct Running {
    ticket: u64,
    asker: ScreenId,
    manner: Manner,
    since: Instant,
    /// The background job that its screen has asked for since.
    successor: Option<Job>,
}

pub(super) struct Jobs {
    engine: Handle,
    report: Arc<dyn Fn(Finished) + Send + Sync>,
    running: Vec<Running>,
    tickets: u64,
}

impl Jobs {
    pub(super) fn new(engine: &Handle, report: impl Fn(Finished) + Send + Sync + 'static) -> Self {
        Self { engine: engine.clone(), report: Arc::new(report), running: Vec::new(), tickets: 0 }
    }

    pub(super) fn start(&mut self, job: Job, asker: ScreenId, now: Instant) {
        let is_ahead = |it: &&mut Running| (it.asker, it.manner) == (asker, Manner::Background);
        if job.manner == Manner::Background
            && let Some(ahead) = self.running.iter_mut().find(is_ahead)
        {
            ahead.successor = Some(job);
            return;
        }
        self.tickets += 1;
        let (Job { manner, work }, ticket) = (job, self.tickets);
        self.running.push(Running { ticket, asker, manner, since: now, successor: None });
        let (engine, report) = (self.engine.clone(), self.report.clone());
        thread::spawn(move || {
            // Even a job that panics must report, or quitting would wait for it for ever.
            let sequel = panic::catch_unwind(AssertUnwindSafe(|| work(&engine)));
            report(Finished { ticket, sequel: sequel.unwrap_or(Err(Error::Stopped)) });
        });
    }

    /// Who asked, and what came of it, unless the job was abandoned.
    pub(super) fn finish(
        &mut self,
        finished: Finished,
        now: Instant,
    ) -> Option<(ScreenId, Result<Sequel>)> {
        let index = self.running.iter().position(|job| job.ticket == finished.ticket)?;
        let Running { asker, successor, .. } = self.running.remove(index);
        if let Some(job) = successor {
            self.start(job, asker, now);
        }
        Some((asker, finished.sequel))
    }

    /// Stops waiting for the jobs that allow it, and says whether there were any.
    pub(super) fn abandon(&mut self) -> bool {
        let may_abandon = |job: &mut Running| matches!(job.manner, Manner::Abandonable(_));
        self.running.extract_if(.., may_abandon).count() > 0
    }

    /// The job that keys and timers are waiting for, and when it started.
    pub(super) fn awaited(&self) -> Option<(Manner, Instant)> {
        let job = self.running.iter().find(|job| job.manner != Manner::Background)?;
        Some((job.manner, job.since))
    }

    #[cfg(test)]
    pub(super) fn is_idle(&self) -> bool {
        self.running.is_empty()
    }
}

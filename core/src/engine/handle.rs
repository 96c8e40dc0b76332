//! The front ends' end of the command channel.

use std::{
    any::{self, Any},
    panic,
    path::Path,
    sync::{Arc, Mutex, PoisonError},
    thread::{self, JoinHandle},
};

use parlor_store::{Log, Query, Seq};
use tokio::sync::{mpsc, oneshot, watch};

use super::{
    Clock, Rows, View, Writer,
    worker::{Job, Worker},
};
use crate::{Error, Name, Result};

/// Callers wait when this many jobs do.
const QUEUE_JOBS: usize = 64;

/// Something to do or to ask, with the type of its reply.
pub trait Command {
    /// What success gives.
    type Reply;

    /// Does slow work on this thread and sends the rest to the engine. Use [`Handle::call`].
    fn run(self, engine: &Handle) -> Result<Self::Reply>;
}

/// A way to the engine. Clones share it, and it stops with the last of them.
///
/// Calls block until they are answered. From async code, use [`Handle::send`].
#[derive(Clone)]
pub struct Handle {
    shared: Arc<Shared>,
    player: Option<Name>,
    at: Option<Seq>,
    progress: Option<Arc<dyn Fn(u64, u64) + Send + Sync>>,
}

struct Shared {
    jobs: mpsc::Sender<Job>,
    thread: Mutex<Option<JoinHandle<()>>>,
    clock: Clock,
    locals: Mutex<Vec<Arc<dyn Any + Send + Sync>>>,
}

impl Handle {
    /// Starts an engine on the log at `path`, which the first write makes.
    ///
    /// Without a path, what ships can be read and nothing can be written.
    pub fn open(path: Option<&Path>, clock: Clock) -> Result<Self> {
        Self::start(path.map_or(Ok(Log::homeless()), Log::at)?, clock)
    }

    /// Starts an engine on a new log in memory.
    pub fn in_memory(clock: Clock) -> Result<Self> {
        Self::start(Log::in_memory()?, clock)
    }

    fn start(log: Log, clock: Clock) -> Result<Self> {
        let (jobs, queue) = mpsc::channel(QUEUE_JOBS);
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
        let serve = move || Worker::new(log, clock).serve(&runtime, queue);
        let thread = Mutex::new(Some(thread::Builder::new().name("engine".into()).spawn(serve)?));
        let shared = Arc::new(Shared { jobs, thread, clock, locals: Mutex::default() });
        Ok(Self { shared, player: None, at: None, progress: None })
    }

    /// A handle whose games and changes are recorded under this name.
    pub fn as_player(&self, player: Option<Name>) -> Self {
        Self { player, ..self.clone() }
    }

    /// A handle that reads the world as it stood just after event `seq`, and cannot write.
    pub fn at(&self, seq: Seq) -> Result<Self> {
        let head = self.head()?;
        if seq > head {
            return Err(Error::no_event(seq, head));
        }
        Ok(Self { at: Some(seq), ..self.clone() })
    }

    /// A handle whose long commands tell `report` how much of how much they have done.
    pub fn with_progress(&self, report: impl Fn(u64, u64) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(report)), ..self.clone() }
    }

    /// Runs a command. Whatever it wrote is on disk when this returns.
    pub fn call<C: Command>(&self, command: C) -> Result<C::Reply> {
        let _span = tracing::info_span!("command", name = any::type_name::<C>()).entered();
        let reply = command.run(self);
        match &reply {
            Ok(_) => tracing::info!("done"),
            Err(error) => tracing::info!(%error, "failed"),
        }
        reply
    }

    /// [`Handle::call`] for a task on a tokio runtime.
    pub async fn send<C>(&self, command: C) -> Result<C::Reply>
    where
        C: Command<Reply: Send> + Send + 'static,
    {
        let engine = self.clone();
        match tokio::task::spawn_blocking(move || engine.call(command)).await {
            Ok(reply) => reply,
            Err(failure) if failure.is_panic() => panic::resume_unwind(failure.into_panic()),
            Err(_) => Err(Error::Stopped),
        }
    }

    /// The newest event that this handle sees.
    pub fn head(&self) -> Result<Seq> {
        self.read(|view| Ok(view.at()))
    }

    /// Watches the log grow, whichever process writes to it.
    pub fn follow(&self) -> Result<Follower> {
        self.request(|worker| worker.follow()).map(Follower)
    }

    /// The engine's clock.
    pub fn clock(&self) -> Clock {
        self.shared.clock
    }

    /// Finishes the waiting jobs and closes the log, for every clone.
    pub fn close(&self) {
        self.shared.close();
    }

    /// A handle that goes on seeing the log as it is now.
    pub(crate) fn pinned(&self) -> Result<Self> {
        Ok(Self { at: Some(self.head()?), ..self.clone() })
    }

    /// Whether this handle reads the past.
    pub fn is_pinned(&self) -> bool {
        self.at.is_some()
    }

    pub(crate) fn report_progress(&self, done: u64, total: u64) {
        if let Some(report) = &self.progress {
            report(done, total);
        }
    }

    /// The one `T` that this engine's handles share: a game's working memory, outside the log.
    pub(crate) fn local<T: Default + Send + Sync + 'static>(&self) -> Arc<T> {
        let mut locals = self.shared.locals.lock().unwrap_or_else(PoisonError::into_inner);
        locals.iter().find_map(|local| local.clone().downcast().ok()).unwrap_or_else(|| {
            let local = Arc::<T>::default();
            locals.push(local.clone());
            local
        })
    }

    pub(crate) fn read<T: Send + 'static>(
        &self,
        read: impl FnOnce(&mut View) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let at = self.at;
        self.request(move |worker| read(&mut worker.view(at)?))
    }

    /// Runs `decide` under the write lock, and commits what it appended.
    pub(crate) fn write<T: Send + 'static>(
        &self,
        decide: impl Fn(&mut Writer) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        if self.is_pinned() {
            return Err(Error::Refused("the past can be read but not changed".into()));
        }
        let player = self.player.clone();
        self.request(move |worker| worker.write(player, decide))
    }

    /// Works on the file itself, whose end may be unreadable.
    pub(crate) fn with_log<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Log) -> Result<T, parlor_store::Error> + Send + 'static,
    ) -> Result<T> {
        self.request(|worker| Ok(work(&worker.log)?))
    }

    /// The rows of `query`, a job per page so that other callers get their turn.
    pub(crate) fn rows(&self, query: Query) -> Rows<'static> {
        let engine = self.clone();
        Rows::new(query.through(self.at.unwrap_or(Seq(u64::MAX))), move |query| {
            let mut cursor = query.clone();
            let page;
            (page, *query) = engine.with_log(move |log| Ok((log.page(&mut cursor)?, cursor)))?;
            Ok(page)
        })
    }

    fn request<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Worker) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        let span = tracing::Span::current();
        let job = move |worker: &mut Worker| drop(reply.send(span.in_scope(|| job(worker))));
        self.shared.jobs.blocking_send(Box::new(job)).or(Err(Error::Stopped))?;
        answer.blocking_recv().or(Err(Error::Stopped))?
    }
}

impl Shared {
    fn close(&self) {
        let Some(thread) = self.thread.lock().unwrap_or_else(PoisonError::into_inner).take() else {
            return;
        };
        // Not `blocking_send`: the last handle may be dropped on a runtime, where that panics.
        pollster::block_on(tokio::task::unconstrained(self.jobs.send(Box::new(Worker::close))))
            .ok();
        thread.join().ok();
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        self.close();
    }
}

/// Hears when the log grows. The engine looks for other processes' commits while one exists.
pub struct Follower(watch::Receiver<Seq>);

impl Follower {
    /// Blocks until the log is longer than `seen`, and returns its newest event.
    pub fn wait_past(&mut self, seen: Seq) -> Result<Seq> {
        pollster::block_on(self.grown_past(seen))
    }

    /// [`Follower::wait_past`] for async code.
    pub async fn grown_past(&mut self, seen: Seq) -> Result<Seq> {
        self.0.wait_for(|&newest| newest > seen).await.map(|newest| *newest).or(Err(Error::Stopped))
    }

    /// The newest event that the engine has heard of. It never blocks.
    pub fn newest(&self) -> Seq {
        *self.0.borrow()
    }
}

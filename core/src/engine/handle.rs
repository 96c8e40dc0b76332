//! The front ends' end of the command channel.

use std::{
    any::{self, Any},
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc::{self, Receiver, Sender},
    },
    thread::{self, JoinHandle},
};

use etcetera::BaseStrategy;
use parlor_store::{Log, Query, Seq};

use super::{
    Clock, Follower, Rows, View, Writer,
    channel::{
        job::{contained, pending_write},
        worker::{self, Job, Worker},
    },
};
use crate::{Error, Name, Result};

/// The log in the platform's data folder, if the user has one.
pub fn default_log_path() -> Option<PathBuf> {
    let folders = etcetera::base_strategy::choose_native_strategy().ok()?;
    Some(folders.data_dir().join("parlor").join("log.db"))
}

/// Something to do or to ask, with the type of its reply.
///
/// A command on one stream is a [`Decide`](super::Decide). Queries, and the few commands that span
/// streams or have slow work to do first, implement this directly.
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
    /// Empty once the engine is closed.
    worker: Arc<Mutex<Option<Worker>>>,
    queue: Sender<Job>,
    /// How many callers are waiting for a reply.
    callers: AtomicUsize,
    thread: Mutex<Option<JoinHandle<()>>>,
    clock: Clock,
    locals: Mutex<Vec<Arc<dyn Any + Send + Sync>>>,
}

impl Handle {
    /// Starts an engine on the log at `path`, which the first write makes.
    ///
    /// Without a path, what ships can be read and nothing can be written.
    pub fn open(path: Option<&Path>, clock: Clock) -> Result<Self> {
        Self::start(path.map_or(Ok(Log::without_file()), Log::at)?, clock)
    }

    /// Starts an engine on a new log in memory.
    pub fn in_memory(clock: Clock) -> Result<Self> {
        Self::start(Log::in_memory()?, clock)
    }

    fn start(log: Log, clock: Clock) -> Result<Self> {
        let (queue, jobs) = mpsc::channel();
        let worker = Arc::new(Mutex::new(Some(Worker::new(log, clock))));
        let served = worker.clone();
        let serve = move || worker::serve(&served, &jobs);
        let thread = Mutex::new(Some(thread::Builder::new().name("engine".into()).spawn(serve)?));
        let (callers, locals) = Default::default();
        let shared = Arc::new(Shared { worker, queue, callers, thread, clock, locals });
        Ok(Self { shared, player: None, at: None, progress: None })
    }

    /// A handle whose games and changes are recorded under this name.
    pub fn as_player(&self, player: Option<Name>) -> Self {
        Self { player, ..self.clone() }
    }

    /// The name that this handle records.
    pub fn player(&self) -> Option<&Name> {
        self.player.as_ref()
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

    /// Runs a command. Whatever it wrote is on disk when this returns, and a panic in it is an error.
    pub fn call<C: Command>(&self, command: C) -> Result<C::Reply> {
        let _span = tracing::info_span!("command", name = any::type_name::<C>()).entered();
        let reply = contained(|| command.run(self));
        match &reply {
            Ok(_) => tracing::info!("done"),
            Err(error) => tracing::info!(%error, "failed"),
        }
        reply
    }

    /// [`Handle::call`] for a task on a tokio runtime, whose other tasks go on meanwhile.
    pub async fn send<C>(&self, command: C) -> Result<C::Reply>
    where
        C: Command<Reply: Send> + Send + 'static,
    {
        let engine = self.clone();
        let call = tokio::task::spawn_blocking(move || engine.call(command));
        call.await.unwrap_or(Err(Error::Stopped))
    }

    /// The newest event that this handle sees.
    pub fn head(&self) -> Result<Seq> {
        self.read(|view| Ok(view.at()))
    }

    /// Watches the log grow, whichever process writes to it.
    pub fn follow(&self) -> Result<Follower> {
        let follower = self.request(|worker| worker.follow()).map(Follower)?;
        self.shared.queue.send(Job::Wake).ok();
        Ok(follower)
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

    /// The one `T` that this engine's handles share: a game's cache of what the log implies.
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

    /// Runs `command` under the write lock, and commits what it appended.
    pub(crate) fn write<T: Send + 'static>(
        &self,
        command: impl FnOnce(&mut Writer) -> Result<T> + Clone + Send + 'static,
    ) -> Result<T> {
        if self.is_pinned() {
            return Err(Error::Refused("the past can be read but not changed".into()));
        }
        let (write, answer) = pending_write(self.player.clone(), command);
        self.shared.submit(Job::Write(write), &answer)
    }

    /// Queues a write without waiting for it, so that a test can choose the order of a group.
    #[cfg(test)]
    pub(super) fn enqueue(&self, command: fn(&mut Writer) -> Result<()>) -> Receiver<Result<()>> {
        let (write, answer) = pending_write(None, command);
        self.shared.queue.send(Job::Write(write)).ok();
        answer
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
        let (reply, answer) = mpsc::sync_channel(1);
        let span = tracing::Span::current();
        let job = move |worker: &mut Worker| {
            reply.send(span.in_scope(|| contained(|| job(worker)))).ok();
        };
        self.shared.submit(Job::Read(Box::new(job)), &answer)
    }
}

impl Shared {
    /// A lone caller runs its job itself, which saves waking two threads. Callers that would have
    /// to wait join the queue, where their writes can share a commit.
    fn submit<T>(&self, job: Job, answer: &Receiver<Result<T>>) -> Result<T> {
        let is_alone = self.callers.fetch_add(1, Relaxed) == 0;
        let queued = match is_alone.then(|| self.worker.try_lock()) {
            Some(Ok(mut slot)) => slot.as_mut().and_then(|worker| {
                worker.run([job]);
                worker.owes_snapshots.then_some(Job::Wake)
            }),
            _ => Some(job),
        };
        if let Some(job) = queued {
            // A closed queue drops the job, and with it the other end of `answer`.
            self.queue.send(job).ok();
        }
        let reply = answer.recv().unwrap_or(Err(Error::Stopped));
        self.callers.fetch_sub(1, Relaxed);
        reply
    }

    fn close(&self) {
        let thread = self.thread.lock().unwrap_or_else(PoisonError::into_inner).take();
        if let Some(thread) = thread {
            self.queue.send(Job::Close).ok();
            thread.join().ok();
        }
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        self.close();
    }
}

//! The [`Handle`], through which front ends send commands to the engine.
//!
//! A command runs on its caller's thread. Whenever it needs the log, it hands a closure to the
//! engine with `read` or `write`, and waits for the result. The engine runs one closure at a time.

use std::{
    any,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc::{self, Receiver, Sender},
    },
    thread::{self, JoinHandle},
};

use etcetera::BaseStrategy;
use parlor_store::{Generation, Log, Query, Seq};

use super::{
    Clock, Follower, Meter, Rows, View, Writer,
    channel::{
        job::{contained, pending_write},
        locals::{CurrentLocals, Locals},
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
    /// What the command returns if it succeeds.
    type Reply;

    /// Does slow work on this thread and sends the rest to the engine. Use [`Handle::call`].
    fn run(self, engine: &Handle) -> Result<Self::Reply>;
}

/// Takes part in every write of a handle, within its transaction.
pub(crate) trait Overseer: Send + Sync {
    /// May refuse the write.
    fn before_write(&self, writer: &mut Writer) -> Result<()>;

    /// May add to a write that has succeeded, whose events are those after `head_before`.
    fn after_write(&self, writer: &mut Writer, head_before: Seq) -> Result<()>;
}

/// A connection to the engine. Clones share the engine, which stops when the last is dropped.
///
/// Calls block until the engine replies. From async code, use [`Handle::send`].
#[derive(Clone)]
pub struct Handle {
    shared: Arc<Shared>,
    player: Option<Name>,
    at: Option<Seq>,
    /// Set if this handle is to fail once the log is redacted. It holds the games' caches from
    /// before that, and the generation that they belong to.
    tied_to: Option<Arc<Locals>>,
    progress: Option<Arc<dyn Fn(u64, u64) + Send + Sync>>,
    overseer: Option<Arc<dyn Overseer>>,
}

struct Shared {
    /// Empty once the engine is closed.
    worker: Arc<Mutex<Option<Worker>>>,
    queue: Sender<Job>,
    /// How many callers are waiting for a reply.
    callers: AtomicUsize,
    thread: Mutex<Option<JoinHandle<()>>>,
    clock: Clock,
    locals: CurrentLocals,
}

impl Handle {
    /// Starts an engine on the log at `path`, which the first write makes.
    ///
    /// Without a path, the shipped trees and languages can be read, and nothing can be written.
    pub fn open(path: Option<&Path>, clock: Clock) -> Result<Self> {
        Self::start(path.map_or(Ok(Log::without_file()), Log::at)?, clock)
    }

    /// Starts an engine on a new log in memory.
    pub fn in_memory(clock: Clock) -> Result<Self> {
        Self::start(Log::in_memory()?, clock)
    }

    fn start(log: Log, clock: Clock) -> Result<Self> {
        let (queue, jobs) = mpsc::channel();
        let locals = CurrentLocals::default();
        let worker = Arc::new(Mutex::new(Some(Worker::new(log, clock, locals.clone()))));
        let served = worker.clone();
        let serve = move || worker::serve(&served, &jobs);
        let thread = Mutex::new(Some(thread::Builder::new().name("engine".into()).spawn(serve)?));
        let callers = AtomicUsize::new(0);
        let shared = Arc::new(Shared { worker, queue, callers, thread, clock, locals });
        Ok(Self { shared, player: None, at: None, tied_to: None, progress: None, overseer: None })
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

    /// A handle whose long commands call `report(done, total)` as they go.
    pub fn with_progress(&self, report: impl Fn(u64, u64) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(report)), ..self.clone() }
    }

    /// Runs a command. Whatever it wrote is on disk when this returns, and a panic in it is an
    /// error.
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
        let follower = self.request(|worker| worker.follow())?;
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

    /// The log's file, unless the log is in memory. The file need not exist yet.
    pub fn log_path(&self) -> Result<Option<PathBuf>> {
        self.with_log(|log| Ok(log.path().map(PathBuf::from)))
    }

    pub(crate) fn overseen_by(&self, overseer: Arc<dyn Overseer>) -> Self {
        Self { overseer: Some(overseer), ..self.clone() }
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

    /// The cache of type `T` that all of this engine's handles share. It starts as `T::default()`.
    ///
    /// A game keeps here what is slow to derive from the log, such as a fitted guesser.
    /// A redaction in place starts it afresh.
    pub(crate) fn local<T: Default + Send + Sync + 'static>(&self) -> Arc<T> {
        self.locals().get_or_default()
    }

    fn locals(&self) -> Arc<Locals> {
        self.tied_to.clone().unwrap_or_else(|| {
            // An idle engine has not yet noticed a redaction. A busy one finds out by itself.
            if let Ok(Some(worker)) = self.shared.worker.try_lock().as_deref_mut() {
                worker.log.refresh();
                worker.catch_up().ok();
            }
            self.shared.locals.get()
        })
    }

    /// A handle whose reads and writes fail with [`Error::Redacted`] once the log has been
    /// redacted.
    pub(crate) fn tied_to_generation(&self) -> Self {
        Self { tied_to: Some(self.locals()), ..self.clone() }
    }

    /// Runs `attempt`, and runs it again if the log is redacted in place before it has written.
    ///
    /// A command needs this if it reads texts in one job and writes them in a later one. A reply
    /// records the question that was shown, for example, and would bring a redacted name back.
    /// `attempt` may write only once, as its last use of the log.
    pub(crate) fn retry_if_redacted<T>(&self, attempt: impl Fn(&Self) -> Result<T>) -> Result<T> {
        loop {
            match attempt(&self.tied_to_generation()) {
                Err(Error::Redacted) if self.tied_to.is_none() => {}
                outcome => return outcome,
            }
        }
    }

    fn generation(&self) -> Option<Generation> {
        self.tied_to.as_ref().map(|locals| locals.generation)
    }

    /// A handle like this one, to a new engine on the log at `path`.
    pub(crate) fn with_engine_on(&self, path: &Path) -> Result<Self> {
        Ok(Self {
            shared: Self::open(Some(path), self.clock())?.shared,
            tied_to: None,
            ..self.clone()
        })
    }

    /// Runs `read` inside the engine, on the log as this handle sees it. Other callers wait
    /// meanwhile.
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
        let generation = self.generation();
        let overseer = self.overseer.clone();
        let meter = Meter::current();
        let command = move |writer: &mut Writer| {
            expect_generation(generation, writer.view().log())?;
            let Some(overseer) = overseer else { return command(writer) };
            overseer.before_write(writer)?;
            let head = writer.head();
            let reply = meter.time(|| command(writer))?;
            overseer.after_write(writer, head).map(|()| reply)
        };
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

    /// Runs `work` on the store itself. Unlike `read`, this works even if the newest row is
    /// damaged.
    pub(crate) fn with_log<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Log) -> Result<T, parlor_store::Error> + Send + 'static,
    ) -> Result<T> {
        self.request(|worker| Ok(work(&mut worker.log)?))
    }

    /// The rows of `query`. Each page is fetched by a job of its own, so other callers get their
    /// turn.
    pub(crate) fn rows(&self, query: Query) -> Rows<'static> {
        let engine = self.clone();
        Rows::new(query.through(self.at.unwrap_or(Seq(u64::MAX))), move |query| {
            let mut cursor = query.clone();
            let (page, rest) = engine.with_log(move |log| Ok((log.page(&mut cursor)?, cursor)))?;
            *query = rest;
            Ok(page)
        })
    }

    fn request<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Worker) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (reply, answer) = mpsc::sync_channel(1);
        let span = tracing::Span::current();
        let generation = self.generation();
        let meter = Meter::current();
        let job = move |worker: &mut Worker| {
            let outcome = span.in_scope(|| contained(|| meter.time(|| job(worker))));
            if generation.is_some() {
                // Checked after the job, since a redaction may have come while it was reading.
                worker.catch_up().ok();
            }
            reply.send(expect_generation(generation, &worker.log).and(outcome)).ok();
        };
        self.shared.submit(Job::Read(Box::new(job)), &answer)
    }
}

fn expect_generation(expected: Option<Generation>, log: &Log) -> Result<()> {
    match expected {
        Some(generation) if generation != log.generation() => Err(Error::Redacted),
        _ => Ok(()),
    }
}

impl Shared {
    /// Gets `job` run, and waits for its result to arrive on `answer`.
    ///
    /// A caller that finds the engine idle runs the job on its own thread, which saves two thread
    /// switches. The others queue for the engine's thread, where their writes can share a commit.
    fn submit<T>(&self, job: Job, answer: &Receiver<Result<T>>) -> Result<T> {
        let is_alone = self.callers.fetch_add(1, Relaxed) == 0;
        let queued = match is_alone.then(|| self.worker.try_lock()) {
            Some(Ok(mut slot)) => slot.as_mut().and_then(|worker| {
                worker.run([job]);
                worker.needs_thread().then_some(Job::Wake)
            }),
            _ => Some(job),
        };
        if let Some(job) = queued {
            // If the engine is closed, the job is dropped, and `answer` then reports that.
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

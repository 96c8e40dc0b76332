//! Group commit: the writes that are waiting are committed together, and share one sync.
//!
//! Each write is still a transaction of its own in the log. One that fails is rolled back alone.

use parlor_store::{Error, Head, Log};

use super::job::PendingWrite;
use crate::engine::{Clock, Writer, access::writer::Access, replay::cache::Cache};

type Writes = Vec<Box<dyn PendingWrite>>;

pub(in crate::engine) struct Group<'a> {
    pub log: &'a mut Log,
    pub cache: &'a mut Cache,
    pub clock: Clock,
}

impl Group<'_> {
    /// Runs the writes in order, and sends each caller its result after the commit. Returns the new
    /// end of the log, if anything was written.
    pub(in crate::engine) fn commit(mut self, mut writes: Writes) -> Option<Head> {
        if let Ok(false) = self.log.exists() {
            self.answer_those_that_need_no_file(&mut writes);
        }
        let outcome = if writes.is_empty() { Ok(None) } else { self.run_locked(&mut writes) };
        if outcome.is_err() {
            // The cached states include events that did not reach the disk.
            *self.cache = Cache::default();
        }
        writes.into_iter().for_each(|write| write.answer(outcome.clone().map(drop)));
        outcome.ok().flatten()
    }

    /// While the log has no file, gives each write a dry run, in order. One that fails or changes
    /// nothing gets its reply at once, so that no file is made for it. This stops at the first that
    /// would append events, and leaves it and the rest in `writes`.
    fn answer_those_that_need_no_file(&mut self, writes: &mut Writes) {
        while let Some(write) = writes.first_mut() {
            self.cache.look_at(Head::default(), self.log.generation());
            let access = Access::Trial { log: self.log, would_write: false };
            let mut writer = writer(access, self.cache, self.clock, &**write);
            write.try_out(&mut writer);
            let is_final = matches!(writer.access, Access::Trial { would_write: false, .. });
            // If another process has made the log meanwhile, the trial saw an outdated state.
            if !is_final || !matches!(self.log.exists(), Ok(false)) {
                return;
            }
            writes.remove(0).answer(Ok(()));
        }
    }

    fn run_locked(&mut self, writes: &mut Writes) -> Result<Option<Head>, Error> {
        let mut transaction = self.log.begin()?;
        let before = transaction.head();
        let is_shared = writes.len() > 1;
        for write in writes {
            if is_shared {
                transaction.begin_part()?;
            }
            let start = transaction.head();
            self.cache.look_at(start, transaction.generation());
            let access = Access::Locked(&mut transaction);
            let mut writer = writer(access, self.cache, self.clock, &**write);
            if write.run(&mut writer) {
                continue;
            }
            // The failed write's rows are rolled back, and other events will get their numbers. Any
            // cached state may have applied those rows, or count those numbers as already read.
            if transaction.head() != start {
                *self.cache = Cache::default();
            }
            if !is_shared {
                return Ok(None);
            }
            transaction.drop_part()?;
        }
        if transaction.head() == before {
            return Ok(None);
        }
        let head = transaction.commit()?;
        tracing::debug!(first = %(before.seq + 1), last = %head.seq, "committed");
        Ok(Some(head))
    }
}

fn writer<'a, 'log>(
    access: Access<'a, 'log>,
    cache: &'a mut Cache,
    clock: Clock,
    write: &dyn PendingWrite,
) -> Writer<'a, 'log> {
    Writer { access, cache, time_ms: clock.now_ms(), player: write.player() }
}

//! Handing rows to a second thread, so that two stages of work on them overlap.

use std::{
    iter, mem,
    sync::mpsc::{self, SyncSender},
};

use crate::{Error, Result, join::join};

const BATCH_ITEMS: usize = 256;
const BATCHES_WAITING: usize = 4;

/// The near end, which takes the items.
pub(in crate::history) struct Conveyor<T> {
    batch: Vec<T>,
    /// `None` follows the last batch. Without it, the far end knows that the work was given up.
    batches: SyncSender<Option<Vec<T>>>,
}

impl<T> Conveyor<T> {
    pub(in crate::history) fn push(&mut self, item: T) -> Result<()> {
        self.batch.push(item);
        if self.batch.len() < BATCH_ITEMS { Ok(()) } else { self.flush() }
    }

    fn flush(&mut self) -> Result<()> {
        let batch = mem::replace(&mut self.batch, Vec::with_capacity(BATCH_ITEMS));
        self.batches.send(Some(batch)).map_err(|_| other_end_failed())
    }

    /// The items before a failure still go, since an earlier one may fail at the far end.
    fn finish<A>(mut self, loaded: Result<A>) -> Result<A> {
        self.flush()?;
        let value = loaded?;
        self.batches.send(None).map(|()| value).map_err(|_| other_end_failed())
    }
}

/// Runs `load` on this thread and `unload` on another. If `load` fails, the next item is an error.
///
/// The error returned is the one that doing both on one thread would have met first.
pub(in crate::history) fn convey<T: Send, A, B: Send>(
    load: impl FnOnce(&mut Conveyor<T>) -> Result<A>,
    unload: impl FnOnce(&mut dyn Iterator<Item = Result<T>>) -> Result<B> + Send,
) -> Result<(A, B)> {
    let (batches, waiting) = mpsc::sync_channel(BATCHES_WAITING);
    let near_end = || {
        let mut conveyor = Conveyor { batch: Vec::new(), batches };
        let loaded = load(&mut conveyor);
        conveyor.finish(loaded)
    };
    let far_end = move || {
        let mut batch = Vec::new().into_iter();
        unload(&mut iter::from_fn(move || {
            while batch.len() == 0 {
                let Ok(next) = waiting.recv() else { return Some(Err(other_end_failed())) };
                batch = Vec::into_iter(next?);
            }
            batch.next().map(Ok)
        }))
    };
    match join(near_end, far_end) {
        (Err(near), Ok(_) | Err(Error::Stopped)) => Err(near),
        (_, Err(far)) => Err(far),
        (Ok(loaded), Ok(unloaded)) => Ok((loaded, unloaded)),
    }
}

/// Stands in for the other end's own error, which is the one reported.
fn other_end_failed() -> Error {
    Error::Stopped
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sum(load_fails_at: usize, unload_fails_at: usize) -> Result<((), usize)> {
        let check = |number, fails_at, end: &str| match number == fails_at {
            true => Err(Error::Refused(end.into())),
            false => Ok(number),
        };
        convey(
            |conveyor| {
                (0..9000).try_for_each(|it| conveyor.push(check(it, load_fails_at, "near")?))
            },
            |numbers| numbers.map(|it| check(it?, unload_fails_at, "far")).sum(),
        )
    }

    #[test]
    fn every_item_arrives() {
        assert_eq!(sum(usize::MAX, usize::MAX).unwrap().1, 8999 * 9000 / 2);
    }

    #[test]
    fn the_end_that_failed_first_gives_the_error() {
        for at in [0, 300, 8999] {
            assert_eq!(sum(at, usize::MAX).unwrap_err().to_string(), "near");
            assert_eq!(sum(usize::MAX, at).unwrap_err().to_string(), "far");
            assert_eq!(sum(at + 1, at).unwrap_err().to_string(), "far");
            assert_eq!(sum(at, at + 1).unwrap_err().to_string(), "near");
        }
    }
}

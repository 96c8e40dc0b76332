//! Working through any amount of input on every core, in order and in constant memory.
//!
//! Each thread reads a batch, answers it, and writes the answers when the thread before it hands
//! the output on. A batch is whatever has arrived, so a lone line is answered at once.

use std::{
    io::{self, Write},
    mem,
    num::NonZero,
    panic::resume_unwind,
    sync::{
        Mutex,
        mpsc::{self, Receiver},
    },
    thread,
};

/// Why a text that streams from input to output stopped.
pub(super) enum Stop {
    /// Something is wrong with the input, whose name the message has yet to get.
    Input(io::Error),
    Output(io::Error),
}

/// Input that comes in batches.
pub(super) trait Source: Send {
    type Batch: Default;

    /// Replaces `batch` with the next. False if none is left, and ever after an error.
    fn read(&mut self, batch: &mut Self::Batch) -> io::Result<bool>;
}

/// Writes what `answer` prints for each batch. If it fails, what it printed until then is written.
pub(super) fn map_in_order<S: Source, W: Write + Send>(
    source: S,
    output: &mut W,
    answer: impl Fn(&S::Batch, &mut Vec<u8>) -> io::Result<()> + Sync,
) -> Result<(), Stop> {
    let (hand_on, first_turn) = mpsc::sync_channel::<&mut W>(1);
    hand_on.send(output).ok();
    let queue = Mutex::new((source, first_turn));
    let work = || work(&queue, &answer);
    thread::scope(|scope| {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let others = Vec::from_iter((1..cores).map(|_| scope.spawn(work)));
        let join =
            |it: thread::ScopedJoinHandle<_>| it.join().unwrap_or_else(|it| resume_unwind(it));
        let own = work();
        others.into_iter().map(join).fold(own, Result::and)
    })
}

/// A thread that fails never hands the output on, which stops the others in their turn.
fn work<S: Source, W: Write>(
    queue: &Mutex<(S, Receiver<W>)>,
    answer: impl Fn(&S::Batch, &mut Vec<u8>) -> io::Result<()>,
) -> Result<(), Stop> {
    let (mut batch, mut printed) = Default::default();
    loop {
        let (hand_on, next_turn) = mpsc::sync_channel(1);
        let Ok(mut queue) = queue.lock() else { return Ok(()) };
        let has_batch = queue.0.read(&mut batch);
        let turn = mem::replace(&mut queue.1, next_turn);
        drop(queue);
        let answered = match has_batch {
            Ok(false) => return Ok(()),
            Ok(true) => answer(&batch, &mut printed),
            Err(error) => Err(error),
        };
        let Ok(mut output) = turn.recv() else { return Ok(()) };
        output.write_all(&printed).and_then(|()| output.flush()).map_err(Stop::Output)?;
        answered.map_err(Stop::Input)?;
        printed.clear();
        hand_on.send(output).ok();
    }
}

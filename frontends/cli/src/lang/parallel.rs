//! Working through any amount of input on every core, in order and in constant memory.
//!
//! The threads take turns to read a batch, and answer their batches at the same time. The output is
//! passed from thread to thread in the order in which they read, like a baton, and each writes its
//! answers while it holds it. A batch is whatever has arrived, so a lone line is answered at once.

use std::{
    io::{self, Write},
    mem,
    sync::{
        Mutex,
        mpsc::{self, Receiver},
    },
};

/// Why a text that streams from input to output stopped.
pub(super) enum Stop {
    /// Something is wrong with the input. The caller adds the file's name to the message.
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
    rayon::broadcast(|_| work(&queue, &answer)).into_iter().collect()
}

/// One thread's loop. `queue` has the input, and the channel on which the output will come to
/// whoever reads next. A thread that fails never hands the output on, which stops the others.
fn work<S: Source, W: Write>(
    queue: &Mutex<(S, Receiver<W>)>,
    answer: impl Fn(&S::Batch, &mut Vec<u8>) -> io::Result<()>,
) -> Result<(), Stop> {
    let mut batch = S::Batch::default();
    let mut printed = Vec::new();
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

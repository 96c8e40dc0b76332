//! Reading requests in order, and writing replies and the events that a client subscribed to.

use std::{
    io::{self, BufRead, BufReader, BufWriter, Read, Write},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::Duration,
};

use parlor_core::{
    Handle, Result,
    history::ReadLog,
    protocol::{self, Fault, Message, Need, Request, Subscribe, Subscribed, Unsubscribed},
};
use serde_json::value::{RawValue, to_raw_value};

const MAX_LINE_BYTES: u64 = 64 << 20;
const BUFFER_BYTES: usize = 64 << 10;
/// How soon a subscriber hears of another process's events.
const RELAY_INTERVAL: Duration = Duration::from_millis(100);

/// The output, and what is still to be sent to it.
struct Session<W: Write> {
    out: BufWriter<W>,
    subscription: Option<ReadLog>,
    /// Dropping it ends the thread that relays other processes' events.
    relay: Option<Sender<()>>,
}

pub(crate) fn serve(
    engine: &Handle,
    input: impl Read,
    out: impl Write + Send + 'static,
) -> Result<()> {
    let mut input = BufReader::with_capacity(BUFFER_BYTES, input);
    let out = BufWriter::with_capacity(BUFFER_BYTES, out);
    let shared = Arc::new(Mutex::new(Session { out, subscription: None, relay: None }));
    let mut line = Vec::new();
    while input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? > 0 {
        let is_whole = line.ends_with(b"\n") || (line.len() as u64) < MAX_LINE_BYTES;
        let mut session = lock(&shared);
        if !is_whole {
            input.skip_until(b'\n')?;
            let error =
                Fault::bad_request(format_args!("a line has at most {} MB", MAX_LINE_BYTES >> 20));
            session.send(&Message::Failure { id: None, error })?;
        } else if !line.trim_ascii().is_empty() {
            session.answer(engine, line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&line))?;
        }
        if session.subscription.is_some() && session.relay.is_none() {
            let (alive, ended) = mpsc::channel();
            let engine = engine.clone();
            let shared = shared.clone();
            session.relay = Some(alive);
            thread::spawn(move || relay(&engine, &ended, &shared));
        }
        // Replies to requests that came together can go together.
        if !input.buffer().contains(&b'\n') {
            session.out.flush()?;
        }
        line.clear();
    }
    lock(&shared).unsubscribe();
    Ok(())
}

/// Sends other processes' events, until the subscription ends.
fn relay(engine: &Handle, ended: &Receiver<()>, shared: &Mutex<Session<impl Write>>) -> Result<()> {
    while ended.recv_timeout(RELAY_INTERVAL) == Err(RecvTimeoutError::Timeout) {
        let mut session = lock(shared);
        session.send_events(engine)?;
        session.out.flush()?;
    }
    Ok(())
}

fn lock<T>(session: &Mutex<T>) -> MutexGuard<'_, T> {
    session.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<W: Write> Session<W> {
    /// Sends the reply, and then the events that the command wrote.
    fn answer(&mut self, engine: &Handle, line: &[u8]) -> Result<()> {
        let message = match Request::parse(line) {
            Ok(request) => Message::answer(request.id, self.execute(engine, &request)),
            Err(error) => Message::Failure { id: Request::id_of(line), error },
        };
        self.send(&message)?;
        self.send_events(engine)
    }

    fn execute(&mut self, engine: &Handle, request: &Request) -> Result<Box<RawValue>, Fault> {
        match request.command.as_str() {
            "subscribe" => {
                let Subscribe { filter, after } = request.args()?;
                let engine = request.handle(engine)?;
                let after = after.map_or_else(|| engine.head(), Ok)?;
                self.subscription = Some(ReadLog { filter, after, ..ReadLog::default() });
                Ok(to_raw_value(&Subscribed { after })?)
            }
            "unsubscribe" => {
                Ok(to_raw_value(&Unsubscribed { was_subscribed: self.unsubscribe() })?)
            }
            // The pipe has every right. Anything but a look may be slow, so earlier replies go first.
            _ => protocol::serve(engine, request, |need| {
                need == Need::Read || self.out.flush().is_ok()
            }),
        }
    }

    /// True if there was a subscription.
    fn unsubscribe(&mut self) -> bool {
        self.relay = None;
        self.subscription.take().is_some()
    }

    /// Catches the subscription up. One that meets an error reports it and ends.
    fn send_events(&mut self, engine: &Handle) -> Result<()> {
        while let Some(read) = self.subscription.clone() {
            let page = match engine.call(read.clone()) {
                Ok(page) => page,
                Err(error) => {
                    self.unsubscribe();
                    return self.send(&Message::Failure { id: None, error: error.into() });
                }
            };
            self.subscription = Some(ReadLog { after: page.through, ..read });
            for entry in page.entries {
                self.send(&Message::Event { event: entry.into() })?;
            }
            if page.through >= page.head {
                break;
            }
        }
        Ok(())
    }

    fn send(&mut self, message: &Message) -> Result<()> {
        serde_json::to_writer(&mut self.out, message).map_err(io::Error::from)?;
        Ok(self.out.write_all(b"\n")?)
    }
}

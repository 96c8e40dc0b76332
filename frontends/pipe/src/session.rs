//! Reading requests in order, and writing replies and the events that a client subscribed to.

use std::{
    io::{self, BufRead, Read, Write},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread,
};

use parlor_core::{
    Follower, Handle, Result, Seq,
    history::{Filter, ReadLog},
};
use serde::Deserialize;
use serde_json::{
    json,
    value::{RawValue, to_raw_value},
};

use crate::{
    commands::{COMMANDS, parse},
    message::{Fault, Identified, Message, PROTOCOL, Request},
};

const MAX_LINE_BYTES: u64 = 64 << 20;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Subscribe {
    #[serde(default)]
    filter: Filter,
    /// The default is the newest event, so that only what happens from now on is sent.
    after: Option<Seq>,
}

/// The output, and what is still to be sent to it.
struct Session<W> {
    out: W,
    subscription: Option<ReadLog>,
    is_followed: bool,
}

pub(crate) fn serve(
    engine: &Handle,
    mut input: impl BufRead,
    out: impl Write + Send + 'static,
) -> Result<()> {
    let session = Arc::new(Mutex::new(Session { out, subscription: None, is_followed: false }));
    let mut line = Vec::new();
    while input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? > 0 {
        let is_whole = line.ends_with(b"\n") || (line.len() as u64) < MAX_LINE_BYTES;
        if !is_whole {
            input.skip_until(b'\n')?;
            let error =
                Fault::bad_request(format_args!("a line has at most {} MB", MAX_LINE_BYTES >> 20));
            lock(&session).send(&Message::Failure { id: None, error })?;
        } else if !line.trim_ascii().is_empty() {
            lock(&session)
                .answer(engine, line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&line))?;
        }
        let mut locked = lock(&session);
        if locked.subscription.is_some() && !std::mem::replace(&mut locked.is_followed, true) {
            let (engine, session, follower) = (engine.clone(), session.clone(), engine.follow()?);
            thread::spawn(move || relay(&engine, follower, &session));
        }
        line.clear();
    }
    lock(&session).subscription = None;
    Ok(())
}

/// Sends other processes' events as they come, until the engine stops.
fn relay(
    engine: &Handle,
    mut follower: Follower,
    session: &Mutex<Session<impl Write>>,
) -> Result<()> {
    let mut seen = Seq(0);
    loop {
        seen = follower.wait_past(seen)?;
        lock(session).send_events(engine)?;
    }
}

fn lock<T>(session: &Mutex<T>) -> MutexGuard<'_, T> {
    session.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<W: Write> Session<W> {
    /// Sends the reply, and then the events that the command wrote.
    fn answer(&mut self, engine: &Handle, line: &[u8]) -> Result<()> {
        let id = serde_json::from_slice::<Identified>(line).ok().and_then(|request| request.id);
        let message = match self.execute(engine, line) {
            Ok(ok) => Message::Reply { id, ok },
            Err(error) => Message::Failure { id, error },
        };
        self.send(&message)?;
        self.send_events(engine)
    }

    fn execute(&mut self, engine: &Handle, line: &[u8]) -> Result<Box<RawValue>, Fault> {
        let Request { command, args, protocol, player, at, .. } = serde_json::from_slice(line)?;
        if protocol.is_some_and(|wanted| wanted != PROTOCOL) {
            let message = format!("this parlor speaks protocol {PROTOCOL}");
            return Err(Fault { code: "unsupported_protocol", message });
        }
        let engine = if player.is_some() { engine.as_player(player) } else { engine.clone() };
        let engine = at.map_or_else(|| Ok(engine.clone()), |seq| engine.at(seq))?;
        let reply = match command.as_str() {
            "hello" => {
                parse::<()>(args)?;
                let commands = Vec::from_iter(COMMANDS.iter().map(|(name, _)| name));
                json!({ "protocol": PROTOCOL, "head": engine.head()?, "commands": commands })
            }
            "subscribe" => {
                let Subscribe { filter, after } = parse(args)?;
                let after = after.map_or_else(|| engine.head(), Ok)?;
                self.subscription = Some(ReadLog { filter, after, ..ReadLog::default() });
                json!({ "after": after })
            }
            "unsubscribe" => json!({ "was_subscribed": self.subscription.take().is_some() }),
            _ => match COMMANDS.iter().find(|(name, _)| *name == command) {
                Some((_, serve)) => return serve(&engine, args),
                None => {
                    let message = format!("there is no command {command:?}; hello lists them");
                    return Err(Fault { code: "unknown_command", message });
                }
            },
        };
        Ok(to_raw_value(&reply)?)
    }

    /// Catches the subscription up. One that meets an error reports it and ends.
    fn send_events(&mut self, engine: &Handle) -> Result<()> {
        while let Some(read) = self.subscription.take() {
            let page = match engine.call(read.clone()) {
                Ok(page) => page,
                Err(error) => {
                    return self.send(&Message::Failure { id: None, error: error.into() });
                }
            };
            self.subscription = Some(ReadLog { after: page.through, ..read });
            page.entries.into_iter().try_for_each(|event| self.send(&Message::Event { event }))?;
            if page.through >= page.head {
                break;
            }
        }
        Ok(())
    }

    fn send(&mut self, message: &Message) -> Result<()> {
        let mut line = serde_json::to_vec(message).map_err(io::Error::from)?;
        line.push(b'\n');
        self.out.write_all(&line)?;
        Ok(self.out.flush()?)
    }
}

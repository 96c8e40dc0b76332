//! What all requests share.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use cpu_time::ThreadTime;
use parlor_core::{Handle, Result, twenty};

use crate::{
    links::Links,
    news::News,
    refusal::Refusal,
    room::{Caller, Room},
};

pub(crate) struct Server {
    pub engine: Handle,
    pub links: Links,
    pub news: News,
    /// Held while a guest's autopilot plays, which leaves a core for live games.
    pub autopilot_lock: Arc<tokio::sync::Mutex<()>>,
    room: Mutex<Room>,
}

/// How the time that a guest's work takes is counted.
#[derive(Clone, Copy)]
pub(crate) enum Meter {
    /// The CPU time of its own thread, which leaves out waiting for others.
    Cpu,
    /// All of it, for work that the engine's thread does and cannot keep, such as reading the past.
    Elapsed,
}

impl Server {
    pub(crate) fn new(engine: Handle, links: Links) -> Result<Self> {
        let room = Room::new(&links, engine.player().cloned(), engine.call(twenty::LastTree)?);
        let (news, autopilot_lock) = Default::default();
        Ok(Self { engine, links, news, autopilot_lock, room: Mutex::new(room) })
    }

    pub(crate) fn room(&self) -> MutexGuard<'_, Room> {
        self.room.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs blocking work on the caller's handle, at the caller's cost.
    /// Once begun it is finished and paid for, even if the caller hangs up.
    pub(crate) async fn work<T: Send + 'static>(
        &self,
        caller: &Caller,
        meter: Meter,
        work: impl FnOnce(&Handle) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let task = match caller.guest().cloned() {
            None => {
                let engine = self.engine.clone();
                tokio::task::spawn_blocking(move || work(&engine))
            }
            Some(guest) => {
                let turn = guest.take_turn().await?;
                tokio::task::spawn_blocking(move || {
                    let (done, time) = meter.time(|| work(&guest.engine));
                    guest.charge(time);
                    drop(turn);
                    done
                })
            }
        };
        task.await.map_err(Refusal::failure)
    }
}

impl Meter {
    fn time<T>(self, work: impl FnOnce() -> T) -> (T, Duration) {
        let cpu = ThreadTime::now();
        let start = Instant::now();
        let done = work();
        match self {
            Self::Cpu => (done, cpu.elapsed()),
            Self::Elapsed => (done, start.elapsed()),
        }
    }
}

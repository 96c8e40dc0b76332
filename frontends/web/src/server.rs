//! What all requests share, and how their blocking work is run and charged to guests.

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
    /// Held while a guest's autopilot plays. Only one plays at a time, so that live games keep a core.
    pub autopilot_lock: Arc<tokio::sync::Mutex<()>>,
    room: Mutex<Room>,
}

/// How the time that a guest's work takes is counted.
#[derive(Clone, Copy)]
pub(crate) enum Meter {
    /// The CPU time of the work's own thread. Time spent waiting for other players is free.
    Cpu,
    /// The time on the clock. This is for work that is done on the engine's thread, such as reading
    /// the past, which the other meter would miss.
    Elapsed,
}

impl Server {
    pub(crate) fn new(engine: Handle, links: Links) -> Result<Self> {
        let tree = engine.call(twenty::UsualSettings::default())?.tree;
        let room = Room::new(&links, engine.player().cloned(), tree);
        let news = News::default();
        let autopilot_lock = Arc::default();
        Ok(Self { engine, links, news, autopilot_lock, room: Mutex::new(room) })
    }

    pub(crate) fn room(&self) -> MutexGuard<'_, Room> {
        self.room.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs blocking work on the caller's handle. A guest waits for their turn, and is charged for
    /// the time. Once begun, the work is finished and charged even if the caller hangs up.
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
                    let (done, time) = meter.time(|| work(guest.rights.engine()));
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

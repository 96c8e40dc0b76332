//! What one guest may do, and how much of it.

use std::{
    collections::BTreeSet,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use parlor_core::{GameId, GameKind, Handle, Name, protocol::Need};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::{allowance::Allowance, limits, refusal::Refusal};

pub(crate) struct Guest {
    pub name: Name,
    /// It records the guest's name.
    pub engine: Handle,
    /// Rights follow from this and never from the name, which another player may use too.
    begun: Mutex<BTreeSet<GameId>>,
    requests: Allowance,
    cpu_seconds: Allowance,
    /// Closed once the guest is sent away.
    turns: Arc<Semaphore>,
}

impl Guest {
    pub(crate) fn new(name: Name, engine: &Handle) -> Self {
        use limits::*;
        let now = Instant::now();
        Self {
            engine: engine.as_player(Some(name.clone())),
            name,
            begun: Mutex::default(),
            requests: Allowance::new(GUEST_REQUESTS_IN_A_BURST, GUEST_REQUESTS_PER_SECOND, now),
            cpu_seconds: Allowance::new(
                GUEST_CPU_SECONDS_IN_A_BURST,
                GUEST_CPU_SECONDS_PER_SECOND,
                now,
            ),
            turns: Arc::new(Semaphore::new(GUEST_COMMANDS_AT_ONCE)),
        }
    }

    pub(crate) fn allows(&self, need: Need) -> bool {
        match need {
            Need::Read | Need::Start => true,
            Need::ReadGame(game) => game.kind == GameKind::Snake || self.begun().contains(&game),
            Need::Play(game) => self.begun().contains(&game),
            // Undo and redo are served by `lessons`, which looks at what they would reach.
            Need::Reverse | Need::ReadLog | Need::Change | Need::Files => false,
        }
    }

    pub(crate) fn begun(&self) -> MutexGuard<'_, BTreeSet<GameId>> {
        self.begun.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn count_request(&self) -> Result<(), Refusal> {
        if self.requests.try_spend(1.0, Instant::now()) {
            return Ok(());
        }
        Err(Refusal::too_much("that was too many requests at once; wait a moment"))
    }

    /// Waits until few enough of the guest's commands are running.
    pub(crate) async fn take_turn(&self) -> Result<OwnedSemaphorePermit, Refusal> {
        let turn = self.turns.clone().acquire_owned().await.or(Err(Refusal::unauthorized()))?;
        if self.cpu_seconds.try_spend(0.0, Instant::now()) {
            return Ok(turn);
        }
        Err(Refusal::too_much("you have had your share of the host's computer; wait a moment"))
    }

    pub(crate) fn charge(&self, time: Duration) {
        self.cpu_seconds.charge(time.as_secs_f64(), Instant::now());
    }

    pub(crate) fn send_away(&self) {
        self.turns.close();
    }

    pub(crate) fn is_sent_away(&self) -> bool {
        self.turns.is_closed()
    }
}

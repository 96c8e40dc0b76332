//! One guest of the room, and their share of the server.
//!
//! Core decides what a guest may do. This limits how much of it they may ask for, so that one guest
//! cannot slow the others down.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use parlor_core::{Handle, Name, protocol};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::{allowance::Allowance, limits, refusal::Refusal};

pub(crate) struct Guest {
    pub name: Name,
    pub rights: protocol::Guest,
    requests: Allowance,
    cpu_seconds: Allowance,
    /// A permit for each command that may run at once. It is closed when the guest is sent away.
    turns: Arc<Semaphore>,
}

impl Guest {
    pub(crate) fn new(name: Name, engine: &Handle) -> Self {
        use limits::*;
        let now = Instant::now();
        Self {
            rights: protocol::Guest::new(engine, name.clone()),
            name,
            requests: Allowance::new(GUEST_REQUESTS_IN_A_BURST, GUEST_REQUESTS_PER_SECOND, now),
            cpu_seconds: Allowance::new(
                GUEST_CPU_SECONDS_IN_A_BURST,
                GUEST_CPU_SECONDS_PER_SECOND,
                now,
            ),
            turns: Arc::new(Semaphore::new(GUEST_COMMANDS_AT_ONCE)),
        }
    }

    pub(crate) fn count_request(&self) -> Result<(), Refusal> {
        if self.requests.try_spend(1.0, Instant::now()) {
            return Ok(());
        }
        Err(Refusal::too_much("that was too many requests at once; wait a moment"))
    }

    /// Waits until the guest may run one more command, and refuses if their CPU time is overdrawn.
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

//! One guest of the room, and their share of the server.
//!
//! Core decides what a guest may do. This limits how much of it they may ask for, so that one guest
//! cannot slow the others down or fill the disk.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use parlor_core::{
    Handle,
    protocol::{self, Usage},
    room::Occupant,
};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::{allowance::Allowance, limits, refusal::Refusal};

pub(crate) struct Guest {
    pub occupant: Occupant,
    pub rights: protocol::Guest,
    requests: Allowance,
    cpu_seconds: Allowance,
    written_bytes: Allowance,
    games: Allowance,
    /// A permit for each command that may run at once.
    turns: Arc<Semaphore>,
}

impl Guest {
    pub(crate) fn new(occupant: Occupant, engine: &Handle) -> Self {
        let now = Instant::now();
        Self {
            rights: protocol::Guest::new(engine, occupant.seat, occupant.name.clone()),
            occupant,
            requests: Allowance::new(limits::GUEST_REQUESTS, now),
            cpu_seconds: Allowance::new(limits::GUEST_CPU_SECONDS, now),
            written_bytes: Allowance::new(limits::GUEST_WRITTEN_BYTES, now),
            games: Allowance::new(limits::GUEST_GAMES, now),
            turns: Arc::new(Semaphore::new(limits::GUEST_COMMANDS_AT_ONCE)),
        }
    }

    pub(crate) fn count_request(&self) -> Result<(), Refusal> {
        if self.requests.try_spend(1.0, Instant::now()) {
            return Ok(());
        }
        Err(Refusal::too_much("that was too many requests at once; wait a moment"))
    }

    pub(crate) fn count_game(&self) -> Result<(), Refusal> {
        if self.games.try_spend(1.0, Instant::now()) {
            return Ok(());
        }
        Err(Refusal::too_much("that was too many games at once; wait a moment"))
    }

    pub(crate) fn ensure_may_write(&self) -> Result<(), Refusal> {
        if self.written_bytes.try_spend(0.0, Instant::now()) {
            return Ok(());
        }
        Err(Refusal::too_much("you have had your share of the host’s disk; wait a moment"))
    }

    /// Waits until the guest may run one more command. One who has overdrawn their CPU time is only
    /// slowed down, unless they would have to wait for long.
    pub(crate) async fn take_turn(&self) -> Result<OwnedSemaphorePermit, Refusal> {
        let turn = self.turns.clone().acquire_owned().await.map_err(Refusal::failure)?;
        let wait = self.cpu_seconds.time_to_repay(Instant::now());
        if wait > limits::LONGEST_WAIT_FOR_CPU {
            let message = "you have had your share of the host’s computer; wait a moment";
            return Err(Refusal::too_much(message));
        }
        if !wait.is_zero() {
            tokio::time::sleep(wait).await;
        }
        Ok(turn)
    }

    /// Waits before the guest is told of a limit. It takes a turn, so more connections do not help.
    pub(crate) async fn pause(&self) {
        let _turn = self.turns.acquire().await;
        tokio::time::sleep(limits::PAUSE_BEFORE_REFUSAL).await;
    }

    /// Charges for a command that took `own_time` of CPU on its own thread.
    pub(crate) fn charge(&self, own_time: Duration, usage: Usage) {
        let now = Instant::now();
        let time = (own_time + usage.delay * limits::DELAY_WEIGHT).min(limits::DEAREST_COMMAND);
        self.cpu_seconds.charge(time.as_secs_f64(), now);
        self.written_bytes.charge(usage.bytes as f64, now);
    }
}

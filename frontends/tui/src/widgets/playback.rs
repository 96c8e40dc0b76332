//! Time passing in a replay.

use std::time::{Duration, Instant};

/// However fast a replay runs, it is drawn no more often than this.
const FRAME: Duration = Duration::from_millis(25);
/// The speeds that `+` and `-` step through.
const SPEEDS: [f64; 16] = [
    0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0, 125.0, 250.0, 500.0, 1000.0, 2500.0,
    10000.0,
];

#[derive(Debug)]
pub(crate) struct Playback {
    /// How long a step lasts at speed 1.
    step: Duration,
    speed: f64,
    /// While playing, when the present step began.
    since: Option<Instant>,
}

impl Playback {
    pub(crate) fn paused(step: Duration, speed: f64) -> Self {
        Self { step, speed, since: None }
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.since.is_some()
    }

    pub(crate) fn play(&mut self, now: Instant) {
        self.since = Some(now);
    }

    pub(crate) fn pause(&mut self) {
        self.since = None;
    }

    pub(crate) fn speed(&self) -> String {
        if self.speed < 10.0 {
            format!("×{}", (self.speed * 100.0).round() / 100.0)
        } else {
            format!("×{:.0}", self.speed)
        }
    }

    pub(crate) fn faster(&mut self, now: Instant) {
        self.set_speed(SPEEDS.into_iter().find(|&speed| speed > self.speed), now);
    }

    pub(crate) fn slower(&mut self, now: Instant) {
        self.set_speed(SPEEDS.into_iter().rfind(|&speed| speed < self.speed), now);
    }

    pub(crate) fn deadline(&self) -> Option<Instant> {
        Some(self.since? + self.step.div_f64(self.speed).max(FRAME))
    }

    /// The whole steps that have passed since the last call.
    pub(crate) fn steps_due(&mut self, now: Instant) -> u64 {
        let Some(since) = &mut self.since else { return 0 };
        let step = self.step.div_f64(self.speed);
        let steps = (now - *since).div_duration_f64(step).floor();
        *since += step.mul_f64(steps);
        steps as u64
    }

    /// Changes the speed to `better`, unless someone has changed it from `guess`.
    pub(crate) fn correct_speed(&mut self, guess: Option<f64>, better: f64, now: Instant) {
        self.set_speed((Some(self.speed) == guess).then_some(better), now);
    }

    fn set_speed(&mut self, speed: Option<f64>, now: Instant) {
        self.speed = speed.unwrap_or(self.speed);
        self.since = self.since.and(Some(now));
    }
}

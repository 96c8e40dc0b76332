//! Where events get their time. The engine stamps each row, so no rule needs a clock.

use std::time::{SystemTime, UNIX_EPOCH};

/// Where events get their time.
#[derive(Debug, Clone, Copy, Default)]
pub enum Clock {
    /// The system's clock.
    #[default]
    System,
    /// Always these Unix milliseconds, so that the same commands give the same log.
    Frozen(i64),
}

impl Clock {
    /// The time in Unix milliseconds.
    pub fn now_ms(self) -> i64 {
        match self {
            Self::System => {
                SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |now| now.as_millis() as i64)
            }
            Self::Frozen(now_ms) => now_ms,
        }
    }
}

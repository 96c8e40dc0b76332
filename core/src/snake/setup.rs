//! The settings of a game: its seed, board and speed, and who steers.

use std::{fmt, ops::RangeInclusive, str::FromStr, time::Duration};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{PilotKind, Size, seed};

/// The settings of a game. The same settings and the same moves give the same game.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Setup {
    /// Decides where the apples fall.
    #[serde(with = "seed")]
    #[schemars(with = "seed::Written")]
    pub seed: u64,
    /// The board.
    pub size: Size,
    /// Whether the snake passes through an edge to the opposite one.
    pub wrap: bool,
    /// How long a tick lasts in live play.
    pub tick_ms: Pace,
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.size, if self.wrap { " wrapping" } else { "" })?;
        if self.tick_ms != Pace::CLASSIC {
            write!(f, ", speed {}", self.tick_ms)?;
        }
        write!(f, ", seed {}", self.seed)
    }
}

/// The length of a tick. It is stored in milliseconds, and shown as a multiple of classic speed.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(try_from = "u16")]
pub struct Pace(u16);

/// Why something is not a [`Pace`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("the speed is a multiple of the classic one, from 0.25 to 10: a tick of 560 to 14 ms")]
pub struct BadPace;

impl Pace {
    /// A tick every 140 ms.
    pub const CLASSIC: Self = Self(140);
    /// Ten times the classic speed.
    pub const FASTEST: Self = Self(14);
    /// The levels that a menu offers, slowest first.
    pub const LEVELS: [Self; 6] = [Self(280), Self(187), Self(140), Self(93), Self(70), Self(47)];
    const MILLISECONDS: RangeInclusive<u16> = Self::FASTEST.0..=560;

    /// The time between two ticks.
    pub fn tick(self) -> Duration {
        Duration::from_millis(self.0.into())
    }
}

impl Default for Pace {
    fn default() -> Self {
        Self::CLASSIC
    }
}

impl TryFrom<u16> for Pace {
    type Error = BadPace;

    fn try_from(tick_ms: u16) -> Result<Self, BadPace> {
        Self::MILLISECONDS.contains(&tick_ms).then_some(Self(tick_ms)).ok_or(BadPace)
    }
}

impl FromStr for Pace {
    type Err = BadPace;

    fn from_str(speed: &str) -> Result<Self, BadPace> {
        let speed: f64 = speed.parse().or(Err(BadPace))?;
        Self::try_from((f64::from(Self::CLASSIC.0) / speed).round() as u16)
    }
}

impl fmt::Display for Pace {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let speed = f64::from(Self::CLASSIC.0) / f64::from(self.0);
        ((speed * 20.0).round() / 20.0).fmt(f)
    }
}

/// Who steers.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    /// A person, against the clock.
    Live,
    /// A list of moves or a program.
    #[default]
    Scripted,
    /// One of parlor's own pilots.
    Autopilot(PilotKind),
}

impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Live => f.write_str("live"),
            Self::Scripted => f.write_str("scripted"),
            Self::Autopilot(pilot) => write!(f, "autopilot ({pilot})"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_speed_reads_as_it_is_shown() {
        for speed in ["0.25", "0.5", "0.75", "1", "1.5", "2", "3", "10"] {
            assert_eq!(speed.parse::<Pace>().unwrap().to_string(), speed);
        }
        for speed in ["0", "-1", "11", "NaN", "fast"] {
            assert_eq!(speed.parse::<Pace>(), Err(BadPace), "{speed}");
        }
    }
}

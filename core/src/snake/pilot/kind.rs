//! The two strategies that the autopilot can play by, and the names that users choose them with.

use std::{fmt, str::FromStr};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How a pilot chooses its routes.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum PilotKind {
    /// Searches for short routes that leave the body tidy.
    #[default]
    Best,
    /// Follows one fixed Hamiltonian cycle.
    Cycle,
}

/// Why something is not a [`PilotKind`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("a pilot is `best` or `cycle`")]
pub struct BadPilot;

impl fmt::Display for PilotKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Best => "best",
            Self::Cycle => "cycle",
        })
    }
}

impl FromStr for PilotKind {
    type Err = BadPilot;

    fn from_str(text: &str) -> Result<Self, BadPilot> {
        [Self::Best, Self::Cycle].into_iter().find(|kind| kind.to_string() == text).ok_or(BadPilot)
    }
}

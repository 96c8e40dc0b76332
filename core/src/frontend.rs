//! What a front end is: something that drives the engine for a person or a program.

use std::{error::Error, ffi::OsString};

use crate::{
    GameId, Handle, Name,
    snake::{Autoplay, Setup},
};

/// A way of using parlor. It holds no rules, and reaches the log only through the [`Handle`].
pub trait FrontEnd {
    /// The word that starts it: `parlor NAME`.
    fn name(&self) -> &'static str;

    /// One line for `parlor --help`.
    fn about(&self) -> &'static str;

    /// Its flags, for help and completions. If it lists any, `run` is given only the listed flags
    /// that the user typed, each as `--NAME` or `--NAME=VALUE`, and `--json` if they typed that.
    fn flags(&self) -> &'static [Flag] {
        &[]
    }

    /// Runs to the end, with the arguments that followed its name. An error means exit status 1.
    fn run(&self, engine: &Handle, args: &[OsString]) -> Result<Exit, Box<dyn Error>>;
}

/// A flag that a front end takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Flag {
    /// Its name, without dashes.
    pub name: &'static str,
    /// What help calls its value, if it takes one.
    pub value: Option<&'static str>,
    /// One line for `--help`.
    pub help: &'static str,
}

/// How a front end ends.
#[derive(Debug, Clone, PartialEq)]
pub enum Exit {
    /// The program exits with this status.
    Status(u8),
    /// The full-screen interface takes over.
    Open(Screen),
    /// Another front end takes over, on the same log.
    HandOver {
        /// Its name.
        front_end: &'static str,
        /// Who is playing.
        player: Option<Name>,
    },
}

impl Exit {
    /// All went well.
    pub const DONE: Self = Self::Status(0);
}

/// A place in the full-screen interface.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum Screen {
    /// The menu.
    #[default]
    Home,
    /// Live Snake.
    Snake {
        /// The settings of the first game.
        setup: Setup,
        /// Whether the player chose the seed, so that a restart keeps it.
        fixed_seed: bool,
        /// A game to race, which was played with these settings.
        ghost: Option<GameId>,
    },
    /// The autopilot, playing.
    Watch {
        /// The game.
        autoplay: Autoplay,
        /// A multiple of the classic speed. Without it, the game is paced to take about a minute.
        speed: Option<f64>,
    },
    /// A past game, playing.
    Replay {
        /// The game.
        game: GameId,
        /// A multiple of the speed that it was played at. Without it, `Recording::natural_speed` is
        /// used.
        speed: Option<f64>,
    },
}

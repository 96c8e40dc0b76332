//! The command-line front end of parlor. It also reads the options that every front end shares.

mod args;
mod console;
mod games;
mod grammar;
mod history;
mod lang;
mod launch;
mod manual;
mod plugin;
mod progress;
mod room;
mod snake;
mod time;
mod trace;
mod twenty;
mod typed;
#[cfg(windows)]
mod wildcards;

pub use launch::{OpenScreen, launch};

//! The full-screen front end of parlor.
//!
//! `terminal` feeds keys, signals and finished jobs to one loop. `app` keeps a stack of `screens`,
//! and runs every command of theirs on one worker thread, so that drawing never waits for the engine.

mod app;
mod input;
mod paint;
mod screens;
mod terminal;
#[cfg(test)]
mod tests;
mod widgets;

use std::{
    error::Error,
    ffi::OsString,
    io::{self, IsTerminal},
};

use parlor_core::{
    Handle,
    frontend::{Exit, FrontEnd, Screen},
};

/// `parlor tui`, which is also what `parlor` alone does in a terminal.
pub struct Tui;

impl FrontEnd for Tui {
    fn name(&self) -> &'static str {
        "tui"
    }

    fn about(&self) -> &'static str {
        "Open the full-screen interface"
    }

    fn run(&self, _: &Handle, args: &[OsString]) -> Result<Exit, Box<dyn Error>> {
        if let Some(stray) = args.first() {
            eprintln!("parlor: tui takes no argument such as {stray:?}");
            return Ok(Exit::Status(2));
        }
        Ok(Exit::Open(Screen::Home))
    }
}

/// Takes over the terminal, starting at `screen`, until the player leaves it.
pub fn open(engine: &Handle, screen: Screen) -> Result<Exit, Box<dyn Error>> {
    if !io::stdout().is_terminal() {
        return Err("the full-screen interface needs a terminal".into());
    }
    Ok(terminal::run(engine, screen)?)
}

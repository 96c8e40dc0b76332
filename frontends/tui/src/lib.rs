//! The full-screen front end of parlor.

use std::{error::Error, ffi::OsString};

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

    fn run(&self, _: &Handle, _: &[OsString]) -> Result<Exit, Box<dyn Error>> {
        Ok(Exit::Open(Screen::Home))
    }
}

/// Takes over the terminal, starting at `screen`, and returns the exit status.
pub fn open(_engine: &Handle, _screen: Screen) -> Result<u8, Box<dyn Error>> {
    Err("the full-screen interface is not built yet".into())
}

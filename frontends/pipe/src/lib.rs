//! The command channel of parlor as JSON Lines, for front ends in any language.

mod commands;
mod message;
mod session;

use std::{error::Error, ffi::OsString, io};

use parlor_core::{
    Handle,
    frontend::{Exit, FrontEnd},
};

/// `parlor pipe`: requests on stdin, and replies and events on stdout.
pub struct Pipe;

impl FrontEnd for Pipe {
    fn name(&self) -> &'static str {
        "pipe"
    }

    fn about(&self) -> &'static str {
        "Serve the command channel as JSON Lines on stdin and stdout"
    }

    fn run(&self, engine: &Handle, args: &[OsString]) -> Result<Exit, Box<dyn Error>> {
        if !args.is_empty() {
            eprintln!("parlor: pipe takes no arguments");
            return Ok(Exit::Status(2));
        }
        session::serve(engine, io::stdin().lock(), io::stdout())?;
        Ok(Exit::DONE)
    }
}

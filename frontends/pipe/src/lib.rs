//! The command channel of parlor as JSON Lines, for front ends in any language.

mod session;

use std::{
    error::Error,
    ffi::OsString,
    io::{self, Write},
};

use parlor_core::{
    Handle,
    frontend::{Exit, Flag, FrontEnd},
    protocol,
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

    fn flags(&self) -> &'static [Flag] {
        &[Flag {
            name: "schema",
            value: None,
            help: "Print JSON Schemas of every command, and exit",
        }]
    }

    fn run(&self, engine: &Handle, args: &[OsString]) -> Result<Exit, Box<dyn Error>> {
        if args.iter().any(|flag| flag == "--schema") {
            writeln!(io::stdout(), "{:#}", protocol::schema())?;
        } else {
            session::serve(engine, io::stdin().lock(), io::stdout())?;
        }
        Ok(Exit::DONE)
    }
}

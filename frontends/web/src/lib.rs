//! parlor in a browser: a server for core's protocol, with its pages built in.
//!
//! The `listener` accepts a connection. The `gate` checks each request, and finds its caller in the
//! `class` that is being served. The request then takes one of the `routes`. Core decides what a guest
//! may do and see, and `guest` here limits how much of it they may ask for.

mod allowance;
mod browser;
mod class;
mod gate;
mod greeting;
mod guest;
mod interruption;
mod keys;
mod limits;
mod links;
mod listener;
mod news;
mod options;
mod pages;
mod refusal;
mod routes;
mod schema;
mod server;
mod sharing;

#[cfg(test)]
mod tests;

use std::{
    error::Error,
    ffi::OsString,
    io::{self, Write},
    sync::Arc,
};

use parlor_core::{
    Handle,
    frontend::{Exit, Flag, FrontEnd},
};

use crate::{
    keys::KeyFile, links::Links, listener::Listener, options::Options, server::Server,
    sharing::Sharing,
};

/// `parlor web`: serves the games to browsers until it is interrupted.
pub struct Web;

impl FrontEnd for Web {
    fn name(&self) -> &'static str {
        "web"
    }

    fn about(&self) -> &'static str {
        "Play in a browser, alone or with guests"
    }

    fn flags(&self) -> &'static [Flag] {
        options::FLAGS
    }

    fn run(&self, engine: &Handle, args: &[OsString]) -> Result<Exit, Box<dyn Error>> {
        let options = match Options::parse(args) {
            Ok(options) => options,
            Err(mistake) => {
                eprintln!("parlor: {mistake}");
                return Ok(Exit::Status(2));
            }
        };
        if options.schema {
            writeln!(io::stdout(), "{:#}", schema::all())?;
            return Ok(Exit::DONE);
        }
        let key_file = KeyFile::beside(engine.log_path()?.as_deref());
        let mut kept = key_file.read(options.new_links)?;
        let listener = Listener::bind(&options.addresses(kept.port))?;
        kept.port = Some(listener.address()?.port());
        let (sharing, moves) = Sharing::new(listener.address()?, &options);
        let links = Links { public: options.url.clone() };
        let server = Arc::new(Server::new(engine.clone(), key_file, kept, links, sharing)?);
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .max_blocking_threads(limits::COMMANDS_AT_ONCE)
            .enable_all()
            .build()?;
        let ended = runtime.block_on(async {
            let interrupted = interruption::listen()?;
            greeting::greet(&server, &options)?;
            tokio::select! {
                failure = listener.serve(routes::all(server.clone()), &server.sharing, moves) => failure?,
                failure = server.follow_classes() => failure?,
                () = interrupted => {}
            }
            Ok(Exit::DONE)
        });
        // Every command that was answered is on disk already, so there is no need to wait for those
        // that are still running.
        runtime.shutdown_background();
        ended
    }
}

//! parlor in a browser: a server for core's protocol, with its pages built in.
//!
//! A request passes the `listener` and the `gate`, which finds its caller in the `room`, and then
//! takes one of the `routes`. What a `guest` may do, and how much, is decided here and not in core.

mod allowance;
mod gate;
mod greeting;
mod guest;
mod lessons;
mod limits;
mod links;
mod listener;
mod news;
mod options;
mod pages;
mod refusal;
mod room;
mod routes;
mod server;

#[cfg(test)]
mod tests;

use std::{error::Error, ffi::OsString, sync::Arc};

use parlor_core::{
    Handle,
    frontend::{Exit, Flag, FrontEnd},
};

use crate::{links::Links, listener::Listener, options::Options, server::Server};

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
        let listener = Listener::bind(&options.addresses())?;
        let links = Links::new(listener.address()?, &options)?;
        let server = Arc::new(Server::new(engine.clone(), links)?);
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .max_blocking_threads(limits::COMMANDS_AT_ONCE)
            .enable_all()
            .build()?;
        let follower = engine.follow()?;
        let head = engine.head()?;
        let ended = runtime.block_on(async {
            let interrupted = interruption()?;
            greeting::greet(&server.links, &options)?;
            tokio::select! {
                failure = listener.serve(routes::all(server.clone())) => failure?,
                () = server.news.follow(engine, follower, head) => {}
                () = interrupted => {}
            }
            Ok(Exit::DONE)
        });
        // Whatever was answered is on disk, so a command that is still thinking can be left.
        runtime.shutdown_background();
        ended
    }
}

/// Listens for Ctrl-C and its like from this call on, and not only once it is awaited.
#[cfg(unix)]
fn interruption() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} }
    })
}

#[cfg(windows)]
fn interruption() -> std::io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { interrupt.recv().await.unwrap_or(()) })
}

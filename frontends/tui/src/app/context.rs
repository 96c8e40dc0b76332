//! What a screen may ask of the app.

use std::{any::Any, time::Instant};

use parlor_core::{Command, Handle, Result};

use super::{
    Screen,
    jobs::{Job, Manner, Sequel},
};

/// Collects a screen's requests while it handles an input, a timer or a reply.
pub(crate) struct Context {
    pub now: Instant,
    pub(super) requests: Vec<Request>,
}

pub(super) enum Request {
    Run(Job),
    Push(Box<dyn Screen>),
    Close,
    Notify(Notice),
    KeepFrame,
}

/// A message that stays until the next key.
pub(super) enum Notice {
    News(String),
    Failure(String),
}

impl Context {
    /// Runs a command. Keys and timers wait for `then`, so typing ahead loses nothing.
    pub(crate) fn call<S: Screen, C: Command<Reply: Send + 'static> + Send + 'static>(
        &mut self,
        command: C,
        then: impl FnOnce(&mut S, C::Reply, &mut Self) + Send + 'static,
    ) {
        self.run(|engine| engine.call(command), then);
    }

    /// [`Context::call`] for several commands in a row.
    pub(crate) fn run<S: Screen, T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&Handle) -> Result<T> + Send + 'static,
        then: impl FnOnce(&mut S, T, &mut Self) + Send + 'static,
    ) {
        self.ask(Manner::Awaited, work, then);
    }

    /// Reads while the screen goes on taking keys. Of the reads that pile up, only the last is made.
    pub(crate) fn peek<S: Screen, T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&Handle) -> Result<T> + Send + 'static,
        then: impl FnOnce(&mut S, T, &mut Self) + Send + 'static,
    ) {
        self.ask(Manner::Background, work, then);
    }

    /// Does work that may be long, saying what it is `doing`. Esc stops the wait.
    pub(crate) fn load<S: Screen, T: Send + 'static>(
        &mut self,
        doing: &'static str,
        work: impl FnOnce(&Handle) -> Result<T> + Send + 'static,
        then: impl FnOnce(&mut S, T, &mut Self) + Send + 'static,
    ) {
        self.ask(Manner::Abandonable(doing), work, then);
    }

    /// Builds a screen on a worker thread, and then shows it. Esc stops the wait.
    pub(crate) fn open<S: Screen>(
        &mut self,
        doing: &'static str,
        build: impl FnOnce(&Handle) -> Result<S> + Send + 'static,
    ) {
        let work = Box::new(move |engine: &Handle| {
            let screen = Box::new(build(engine)?);
            Ok(Box::new(|_: Option<&mut dyn Any>, cx: &mut Self| {
                cx.requests.push(Request::Push(screen));
            }) as Sequel)
        });
        self.requests.push(Request::Run(Job { manner: Manner::Abandonable(doing), work }));
    }

    pub(crate) fn close(&mut self) {
        self.requests.push(Request::Close);
    }

    pub(crate) fn tell(&mut self, news: impl Into<String>) {
        self.requests.push(Request::Notify(Notice::News(news.into())));
    }

    pub(crate) fn warn(&mut self, failure: impl ToString) {
        self.requests.push(Request::Notify(Notice::Failure(failure.to_string())));
    }

    /// Says that this tick changed nothing that is drawn.
    pub(crate) fn keep_frame(&mut self) {
        self.requests.push(Request::KeepFrame);
    }

    fn ask<S: Screen, T: Send + 'static>(
        &mut self,
        manner: Manner,
        work: impl FnOnce(&Handle) -> Result<T> + Send + 'static,
        then: impl FnOnce(&mut S, T, &mut Self) + Send + 'static,
    ) {
        let work = Box::new(move |engine: &Handle| {
            let reply = work(engine)?;
            Ok(Box::new(|asker: Option<&mut dyn Any>, cx: &mut Self| {
                if let Some(asker) = asker.and_then(<dyn Any>::downcast_mut) {
                    then(asker, reply, cx);
                }
            }) as Sequel)
        });
        self.requests.push(Request::Run(Job { manner, work }));
    }
}

//! What the app asks of a screen, and what a screen may ask in return.

use std::{any::Any, time::Instant};

use parlor_core::{Command, GameId, Handle, Name, Result};
use ratatui::layout::{Rect, Size};

use crate::{
    input::{Hint, Input},
    paint::Canvas,
    widgets::Field,
};

/// The least room in which a screen makes sense, without the top and bottom lines.
pub(crate) const SMALLEST: Size = Size::new(64, 18);

/// One page of the interface. It holds no rules and never waits: it asks through a [`Context`].
pub(crate) trait Screen: Any + Send {
    fn title(&self) -> String;

    /// What the screen is for, as its help page puts it.
    fn about(&self) -> &'static str;

    /// The keys that work now, most useful first. The bottom line shows as many as fit.
    fn hints(&self) -> Vec<Hint>;

    fn draw(&mut self, canvas: &mut Canvas, area: Rect);

    fn handle(&mut self, input: Input, cx: &mut Context);

    /// Esc goes back a step.
    fn escape(&mut self, cx: &mut Context) {
        cx.close();
    }

    /// `q` leaves the screen.
    fn quit(&mut self, cx: &mut Context) {
        cx.close();
    }

    /// Whether it is drawn over the screen that opened it.
    fn is_popup(&self) -> bool {
        false
    }

    /// The field that has the keyboard, in which `q` and `?` are text.
    fn field(&self) -> Option<&Field> {
        None
    }

    fn smallest(&self) -> Size {
        SMALLEST
    }

    /// When to call [`Screen::tick`]. A screen without a deadline costs nothing.
    fn deadline(&self) -> Option<Instant> {
        None
    }

    fn tick(&mut self, _: &mut Context) {}

    /// Nobody can see the screen, or a command failed: whatever moves must stop.
    fn pause(&mut self) {}

    /// The screen is loaded, and about to be drawn for the first time.
    fn opened(&mut self, _: &mut Context) {}

    /// The screen above has closed, and may have changed the log.
    fn uncovered(&mut self, _: &mut Context) {}

    /// The last chance to end a game, on every way out.
    fn closing(&mut self, _: &mut Context) {}
}

/// Collects a screen's requests while it handles an input, a timer or a reply.
pub(crate) struct Context {
    pub now: Instant,
    pub(super) requests: Vec<Request>,
}

pub(super) enum Request {
    Run(Job),
    Push(Box<dyn Screen>),
    Close,
    /// For whichever screen is then on top.
    Answer(Sequel),
    Replay(GameId),
    PlayAs(Option<Name>),
    HandOver(&'static str),
    Notify(Notice),
    KeepFrame,
}

/// What to do with a reply, given the screen that asked if it is still open.
pub(super) type Sequel = Box<dyn FnOnce(Option<&mut dyn Any>, &mut Context) + Send>;
pub(super) type Work = Box<dyn FnOnce(&Handle) -> Result<Sequel> + Send>;

pub(super) struct Job {
    pub manner: Manner,
    pub work: Work,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Manner {
    /// Keys and timers wait for it, and so does quitting.
    Awaited,
    /// Keys and timers wait for it, but Esc and quitting do not. It says what it is doing.
    Abandonable(&'static str),
    /// Nothing waits for it.
    Background,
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

    /// Builds a screen on the worker thread, and then shows it. Esc stops the wait.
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

    /// Closes this screen, and gives its result to the one that opened it.
    pub(crate) fn answer<S: Screen>(
        &mut self,
        then: impl FnOnce(&mut S, &mut Self) + Send + 'static,
    ) {
        self.requests.extend([Request::Close, Request::Answer(sequel(then))]);
    }

    /// Opens the replay of a game of any kind.
    pub(crate) fn replay(&mut self, game: GameId) {
        self.requests.push(Request::Replay(game));
    }

    /// Records what follows under this name.
    pub(crate) fn play_as(&mut self, player: Option<Name>) {
        self.requests.push(Request::PlayAs(player));
    }

    /// Leaves the terminal to another front end.
    pub(crate) fn hand_over(&mut self, front_end: &'static str) {
        self.requests.push(Request::HandOver(front_end));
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
            Ok(sequel(|asker, cx| then(asker, reply, cx)))
        });
        self.requests.push(Request::Run(Job { manner, work }));
    }
}

fn sequel<S: Screen>(then: impl FnOnce(&mut S, &mut Context) + Send + 'static) -> Sequel {
    Box::new(|screen, cx| {
        if let Some(screen) = screen.and_then(<dyn Any>::downcast_mut) {
            then(screen, cx);
        }
    })
}

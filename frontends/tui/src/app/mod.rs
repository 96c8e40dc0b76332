//! The stack of screens, and the order in which they hear of things. It does no I/O of its own.

mod chrome;
mod jobs;
mod screen;

use std::{
    any::Any,
    collections::VecDeque,
    mem,
    time::{Duration, Instant},
};

use parlor_core::{BadText, Clock, Error, GameId, Handle, Result, frontend::Exit};
use ratatui::{crossterm::event::KeyCode, layout::Rect};

use self::{
    jobs::{Jobs, ScreenId},
    screen::{Notice, Request, Sequel},
};
use crate::paint::Look;

pub(crate) use crate::input::{Hint, Input};
pub(crate) use jobs::Finished;
pub(crate) use screen::{Context, SMALLEST, Screen};

/// How long a wait goes unmentioned, and then how long each frame of the spinner lasts.
const SPINNER_STEP: Duration = Duration::from_millis(150);

/// What waits for the top screen while it waits for the engine.
enum Pending {
    Input(Input),
    Uncovered,
}

pub(crate) struct App {
    stack: Vec<(ScreenId, Box<dyn Screen>)>,
    newest: ScreenId,
    jobs: Jobs,
    pending: VecDeque<Pending>,
    now: Instant,
    clock: Clock,
    look: Look,
    /// Knows every game, which the app does not.
    replay: fn(&mut Context, GameId),
    /// The front end that takes over once the app has closed.
    successor: Option<&'static str>,
    notice: Option<Notice>,
    /// A failure with no screen left to show it.
    failure: Option<Error>,
    /// What a click means at each place of the last frame.
    hotspots: Vec<(Rect, Input)>,
    shows_help: bool,
    is_cramped: bool,
    shows_the_past: bool,
    is_leaving: bool,
    is_stale: bool,
}

impl App {
    /// An app whose worker will `report` back, for [`App::finish`] to be called.
    pub(crate) fn new(
        engine: &Handle,
        look: Look,
        replay: fn(&mut Context, GameId),
        report: impl Fn(Finished) + Send + Sync + 'static,
        now: Instant,
    ) -> Self {
        Self {
            stack: Vec::new(),
            newest: ScreenId::default(),
            jobs: Jobs::new(engine, report),
            pending: VecDeque::new(),
            now,
            clock: engine.clock(),
            look,
            replay,
            successor: None,
            notice: None,
            failure: None,
            hotspots: Vec::new(),
            shows_help: false,
            is_cramped: false,
            shows_the_past: engine.is_pinned(),
            is_leaving: false,
            is_stale: true,
        }
    }

    pub(crate) fn start(&mut self, open: impl FnOnce(&mut Context)) {
        self.visit(ScreenId::default(), |_, cx| open(cx));
    }

    pub(crate) fn set_time(&mut self, now: Instant) {
        self.now = now;
    }

    pub(crate) fn input(&mut self, input: Input) {
        // Until a wait is shown, Esc is a key like any other that was typed ahead.
        let is_shown =
            self.jobs.awaited().is_some_and(|(_, since)| self.now >= since + SPINNER_STEP);
        if input.key() == KeyCode::Esc && is_shown && self.jobs.abandon() {
            self.pending.clear();
        } else if let Some(input) = self.aimed(input) {
            self.pending.push_back(Pending::Input(input));
        }
        self.catch_up();
    }

    pub(crate) fn finish(&mut self, finished: Finished) {
        match self.jobs.finish(finished) {
            Some((asker, Ok(sequel))) => self.follow(asker, sequel),
            Some((_, Err(error))) if self.is_leaving || self.stack.is_empty() => {
                self.failure = Some(error);
            }
            Some((_, Err(error))) => {
                // Keys that were typed ahead counted on success, and would hide the message.
                self.pending.retain(|pending| matches!(pending, Pending::Uncovered));
                self.notice = Some(Notice::Failure(error.to_string()));
                self.pause();
            }
            None => {}
        }
        self.catch_up();
    }

    /// When [`App::run_timer`] next has something to do.
    pub(crate) fn deadline(&self) -> Option<Instant> {
        match self.jobs.awaited() {
            Some(_) => Some(self.now + SPINNER_STEP),
            None => self.stack.last()?.1.deadline(),
        }
    }

    pub(crate) fn run_timer(&mut self) {
        if self.jobs.awaited().is_some() {
            self.is_stale = true;
        } else if self.deadline().is_some_and(|deadline| deadline <= self.now) {
            self.visit_top(|screen, cx| screen.tick(cx));
        }
    }

    pub(crate) fn pause(&mut self) {
        self.stack.last_mut().into_iter().for_each(|(_, screen)| screen.pause());
        self.invalidate();
    }

    /// Closes every screen, each after the commands that it is waiting for.
    pub(crate) fn leave(&mut self) {
        self.is_leaving = true;
        self.catch_up();
    }

    pub(crate) fn invalidate(&mut self) {
        self.is_stale = true;
    }

    pub(crate) fn needs_frame(&self) -> bool {
        self.is_stale
    }

    pub(crate) fn is_leaving(&self) -> bool {
        self.is_leaving
    }

    pub(crate) fn is_done(&self) -> bool {
        self.stack.is_empty() && self.jobs.awaited().is_none()
    }

    /// The hand-over that the player asked for, if any.
    pub(crate) fn outcome(self) -> Result<Option<Exit>> {
        let player = self.jobs.engine.player().cloned();
        let exit = self.successor.map(|front_end| Exit::HandOver { front_end, player });
        self.failure.map_or(Ok(exit), Err)
    }

    /// Turns a click or a drag into the input that was drawn under it.
    fn aimed(&self, input: Input) -> Option<Input> {
        let (Input::Click(at) | Input::Drag(at)) = input else { return Some(input) };
        let (_, meant) = self.hotspots.iter().rfind(|(area, _)| area.contains(at))?;
        matches!((input, meant), (Input::Click(_), _) | (_, Input::Seek(_))).then(|| meant.clone())
    }

    fn catch_up(&mut self) {
        self.invalidate();
        if self.is_leaving {
            self.jobs.abandon();
        }
        while self.jobs.awaited().is_none() && !self.stack.is_empty() {
            match self.pending.pop_front() {
                _ if self.is_leaving => self.visit_top(|_, cx| cx.close()),
                Some(Pending::Input(input)) => self.deliver(input),
                Some(Pending::Uncovered) => self.visit_top(|screen, cx| screen.uncovered(cx)),
                None => break,
            }
        }
    }

    fn deliver(&mut self, input: Input) {
        self.notice = None;
        if mem::take(&mut self.shows_help) {
            return;
        }
        let field = self.stack.last().and_then(|(_, screen)| screen.field());
        let is_typing = field.is_some();
        let has_text = field.is_some_and(|it| !it.is_empty());
        if let (Input::Paste(text), Some(field)) = (&input, field)
            && text.trim_end().chars().count() > field.room()
        {
            self.notice =
                Some(Notice::Failure(format!("The rest was left out: {}.", BadText::TooLong)));
        }
        match input.key() {
            KeyCode::Esc => self.visit_top(|screen, cx| screen.escape(cx)),
            KeyCode::Char('q') if !is_typing => self.visit_top(|screen, cx| screen.quit(cx)),
            _ if self.is_cramped => {}
            key if key == KeyCode::F(1) || (key == KeyCode::Char('?') && !has_text) => {
                self.shows_help = true;
                self.pause();
            }
            _ => self.visit_top(|screen, cx| screen.handle(input, cx)),
        }
    }

    fn top(&self) -> ScreenId {
        self.stack.last().map(|&(id, _)| id).unwrap_or_default()
    }

    fn follow(&mut self, id: ScreenId, sequel: Sequel) {
        self.visit(id, |screen, cx| sequel(screen.map(|it| it as &mut dyn Any), cx));
    }

    fn visit_top(&mut self, act: impl FnOnce(&mut dyn Screen, &mut Context)) {
        self.visit(self.top(), |screen, cx| screen.map_or((), |screen| act(screen, cx)));
    }

    /// Lets a screen act, if it is still open, and grants what it asks for.
    fn visit(&mut self, id: ScreenId, act: impl FnOnce(Option<&mut dyn Screen>, &mut Context)) {
        let mut cx = Context { now: self.now, requests: Vec::new() };
        let screen = self.stack.iter_mut().find(|(open, _)| *open == id);
        act(screen.map(|(_, screen)| screen.as_mut()), &mut cx);
        self.grant(id, cx.requests);
    }

    fn grant(&mut self, asker: ScreenId, requests: Vec<Request>) {
        self.is_stale |= !matches!(requests[..], [Request::KeepFrame]);
        for request in requests {
            match request {
                Request::Run(job) => self.jobs.start(job, asker, self.now),
                Request::Push(screen) => {
                    self.pause();
                    self.newest.0 += 1;
                    self.stack.push((self.newest, screen));
                    self.visit_top(|screen, cx| screen.opened(cx));
                }
                Request::Close => {
                    self.visit_top(|screen, cx| screen.closing(cx));
                    self.stack.pop();
                    self.pending.push_front(Pending::Uncovered);
                }
                Request::Answer(sequel) => self.follow(self.top(), sequel),
                Request::Replay(game) => {
                    let replay = self.replay;
                    self.visit(asker, |_, cx| replay(cx, game));
                }
                Request::PlayAs(player) => self.jobs.engine = self.jobs.engine.as_player(player),
                Request::HandOver(front_end) => {
                    self.successor = Some(front_end);
                    self.is_leaving = true;
                }
                Request::Notify(notice) => self.notice = Some(notice),
                Request::KeepFrame => {}
            }
        }
    }

    #[cfg(test)]
    pub(crate) fn is_idle(&self) -> bool {
        self.jobs.is_idle()
    }
}

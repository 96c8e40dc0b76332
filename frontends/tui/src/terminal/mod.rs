//! The one loop: it waits for a message or a timer, hands it to the app, and draws.

mod display;
#[cfg(unix)]
mod signals;

use std::{
    io, panic,
    sync::mpsc::{self, Receiver, Sender},
    thread,
    time::Instant,
};

use parlor_core::{Handle, Result, frontend::Screen};
use ratatui::crossterm::event::{self, Event};

use self::display::Display;
use crate::{
    app::{App, Finished, Input},
    paint::Look,
    screens,
};

/// The exit status of a Rust program that panicked.
const PANICKED: u8 = 101;
/// The exit status of a program whose terminal hung up.
const HUNG_UP: u8 = 129;
/// The most messages between two frames, so that a flood of them cannot freeze the picture.
const MESSAGES_PER_FRAME: usize = 256;

enum Message {
    Input(Input),
    Finished(Finished),
    Resized,
    /// The process was stopped, and runs again.
    #[cfg(unix)]
    Continued,
    /// Time to go, with this exit status.
    End(u8),
}

struct Session {
    app: App,
    display: Display,
    #[cfg(unix)]
    signals: signals::Signals,
    status: u8,
}

/// Runs the interface until its last screen closes, and returns the exit status.
pub(crate) fn run(engine: &Handle, first: Screen) -> Result<u8> {
    let (sender, messages) = mpsc::channel();
    let workers = sender.clone();
    let report = move |finished| drop(workers.send(Message::Finished(finished)));
    end_on_panic(sender.clone());
    let mut session = Session {
        #[cfg(unix)]
        signals: signals::Signals::forward(sender.clone())?,
        display: Display::take()?,
        app: App::new(engine, Look::of_environment(), report, Instant::now()),
        status: 0,
    };
    forward_input(sender);
    session.app.start(|cx| screens::open(first, cx));
    while !session.app.is_done() {
        // Without a terminal, the games in progress still have to be ended.
        if session.turn(&messages).is_err() {
            session.end(HUNG_UP);
        }
    }
    session.app.outcome().map(|()| session.status)
}

impl Session {
    fn turn(&mut self, messages: &Receiver<Message>) -> io::Result<()> {
        if self.app.needs_frame() {
            self.display.draw(|frame| self.app.draw(frame))?;
        }
        let first = wait(messages, self.app.deadline());
        self.app.set_time(Instant::now());
        let mut batch = first.into_iter().chain(messages.try_iter()).take(MESSAGES_PER_FRAME);
        batch.try_for_each(|message| self.receive(message))?;
        self.app.run_timer();
        Ok(())
    }

    fn receive(&mut self, message: Message) -> io::Result<()> {
        match message {
            Message::Finished(finished) => self.app.finish(finished),
            _ if self.app.is_leaving() => {}
            Message::End(status) => self.end(status),
            Message::Input(Input::Ctrl('c')) => self.end(0),
            #[cfg(unix)]
            Message::Input(Input::Ctrl('z')) => {
                self.display.release();
                signals::suspend();
                self.resume()?;
            }
            #[cfg(unix)]
            Message::Continued => self.resume()?,
            // Shrinking and growing back loses text, even if the size ends up the same.
            Message::Resized | Message::Input(Input::Ctrl('l')) => {
                self.app.invalidate();
                self.display.forget_picture()?;
            }
            Message::Input(input) => self.app.input(input),
        }
        Ok(())
    }

    /// A job that is woken only to be killed must not reach for the terminal: it would stop again.
    #[cfg(unix)]
    fn resume(&mut self) -> io::Result<()> {
        self.app.pause();
        if self.signals.is_ending() { Ok(()) } else { self.display.retake() }
    }

    fn end(&mut self, status: u8) {
        self.status = status;
        self.display.release();
        self.app.leave();
    }
}

fn wait(messages: &Receiver<Message>, deadline: Option<Instant>) -> Option<Message> {
    match deadline {
        Some(at) => messages.recv_timeout(at.saturating_duration_since(Instant::now())).ok(),
        None => messages.recv().ok(),
    }
}

fn forward_input(sender: Sender<Message>) {
    thread::spawn(move || {
        while let Ok(event) = event::read() {
            let message = match event {
                Event::Resize(..) => Some(Message::Resized),
                event => Input::of(event).map(Message::Input),
            };
            if message.is_some_and(|message| sender.send(message).is_err()) {
                return;
            }
        }
        sender.send(Message::End(HUNG_UP)).ok();
    });
}

/// A panic on any thread gives the terminal back before its message is printed, and ends the loop.
fn end_on_panic(sender: Sender<Message>) {
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        display::restore();
        print(panic);
        sender.send(Message::End(PANICKED)).ok();
    }));
}

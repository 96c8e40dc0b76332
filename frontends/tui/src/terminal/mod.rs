//! The one loop: it waits for a message or a timer, hands it to the app, and draws.

#[cfg(windows)]
mod closing;
mod display;
mod keyboard;
mod message;
#[cfg(unix)]
mod signals;

use std::{
    io, panic,
    sync::mpsc::{self, Receiver, Sender},
    time::Instant,
};

use parlor_core::{
    Handle, Result,
    frontend::{Exit, Screen},
};

use self::{
    display::Display,
    keyboard::Keyboard,
    message::{HUNG_UP, Message},
};
use crate::{
    app::{App, Input},
    paint::Look,
    screens,
};

/// The exit status of a Rust program that panicked.
const PANICKED: u8 = 101;
/// The most messages between two frames, so that a flood of them cannot freeze the picture.
const MESSAGES_PER_FRAME: usize = 256;

struct Session {
    app: App,
    display: Display,
    #[cfg(unix)]
    signals: signals::Signals,
    status: u8,
}

/// Runs the interface until its last screen closes.
pub(crate) fn run(engine: &Handle, first: Screen) -> Result<Exit> {
    let (sender, messages) = mpsc::channel();
    let workers = sender.clone();
    let report = move |finished| drop(workers.send(Message::Finished(finished)));
    end_on_panic(sender.clone());
    #[cfg(windows)]
    closing::forward(sender.clone())?;
    let mut session = Session {
        #[cfg(unix)]
        signals: signals::Signals::forward(sender.clone())?,
        display: Display::take()?,
        app: App::new(engine, Look::of_environment(), screens::replay, report, Instant::now()),
        status: 0,
    };
    let _keyboard = Keyboard::forward(sender);
    session.app.start(|cx| screens::open(first, cx));
    while !session.app.is_done() {
        // Without a terminal, the games in progress still have to be ended.
        if session.turn(&messages).is_err() {
            session.end(HUNG_UP);
        }
    }
    Ok(session.app.outcome()?.unwrap_or(Exit::Status(session.status)))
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
                self.app.pause();
                if signals::has_job_control() {
                    // The shell takes the terminal as soon as any process of the job stops.
                    self.display.release();
                    signals::suspend_job();
                }
            }
            #[cfg(unix)]
            Message::Stop => {
                self.app.pause();
                self.display.release();
                signals::stop();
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

/// A panic on any thread gives the terminal back before its message is printed, and ends the loop.
fn end_on_panic(sender: Sender<Message>) {
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        display::restore();
        print(panic);
        sender.send(Message::End(PANICKED)).ok();
    }));
}

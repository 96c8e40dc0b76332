//! The one loop: it waits for a message or a timer, hands it to the app, and draws.

mod display;
#[cfg(unix)]
mod signals;

use std::{
    panic,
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

/// Runs the interface until its last screen closes, and returns the exit status.
pub(crate) fn run(engine: &Handle, first: Screen) -> Result<u8> {
    let (sender, messages) = mpsc::channel();
    #[cfg(unix)]
    let signals = signals::Signals::forward(sender.clone())?;
    end_on_panic(sender.clone());
    let mut display = Display::take()?;
    forward_input(sender.clone());
    let report = move |finished| drop(sender.send(Message::Finished(finished)));
    let mut app = App::new(engine, Look::of_environment(), report, Instant::now());
    app.start(first);

    let mut status = 0;
    while !app.is_done() {
        if app.is_leaving() {
            display.release();
        } else if app.needs_frame() && display.draw(|frame| app.draw(frame)).is_err() {
            status = HUNG_UP;
            app.leave();
            continue;
        }
        let woken_by = wait(&messages, app.deadline());
        app.set_time(Instant::now());
        for message in woken_by.into_iter().chain(messages.try_iter()).take(MESSAGES_PER_FRAME) {
            match message {
                Message::Input(Input::Ctrl('c')) => app.leave(),
                #[cfg(unix)]
                Message::Input(Input::Ctrl('z')) => {
                    app.pause();
                    display.release();
                    if signals.suspend() {
                        display.retake()?;
                    }
                }
                #[cfg(unix)]
                Message::Continued if app.is_leaving() || signals.is_ending() => {}
                #[cfg(unix)]
                Message::Continued => {
                    app.pause();
                    display.retake()?;
                }
                Message::Input(input) => app.input(input),
                Message::Finished(finished) => app.finish(finished),
                Message::Resized => {
                    // Shrinking and growing back loses text, though the size ends up the same.
                    display.forget_picture()?;
                    app.invalidate();
                }
                Message::End(code) => {
                    status = code;
                    app.leave();
                }
            }
        }
        app.run_timer();
    }
    app.outcome().map(|()| status)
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

//! Keys, clicks and resizes as messages, from a thread that waits for them.

use std::{
    io,
    sync::{Arc, Weak, mpsc::Sender},
    thread,
    time::Duration,
};

use ratatui::crossterm::event::{self, Event};

use super::message::{HUNG_UP, Message};
use crate::app::Input;

/// How often the thread looks whether it is still wanted, on Windows.
const LOOK_UP_EVERY: Duration = Duration::from_millis(100);

/// The thread reads for as long as this exists.
pub(super) struct Keyboard {
    _wanted: Arc<()>,
}

impl Keyboard {
    pub(super) fn forward(sender: Sender<Message>) -> Self {
        let wanted = Arc::new(());
        let watched = Arc::downgrade(&wanted);
        thread::spawn(move || {
            if read(&watched, &sender).is_err() {
                sender.send(Message::End(HUNG_UP)).ok();
            }
        });
        Self { _wanted: wanted }
    }
}

fn read(wanted: &Weak<()>, sender: &Sender<Message>) -> io::Result<()> {
    while wanted.strong_count() > 0 {
        // On Unix, a front end that takes over replaces this process, and the thread goes with it.
        // On Windows the process stays, and a thread that was blocked would take the other's keys.
        if cfg!(windows) && !event::poll(LOOK_UP_EVERY)? {
            continue;
        }
        let message = match event::read()? {
            Event::Resize(..) => Some(Message::Resized),
            event => Input::of(event).map(Message::Input),
        };
        if let Some(message) = message {
            sender.send(message).ok();
        }
    }
    Ok(())
}

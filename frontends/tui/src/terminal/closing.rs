//! The closing of Windows' console, as a message.

use std::{io, sync::mpsc::Sender, thread};

use super::message::{HUNG_UP, Message};

/// Windows then waits five seconds for the process to end, which is time to end the open games.
pub(super) fn forward(sender: Sender<Message>) -> io::Result<()> {
    let mut close = tokio::signal::windows::ctrl_close()?;
    thread::spawn(move || {
        pollster::block_on(close.recv());
        sender.send(Message::End(HUNG_UP)).ok();
    });
    Ok(())
}

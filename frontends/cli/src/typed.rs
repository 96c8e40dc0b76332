//! The lines that a player types.

use std::io::{self, BufRead, IsTerminal, Stdin, Write};

use parlor_core::{
    Error, Result,
    input::{Decoded, Decoding},
};
use serde::Serialize;

use crate::{console::Console, progress};

pub(crate) struct Typed(Decoded<Stdin>);

impl Typed {
    pub(crate) fn new(decoding: impl Into<Decoding>) -> Self {
        Self(decoding.into().read(io::stdin()))
    }

    /// Shows a prompt, as `words` or as JSON, and waits for the reply.
    pub(crate) fn ask(
        &mut self,
        console: &mut Console,
        prompt: &impl Serialize,
        words: &str,
    ) -> Result<Option<String>> {
        // On a terminal the reply is typed on the same line, and ends it.
        let is_inline = console.is_for_a_person() && io::stdin().is_terminal();
        if is_inline {
            write!(console, "{words} ")?
        } else {
            console.item(prompt, |_| words)?
        }
        let reply = self.line(console)?;
        if is_inline && reply.is_none() {
            writeln!(console)?;
        }
        Ok(reply)
    }

    /// The next line, once all output is shown. `None` at the end of input.
    pub(crate) fn line(&mut self, console: &mut Console) -> Result<Option<String>> {
        progress::end();
        console.flush()?;
        let line = (&mut self.0).lines().next().transpose();
        progress::begin("Working");
        line.map_err(|cause| Error::Invalid(format!("standard input: {cause}")))
    }
}

//! `parlor lang identify`.

use clap::Args;
use parlor_core::{Handle, Result, frontend::Exit, lang};

use crate::{
    args::{Run, examples},
    console::Console,
};

/// Name the language of a text
#[derive(Args)]
#[command(after_help = examples(&["lang identify \"guten Morgen\""]))]
pub(crate) struct Identify {
    /// The texts
    texts: Vec<String>,
}

impl Run for Identify {
    fn run(self, engine: &Handle, console: &mut Console) -> Result<Exit> {
        let identifier = engine.call(lang::Load::default())?;
        for text in &self.texts {
            console.item(&identifier.identify(text), |verdict| verdict.code().to_owned())?;
        }
        Ok(Exit::DONE)
    }
}

//! `parlor lang learn`.

use std::path::PathBuf;

use clap::Args;
use parlor_core::{
    Error, Handle, Name, Result,
    frontend::Exit,
    input::Decoding,
    lang::{self, Learner},
};

use crate::{
    args::{DecodingArgs, Run, examples},
    console::Console,
};

/// Teach a language from text files
#[derive(Args)]
#[command(after_help = examples(&["lang learn welsh novel.txt"]))]
pub(crate) struct Learn {
    /// The language, new or known
    language: Name,
    /// The texts
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    decoding: DecodingArgs,
}

impl Run for Learn {
    fn run(self, engine: &Handle, console: &mut Console) -> Result<Exit> {
        let mut learner = Learner::new();
        for path in &self.files {
            let read =
                Decoding::from(self.decoding).open(path).and_then(|it| learner.read_text(it));
            read.map_err(|cause| Error::in_file(path, cause))?;
        }
        let counts =
            learner.finish().ok_or_else(|| Error::in_file(&self.files[0], "it has no words"))?;
        console.changed(&engine.call(lang::Learn { language: self.language, counts })?)?;
        Ok(Exit::DONE)
    }
}

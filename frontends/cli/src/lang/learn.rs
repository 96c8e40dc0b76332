//! `parlor lang learn`.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use clap::{Args, ValueEnum};
use parlor_core::{
    Error, Handle, Name, Result, counted,
    frontend::Exit,
    input::Decoding,
    lang::{self, Counts, Learner, ListError, ListOptions, Material},
};

use super::files;
use crate::{
    args::{DecodingArgs, Run, examples},
    console::{Console, remark},
};

/// Teach a language from texts, word-frequency lists or glossaries; the log keeps counts, not the text
#[derive(Args)]
#[command(after_help = examples(&["lang learn welsh novel.txt news.txt", "lang learn eu glossary.csv --column 2"]))]
pub(crate) struct Learn {
    /// The language, new or known
    language: Name,
    /// The files, in any script; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// What the files hold [default: from the content]
    #[arg(long)]
    format: Option<Format>,
    /// The column that holds the words, by its heading or its number [default: from the content]
    #[arg(long)]
    column: Option<String>,
    #[command(flatten)]
    decoding: DecodingArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// Running text
    Text,
    /// A word and its count on each line
    List,
}

impl Learn {
    fn count(&self) -> Result<Counts> {
        files::begin("Learning", &self.files);
        let mut learner = Learner::new();
        for path in &self.files {
            self.read(path, &mut learner).map_err(|cause| Error::in_file(path, cause))?;
        }
        Ok(learner.finish().expect("every file had words"))
    }

    fn read(&self, path: &Path, learner: &mut Learner) -> io::Result<()> {
        let input = Decoding::from(self.decoding).read(files::open(path)?);
        let before = learner.words();
        let has_counts = matches!(self.format, Some(Format::List));
        let material = match (self.format, self.column.clone()) {
            (Some(Format::Text), None) => learner.read_text(input).map(|()| Material::Text),
            (_, column) => learner.read_with(input, &ListOptions { has_counts, column }),
        };
        match material.map_err(with_flag)? {
            Material::Frequencies { first_line: line @ 1.. } => {
                remark(&format!("{path:?} was read as a word-frequency list, from line {line}"));
            }
            Material::Column { number } if self.column.is_none() => {
                remark(&format!(
                    "only column {number} of {path:?} was learned; \
                     --column chooses another, and --format text takes them all"
                ));
            }
            _ => {}
        }
        if learner.words() == before { Err(io::Error::other("it has no words")) } else { Ok(()) }
    }
}

/// Adds the flag that settles what a list leaves in doubt.
fn with_flag(error: io::Error) -> io::Error {
    let flag = match error.get_ref().and_then(|cause| cause.downcast_ref()) {
        Some(ListError::WhichColumn(_)) => "choose one with --column, or all with --format text",
        Some(ListError::NoCount(_) | ListError::Json) => "--format text reads the file as it is",
        _ => return error,
    };
    io::Error::other(format!("{error}; {flag}"))
}

impl Run for Learn {
    fn run(self, engine: &Handle, console: &mut Console) -> Result<Exit> {
        let counts = self.count()?;
        let language = self.language;
        console.changed(&engine.call(lang::Learn { language: language.clone(), counts })?)?;
        console.flush()?;
        let known = engine.call(lang::List)?.items;
        if known.iter().any(|it| it.language == language && it.too_little_text) {
            let enough = counted(Counts::WORDS_TO_COMPETE, "word");
            let hint = lang::Shipped::find(&language)
                .map(|it| format!(", or run `parlor lang add {}`", it.code));
            remark(&format!(
                "{language} has too little text to compete with the shipped languages; \
                 teach it {enough} or more{}",
                hint.unwrap_or_default()
            ));
        }
        Ok(Exit::DONE)
    }
}

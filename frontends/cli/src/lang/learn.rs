//! `parlor lang learn`.

use std::{io::Write, path::PathBuf};

use clap::{Args, ValueEnum};
use parlor_core::{
    Error, Handle, Name, Result, counted,
    frontend::Exit,
    lang::{self, Counts, Learner, ListFormat, ListOptions},
    spreadsheet::FileOptions,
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
    /// The column that holds the counts, or none [default: from the content]
    #[arg(long, value_name = "COLUMN")]
    counts: Option<String>,
    /// The sheet of an .xlsx or .ods workbook, by its name or its number, if it has several
    #[arg(long)]
    sheet: Option<String>,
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
        let options = self.options();
        for path in &self.files {
            let file = files::open(path).map_err(|cause| Error::in_file(path, cause))?;
            let reading = learner.read(file, &options);
            let reading = reading.map_err(|cause| Error::in_file(path, cause.with_flags()))?;
            remark(&format!("{path:?}: {reading}"));
        }
        Ok(learner.finish().expect("every file had words"))
    }

    fn options(&self) -> ListOptions {
        let sheet = self.sheet.clone();
        ListOptions {
            file: FileOptions { decoding: self.decoding.into(), sheet, asks_for_sheet: false },
            format: self.format.map(|format| match format {
                Format::Text => ListFormat::Text,
                Format::List => ListFormat::List,
            }),
            column: self.column.clone(),
            counts: self.counts.clone(),
        }
    }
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
            remark(&format!(
                "{language} has too little text to compete with the shipped languages; \
                 teach it {enough} or more"
            ));
        }
        Ok(Exit::DONE)
    }
}

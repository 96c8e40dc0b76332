//! `parlor lang identify`.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use clap::Args;
use parlor_core::{
    Error, Handle, Name, Result,
    frontend::Exit,
    input::Decoding,
    lang::{Identifier, Load, Mode, TooLongToExplain},
    spreadsheet::{self, FileOptions},
};

use super::{
    answers::{Answers, Reader},
    column, files,
    lines::{Lines, Overlong},
    parallel::{self, Stop},
    records,
};
use crate::{
    args::{DecodingArgs, Run, examples},
    console::{Console, remark},
};

/// One text is held in memory whole.
const MAX_TEXT_BYTES: u64 = 256 << 20;

/// Name the language of a text; nothing is recorded
#[derive(Args)]
#[command(after_help = examples(&[
    "lang identify \"guten Morgen\"",
    "lang identify --explain \"la casa della nonna\"",
    "lang identify --spans \"Thank you all. Obrigado pela ajuda!\"",
    "lang identify --lines --file messages.txt",
    "lang identify --csv message --only en,es,pt,nl --file tickets.csv",
]))]
pub(crate) struct Identify {
    /// The texts, each of which gets an answer [default: standard input]
    #[arg(value_name = "TEXT", conflicts_with = "files")]
    texts: Vec<String>,
    /// Read the text from a file; with several, each answer names its file
    #[arg(long = "file", value_name = "FILE", num_args = 1..)]
    files: Vec<PathBuf>,
    /// Answer once for each line, blank ones too
    #[arg(long)]
    lines: bool,
    /// Copy a CSV file through, adding the language of this column and the confidence
    #[arg(long, value_name = "COLUMN", conflicts_with_all = ["lines", "explain"])]
    csv: Option<String>,
    /// The sheet that --csv reads from an .xlsx or .ods workbook [default: the first]
    #[arg(long, requires = "csv")]
    sheet: Option<String>,
    /// Copy JSON Lines through, adding the language of this field and the confidence
    #[arg(long, value_name = "FIELD", conflicts_with_all = ["lines", "explain", "csv"])]
    jsonl: Option<String>,
    /// Choose among these, which may be any learned or shipped languages
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    only: Vec<Name>,
    /// Start every language level, and score them all
    #[arg(long, conflicts_with = "only")]
    all: bool,
    /// Name the best known language for any text that has letters
    #[arg(long)]
    closest: bool,
    /// Use the first-order, unsmoothed chain, among the languages in use
    #[arg(long)]
    classic: bool,
    /// Also say which stretches of the text are in which language
    #[arg(long)]
    spans: bool,
    /// Show which words and letters decided, for a text of up to 100 kB
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    decoding: DecodingArgs,
}

impl Identify {
    fn mode(&self) -> Mode {
        match (self.classic, self.closest) {
            (false, false) => Mode::Default,
            (false, true) => Mode::Closest,
            (true, false) => Mode::Classic,
            (true, true) => Mode::ClassicClosest,
        }
    }

    fn answer_texts(&self, answers: &Answers, console: &mut Console) -> Result<()> {
        for text in self.texts.iter().filter(|text| Path::new(text).is_file()) {
            remark(&format!("{text:?} is judged as text; --file reads the file"));
        }
        let answered = match self.lines {
            true => answer_lines(self.texts.join("\n").as_bytes(), answers, console),
            false => self.texts.iter().try_for_each(|text| answer_text(text, answers, console)),
        };
        answered.map_err(|stop| match stop {
            Stop::Input(cause) => Error::Invalid(cause.to_string()),
            Stop::Output(cause) => cause.into(),
        })
    }

    /// A file that cannot be read does not keep the others from their answers.
    fn answer_files(&self, answers: &Answers, console: &mut Console) -> Result<()> {
        let standard_input = [PathBuf::from("-")];
        let paths = if self.files.is_empty() { &standard_input[..] } else { &self.files };
        files::begin("Identifying", paths);
        let mut failure: Option<Error> = None;
        for path in paths {
            let name = path.to_string_lossy();
            let answers = Answers { file: (paths.len() > 1).then_some(&name), ..*answers };
            match self.answer_file(path, &answers, console) {
                Ok(()) => {}
                Err(Stop::Output(cause)) => return Err(cause.into()),
                Err(Stop::Input(cause)) => {
                    let path = if path == "-" { "standard input".as_ref() } else { &**path };
                    let earlier = failure.replace(Error::in_file(path, cause));
                    earlier.iter().for_each(|error| remark(&error.to_string()));
                }
            }
        }
        failure.map_or(Ok(()), Err)
    }

    fn answer_file(
        &self,
        path: &Path,
        answers: &Answers,
        console: &mut Console,
    ) -> Result<(), Stop> {
        let file = files::open(path).map_err(Stop::Input)?;
        let decoding = Decoding::from(self.decoding);
        if let Some(column) = &self.csv {
            let options =
                FileOptions { decoding, sheet: self.sheet.clone(), asks_for_sheet: false };
            let table = spreadsheet::open(file, &options);
            let table = table.map_err(|cause| Stop::Input(io::Error::other(cause.with_flags())))?;
            return column::label(table.text, column, answers, console);
        }
        let input = decoding.read(file);
        match &self.jsonl {
            Some(field) => records::label(input, field, answers, console),
            _ if self.lines => answer_lines(input, answers, console),
            _ if self.explain => {
                let text = input.into_string(Identifier::MAX_EXPLAINED_BYTES as u64);
                let text = text.map_err(|cause| match cause.kind() {
                    io::ErrorKind::FileTooLarge => io::Error::other(TooLongToExplain),
                    _ => cause,
                });
                answer_text(&text.map_err(Stop::Input)?, answers, console)
            }
            _ => answer_text(
                &input.into_string(MAX_TEXT_BYTES).map_err(Stop::Input)?,
                answers,
                console,
            ),
        }
    }
}

fn answer_text(text: &str, answers: &Answers, console: &mut Console) -> Result<(), Stop> {
    let mut printed = Vec::new();
    answers.print(text, &mut printed).map_err(Stop::Input)?;
    console.write_all(&printed).map_err(Stop::Output)
}

fn answer_lines(
    input: impl io::BufRead + Send,
    answers: &Answers,
    console: &mut Console,
) -> Result<(), Stop> {
    let lines = Lines::new(input, Overlong::Cut);
    parallel::map_in_order(lines, console, |batch, printed| answers.print_lines(batch, printed))
}

impl Run for Identify {
    fn run(self, engine: &Handle, console: &mut Console) -> Result<Exit> {
        if let Some(text) =
            self.texts.first().filter(|_| self.csv.is_some() || self.jsonl.is_some())
        {
            let cause =
                format!("--csv and --jsonl read a file and not a text; try --file {text:?}");
            return Err(Error::Invalid(cause));
        }
        if self.csv.is_some() && self.files.len() > 1 {
            return Err(Error::Invalid("--csv copies one file at a time".into()));
        }
        let load = Load { mode: self.mode(), only: self.only.clone(), all: self.all };
        let answers = Answers {
            identifier: &*engine.call(load)?,
            reader: Reader::of(console),
            has_words: self.explain,
            has_spans: self.spans,
            file: None,
        };
        match self.texts.is_empty() {
            true => self.answer_files(&answers, console)?,
            false => self.answer_texts(&answers, console)?,
        }
        Ok(Exit::DONE)
    }
}

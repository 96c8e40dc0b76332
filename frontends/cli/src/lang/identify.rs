//! `parlor lang identify`.

use std::{
    fs::File,
    io::{self, BufRead, Read, Write},
    path::{Path, PathBuf},
};

use clap::Args;
use parlor_core::{
    Error, Handle, Name, Result,
    frontend::Exit,
    input::Decoding,
    lang::{Load, Mode},
};

use super::{answers::Answers, column, lines};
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
    "lang identify --lines --file messages.txt",
    "lang identify --csv message --only en,es,pt,nl --file tickets.csv",
]))]
pub(crate) struct Identify {
    /// The texts, each of which gets an answer [default: standard input]
    #[arg(value_name = "TEXT", conflicts_with_all = ["file", "csv"])]
    texts: Vec<String>,
    /// Read the text from a file
    #[arg(long)]
    file: Option<PathBuf>,
    /// Answer once for each line, blank ones too
    #[arg(long)]
    lines: bool,
    /// Copy a CSV file through, adding the language of this column and the confidence
    #[arg(long, value_name = "COLUMN", conflicts_with_all = ["lines", "explain"])]
    csv: Option<String>,
    /// Choose among these, which may be any learned or shipped languages
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    only: Vec<Name>,
    /// Name the best known language for any text that has letters
    #[arg(long)]
    closest: bool,
    /// Use the first-order, unsmoothed chain
    #[arg(long)]
    classic: bool,
    /// Show which words and letters decided
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    decoding: DecodingArgs,
}

/// Why a text that streams from input to output stopped.
pub(super) enum Stop {
    /// Something is wrong with the input, whose name the message has yet to get.
    Input(io::Error),
    Output(io::Error),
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

    fn path(&self) -> Option<&Path> {
        self.file.as_deref().filter(|&path| path != "-")
    }

    fn answer_input(&self, answers: &Answers, console: &mut Console) -> Result<(), Stop> {
        let source: Box<dyn Read + Send> = match self.path() {
            Some(path) => Box::new(File::open(path).map_err(Stop::Input)?),
            None => Box::new(io::stdin()),
        };
        let input = Decoding::from(self.decoding).read(source);
        match &self.csv {
            Some(column) => column::label(input, column, answers, console),
            None if self.lines => answer_lines(input, answers, console),
            None => {
                let text = input.into_string(MAX_TEXT_BYTES).map_err(Stop::Input)?;
                console.write_all(&answers.to(&text)).map_err(Stop::Output)
            }
        }
    }
}

fn answer_lines(
    input: impl BufRead + Send,
    answers: &Answers,
    console: &mut Console,
) -> Result<(), Stop> {
    lines::map_in_order(input, console, |batch| answers.to_lines(batch))
}

impl Run for Identify {
    fn run(self, engine: &Handle, console: &mut Console) -> Result<Exit> {
        if let [text] = &self.texts[..]
            && Path::new(text).extension().is_some()
            && Path::new(text).is_file()
        {
            remark(&format!("{text:?} is judged as text; --file reads the file"));
        }
        let identifier = super::load(engine, Load { mode: self.mode(), only: self.only.clone() })?;
        let answers = Answers::new(&identifier, console, self.explain);
        let outcome = match &self.texts[..] {
            [] => self.answer_input(&answers, console),
            texts if self.lines => answer_lines(texts.join("\n").as_bytes(), &answers, console),
            texts => texts
                .iter()
                .try_for_each(|it| console.write_all(&answers.to(it)))
                .map_err(Stop::Output),
        };
        outcome.map(|()| Exit::DONE).map_err(|stop| match stop {
            Stop::Input(cause) => {
                Error::in_file(self.path().unwrap_or("standard input".as_ref()), cause)
            }
            Stop::Output(cause) => cause.into(),
        })
    }
}

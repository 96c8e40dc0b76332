//! `parlor verify`, `redact` and `salvage`.

use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};
use parlor_core::{Error, Handle, Result, Text, counted, frontend::Exit, history};

use crate::{
    args::{DecodingArgs, Run, examples},
    console::Console,
    progress,
    room::mention_other_classes,
};

const TEXTS_LISTED: usize = 20;

/// Check the hash chain, and replay every event under the rules
#[derive(Args)]
#[command(after_help = examples(&["verify", "verify game.jsonl"]))]
pub(crate) struct Verify {
    /// An export to check, in the place of the log
    file: Option<PathBuf>,
    #[command(flatten)]
    decoding: DecodingArgs,
}

impl Run for Verify {
    fn run(self, engine: &Handle, console: &mut Console) -> Result<Exit> {
        let verify = history::Verify { file: self.file, decoding: self.decoding.into() };
        progress::begin("Verifying");
        let found = engine.call(verify)?;
        console.item(&found, |found| {
            let verdict = if found.ok { "Sound" } else { "Sound only as far as" };
            format!("{verdict}: {}, head {}", counted(found.events, "event"), found.head)
        })?;
        found.problem.map_or(Ok(Exit::DONE), |problem| Err(Error::Refused(problem)))
    }
}

/// Erase a text from the log's whole history
#[derive(Args)]
#[command(after_help = examples(&[
    "redact \"a private name\" --dry-run",
    "redact \"a private name\" --in-place",
    "redact \"a private name\" --into clean.db",
]))]
#[command(group(ArgGroup::new("target").required(true)))]
pub(crate) struct Redact {
    /// The text, in any letter case. It is found inside longer words too, unless it ends with a dot
    text: Text,
    /// Write nothing, and show what would be altered
    #[arg(long, group = "target")]
    dry_run: bool,
    /// Change the log itself, for good; others may go on playing
    #[arg(long, group = "target")]
    in_place: bool,
    /// Leave the log as it is, and write a new one to this file
    #[arg(long, value_name = "FILE", group = "target")]
    into: Option<PathBuf>,
}

impl Run for Redact {
    fn run(self, engine: &Handle, console: &mut Console) -> Result<Exit> {
        let text = self.text.clone();
        progress::begin("Redacting");
        let done = match self.into.clone() {
            Some(into) => engine.call(history::Redact { text, into })?,
            None if self.dry_run => engine.call(history::PreviewRedaction { text })?,
            None => engine.call(history::RedactInPlace { text })?,
        };
        console.item(&done, |done| {
            let text = &self.text;
            let events = counted(done.events, "event");
            match (self.into.as_deref().map(Path::display), done.altered) {
                (None, 0) => format!("“{text}” is nowhere in the log."),
                (None, altered) if self.dry_run => {
                    format!("That would alter {altered} of the log's {events}.")
                }
                (None, altered) => format!("Altered {altered} of the log's {events}."),
                (Some(into), 0) => {
                    format!("“{text}” is nowhere in the log, so {into} is a plain copy.")
                }
                (Some(into), altered) => {
                    format!("Wrote {events} to {into}, {altered} of them altered.")
                }
            }
        })?;
        done.texts.iter().take(TEXTS_LISTED).try_for_each(|it| console.note(format!("  {it}")))?;
        if let more @ 1.. = done.texts.len().saturating_sub(TEXTS_LISTED) {
            console.note(format_args!("  and {more} more"))?;
        }
        mention_other_classes(engine).map(|()| Exit::DONE)
    }
}

/// Write a new log with all that is intact in a damaged one
#[derive(Args)]
#[command(after_help = examples(&["salvage --into saved.db"]))]
pub(crate) struct Salvage {
    /// A file that does not exist
    #[arg(long, value_name = "FILE")]
    into: PathBuf,
}

impl Run for Salvage {
    fn run(self, engine: &Handle, console: &mut Console) -> Result<Exit> {
        progress::begin("Salvaging");
        let done = engine.call(history::Salvage { into: self.into.clone() })?;
        done.losses.iter().try_for_each(|loss| console.note(loss))?;
        console.item(&done, |done| {
            let events = counted(done.events, "event");
            let into = self.into.display();
            format!("Saved {events} to {into}, and left {} behind.", done.lost)
        })?;
        Ok(Exit::DONE)
    }
}

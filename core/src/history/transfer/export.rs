//! The two ways to copy a log: an export is JSON Lines, of the whole log or of one game, and a backup
//! is another SQLite file.

use std::{
    io::{BufWriter, Write},
    path::PathBuf,
};

use parlor_store::{Damage, Head, Log, NewFile, Query, Row};
use schemars::JsonSchema;
use serde::Deserialize;

use super::export_format::ExportWriter;
use crate::{
    Command, Error, GameId, Handle, Result,
    history::{
        AnyEvent, Scope,
        repair::rebuild::{Chain, copy_rows, cut_after},
        source::{expect_log, prepare_to_copy},
    },
};

/// Writes the log, or one game as a small log of its own, as JSON Lines.
pub fn export(engine: &Handle, game: Option<GameId>, out: impl Write) -> Result<Head> {
    expect_log(engine)?;
    let engine = engine.tied_to_generation().pinned()?;
    let total = engine.head()?;
    let mut chain = Chain::default();
    let query = game.map_or_else(Query::all, |game| Query::stream(game.to_string()));
    let mut rows = engine.rows(query).peekable();
    if let (Some(game), None) = (game, rows.peek()) {
        return Err(game.missing());
    }
    let mut writer = ExportWriter::new(out, game.map_or(Scope::Log, |_| Scope::Game))?;
    for row in rows {
        let old = cut_after(row?, total)?;
        // A game's rows are numbered and hashed again, as if they were the only ones in a log.
        let resealed = game.map(|_| reseal(&chain, &old)).transpose()?;
        let row = resealed.as_ref().unwrap_or(&old);
        writer.row(row)?;
        chain.extend(&old, row);
        engine.report_progress(old.seq.0, total.0);
    }
    writer.finish()
}

/// The events of `old`, as the next row of `chain`.
fn reseal(chain: &Chain, old: &Row) -> Result<Row, Damage> {
    let (stream, events) = AnyEvent::decode(old)?;
    chain.seal(old, &stream, &events)
}

/// [`export`]s to a new file.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Export {
    /// The one game to export. Without it, the whole log is exported.
    pub game: Option<GameId>,
    /// A file that does not exist.
    pub file: PathBuf,
}

impl Command for Export {
    type Reply = Head;

    fn run(self, engine: &Handle) -> Result<Head> {
        let new = NewFile::create(&self.file).map_err(as_invalid_path)?;
        let head = export(engine, self.game, BufWriter::new(new.file()))?;
        new.finish().map_err(as_invalid_path)?;
        Ok(head)
    }
}

/// A file that cannot be made is the caller's mistake, and no fault of the log.
fn as_invalid_path(error: parlor_store::Error) -> Error {
    Error::Invalid(error.to_string())
}

/// Copies the log to a new file, while other processes go on writing.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Backup {
    /// A file that does not exist.
    pub file: PathBuf,
}

impl Command for Backup {
    type Reply = ();

    fn run(self, engine: &Handle) -> Result<()> {
        prepare_to_copy(engine)?;
        if engine.is_pinned() {
            return Log::create(&self.file, |loader| {
                copy_rows(engine, loader, |_, _| {}).map(drop)
            });
        }
        engine.with_log(move |log| log.copy_to(&self.file))
    }
}

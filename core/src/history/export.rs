//! Carrying a log or a game out.

use std::{
    io::{BufWriter, Write},
    path::PathBuf,
};

use parlor_store::{Damage, Head, Log, Query, Row};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    AnyEvent, Scope,
    export_format::ExportWriter,
    reseal::{Chain, cut_after, rewrite},
};
use crate::{Command, Error, GameId, Handle, Result};

/// Writes the log, or one game as a small log of its own, as JSON Lines.
pub fn export(engine: &Handle, game: Option<GameId>, out: impl Write) -> Result<Head> {
    let engine = engine.pinned()?;
    let (total, mut chain) = (engine.head()?, Chain::default());
    let query = game.map_or_else(Query::all, |game| Query::stream(game.to_string()));
    let mut rows = engine.rows(query).peekable();
    if let (Some(game), None) = (game, rows.peek()) {
        return Err(game.missing());
    }
    let mut writer = ExportWriter::new(out, game.map_or(Scope::Log, |_| Scope::Game))?;
    for row in rows {
        let old = cut_after(row?, total)?;
        // A game needs a chain of its own.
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
    /// One game, if not the whole log.
    pub game: Option<GameId>,
    /// A file that does not exist.
    pub file: PathBuf,
}

impl Command for Export {
    type Reply = Head;

    fn run(self, engine: &Handle) -> Result<Head> {
        let failed = |cause| Error::in_file(&self.file, cause);
        let folder = std::path::absolute(&self.file).map_err(failed)?.with_file_name("");
        let draft =
            tempfile::NamedTempFile::new_in(folder).map_err(|cause| failed(cause.kind().into()))?;
        let head = export(engine, self.game, BufWriter::new(draft.as_file()))?;
        draft.as_file().sync_all().map_err(failed)?;
        draft.persist_noclobber(&self.file).map_err(|cause| failed(cause.error))?;
        Ok(head)
    }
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
        // A mistyped path must not pass for a log that is safe.
        let missing = |log: &Log| Ok((!log.exists()?).then(|| log.path().map(PathBuf::from)));
        if let Some(path) = engine.with_log(missing)? {
            let place = path.map(|path| format!(" at {}", path.display())).unwrap_or_default();
            return Err(Error::NotFound(format!("there is no log{place} to copy")));
        }
        if engine.is_pinned() {
            return rewrite(engine, &self.file, |_, _| {}).map(drop);
        }
        engine.with_log(move |log| log.copy_to(&self.file))
    }
}

//! Reading an export from a file, and checking each of its rows as `verify` checks a log's.

use std::{fs::File, path::Path};

use parlor_store::Row;

use super::export_format::{ExportReader, Scope, fault_at};
use crate::{
    Error, GameId, Handle, Result, Stream,
    history::repair::auditor::Auditor,
    input::{Decoding, open_user_file},
};

pub(in crate::history) struct ExportFile<'a> {
    path: &'a Path,
    file: File,
    decoding: Decoding,
}

impl<'a> ExportFile<'a> {
    pub(in crate::history) fn open(path: &'a Path, decoding: Decoding) -> Result<Self> {
        let file = open_user_file(path).map_err(|cause| Error::in_file(path, cause))?;
        Ok(Self { path, file, decoding })
    }

    /// Audits every row, and hands each sound one to `keep`.
    /// If the export is of one game and not of a whole log, this returns that game.
    pub(in crate::history) fn audit(
        self,
        engine: &Handle,
        auditor: &mut Auditor,
        mut keep: impl FnMut(&Stream, &Row) -> Result<()>,
    ) -> Result<Option<GameId>> {
        let total = self.file.metadata().map_or(0, |metadata| metadata.len());
        let in_file = |error| Error::in_file(self.path, error);
        let mut reader = ExportReader::new(self.decoding.read(self.file)).map_err(in_file)?;
        let mut first = None;
        let mut is_one_stream = true;
        while let Some(row) = reader.next_row().map_err(in_file)? {
            let on_this_line = |damage| in_file(fault_at(reader.line_number, damage));
            let stream = auditor.audit(&row).map_err(on_this_line)?;
            is_one_stream &= *first.get_or_insert_with(|| stream.clone()) == stream;
            keep(&stream, &row)?;
            engine.report_progress(reader.bytes_read, total);
        }
        match (reader.scope, first) {
            (Scope::Log, _) => Ok(None),
            (Scope::Game, Some(Stream::Game(game))) if is_one_stream => Ok(Some(game)),
            (Scope::Game, _) => Err(Error::in_file(self.path, "it does not hold just one game")),
        }
    }
}

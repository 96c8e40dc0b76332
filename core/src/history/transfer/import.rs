//! Importing an export, all or nothing.
//!
//! A whole log keeps its numbers and hashes, and so goes only into an empty log. One game is appended
//! to any log, under the next free name.

use std::{fs::File, path::PathBuf, sync::Arc};

use parlor_store::{Query, Row, Seq};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    export_file::ExportFile,
    spool::{self, Spool},
};
use crate::{
    Command, Error, Game, GameId, Handle, Result, Stream, by_game, by_stream,
    engine::{Mark, State, View, Writer, decode, stream_of, summary},
    history::repair::auditor::Auditor,
    input::Decoding,
};

/// Restores a whole log into an empty one, or adds one game to any.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Import {
    /// The export.
    pub file: PathBuf,
    /// How to turn the file's bytes into text.
    #[serde(skip)]
    pub decoding: Decoding,
}

/// What was imported.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Imported {
    /// How many events. It is 0 for a game that had been imported before.
    pub events: u64,
    /// The name that the game has here, if it was one game.
    pub game: Option<GameId>,
}

impl Command for Import {
    type Reply = Imported;

    fn run(self, engine: &Handle) -> Result<Imported> {
        // Checking is slow, so it comes first, and the write lock is held only to copy.
        let file = ExportFile::open(&self.file, self.decoding)?;
        let mut spool = Spool::new()?;
        let mut auditor = Auditor::default();
        let game = file.audit(engine, &mut auditor, |stream, row| {
            let words = by_stream!(stream, S => summary(&decode::<<S as State>::Event>(row)?));
            spool.push(row, &words)
        })?;
        let rows = Arc::new(spool.finish()?);
        let events = auditor.head().seq.0;
        engine.write(move |writer| match game {
            Some(game) => by_game!(game.kind, G => add_game::<G>(writer, &rows, events)),
            None if writer.head() > Seq(0) => {
                Err(Error::Refused("a whole log goes only into an empty one".into()))
            }
            None if events == 0 => Ok(Imported { events, game: None }),
            None => {
                writer
                    .load(|log| spool::read(&rows, |row, summary| Ok(log.push(row, summary)?)))?;
                Ok(Imported { events, game: None })
            }
        })
    }
}

/// Each row's time and events.
type DatedEvents<G> = Vec<(i64, Vec<<G as State>::Event>)>;

fn add_game<G: Game<Event: PartialEq>>(
    writer: &mut Writer,
    spool: &File,
    events: u64,
) -> Result<Imported> {
    let mut rows: DatedEvents<G> = Vec::new();
    spool::read(spool, |row, _| {
        rows.push((row.time_ms, decode(row)?));
        Ok(())
    })?;
    if let Some(opening) = G::opening_mut(&mut rows[0].1[0]) {
        opening.imported = true;
    }
    if let Some(game) = earlier_import::<G>(&writer.view(), &rows)? {
        return Ok(Imported { events: 0, game: Some(game) });
    }
    let game = writer.next_game(G::KIND)?;
    for (time_ms, events) in &rows {
        writer.append_dated::<G>(&Stream::Game(game), events, *time_ms)?;
    }
    Ok(Imported { events, game: Some(game) })
}

/// The game in the log that has exactly the events and times in `rows`, if there is one.
fn earlier_import<G: Game<Event: PartialEq>>(
    view: &View,
    rows: &DatedEvents<G>,
) -> Result<Option<GameId>> {
    let dated = |row: Result<Row>| row.ok().and_then(|row| Some((row.time_ms, decode(&row).ok()?)));
    let starts = view.rows(Query::kind(Mark::Start.label(G::KIND))).filter_map(Result::ok);
    for start in starts.filter(|start| start.time_ms == rows[0].0) {
        let mut theirs = view.rows(Query::stream(&start.stream)).map(dated);
        let is_same = rows.iter().all(|row| theirs.next().flatten().as_ref() == Some(row));
        if is_same && theirs.next().is_none() {
            return Ok(stream_of(&start)?.game());
        }
    }
    Ok(None)
}

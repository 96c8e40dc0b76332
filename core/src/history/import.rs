//! Bringing an export in, all or nothing.

use std::path::PathBuf;

use parlor_store::{Log, Query, Seq};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{AnyEvent, auditor::Auditor, verify::ExportFile};
use crate::{
    Command, Error, GameId, Handle, Result, Stream,
    engine::{Rows, Writer, summary},
    input::Decoding,
};

/// Restores a whole log into an empty one, or adds one game to any.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Import {
    /// The export.
    pub file: PathBuf,
    /// How to read it.
    #[serde(skip)]
    pub decoding: Decoding,
}

/// What was imported.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Imported {
    /// How many events.
    pub events: u64,
    /// The name that the game has here, if it was one game.
    pub game: Option<GameId>,
}

impl Command for Import {
    type Reply = Imported;

    fn run(self, engine: &Handle) -> Result<Imported> {
        // Checking is slow, so it goes into a log of its own, and the write lock is held only to copy.
        let (file, mut staged) = (ExportFile::open(&self.file, self.decoding)?, Log::temporary()?);
        let mut staging = staged.begin()?;
        let game =
            file.audit(engine, &mut Auditor::default(), |row| Ok(staging.restore(row, "")?))?;
        let events = staging.commit()?.seq.0;
        let game = engine.write(move |writer| match game {
            Some(game) => add_game(writer, &staged, game).map(Some),
            None => restore_log(writer, &staged).map(|()| None),
        })?;
        Ok(Imported { events, game })
    }
}

fn restore_log(writer: &mut Writer, staged: &Log) -> Result<()> {
    if writer.head() > Seq(0) {
        let hint = "name a new one with --db";
        return Err(Error::Refused(format!("a whole log goes only into an empty one; {hint}")));
    }
    Rows::of(staged, Query::all()).try_for_each(|row| {
        let row = row?;
        writer.restore(&row, &summary(&AnyEvent::decode(&row)?.1))
    })
}

fn add_game(writer: &mut Writer, staged: &Log, theirs: GameId) -> Result<GameId> {
    let game = writer.next_game(theirs.kind)?;
    for row in Rows::of(staged, Query::all()) {
        let row = row?;
        let (_, mut events) = AnyEvent::decode(&row)?;
        if let Some(opening) = events[0].opening_mut() {
            opening.imported = true;
        }
        writer.append_dated(&Stream::Game(game), &events, row.time_ms)?;
    }
    Ok(game)
}

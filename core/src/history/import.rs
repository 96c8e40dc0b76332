//! Bringing an export in, all or nothing.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
};

use parlor_store::{Log, Query, Seq};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{AnyEvent, auditor::Auditor, verify::ExportFile};
use crate::{
    Command, Error, Game, GameId, Handle, Result, Stream, by_game,
    engine::{Rows, Writer, decode, summary},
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
        let staged = Arc::new(Mutex::new(staged));
        let game = engine.write(move |writer| {
            let staged = &*staged.lock().unwrap_or_else(PoisonError::into_inner);
            match game {
                Some(game) => by_game!(game.kind, G => add_game::<G>(writer, staged)).map(Some),
                None => restore_log(writer, staged).map(|()| None),
            }
        })?;
        Ok(Imported { events, game })
    }
}

fn restore_log(writer: &mut Writer, staged: &Log) -> Result<()> {
    if writer.head() > Seq(0) {
        return Err(Error::Refused("a whole log goes only into an empty one".into()));
    }
    Rows::of(staged, Query::all()).try_for_each(|row| {
        let row = row?;
        let (stream, events) = AnyEvent::decode(&row)?;
        writer.restore(&stream, &row, &summary(&events))
    })
}

fn add_game<G: Game>(writer: &mut Writer, staged: &Log) -> Result<GameId> {
    let game = writer.next_game(G::KIND)?;
    for row in Rows::of(staged, Query::all()) {
        let row = row?;
        let mut events = decode(&row)?;
        if let Some(opening) = G::opening_mut(&mut events[0]) {
            opening.imported = true;
        }
        writer.append_dated::<G>(&Stream::Game(game), &events, row.time_ms)?;
    }
    Ok(game)
}

//! A new log with all that is intact in a damaged one.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use parlor_store::{Log, Query, Row, Seq, Version};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{AnyEvent, by_stream, reseal::Rewrite};
use crate::{
    Command, Error, Handle, Result, Stream,
    engine::{Rows, State},
    twenty::Renumbering,
};

/// The most losses that are described. All are counted.
const LOSSES_LISTED: usize = 100;

/// Writes a copy of the log without its damaged events, or those that cannot stand without them.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Salvage {
    /// A file that does not exist.
    pub into: PathBuf,
}

/// What [`Salvage`] saved.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Salvaged {
    /// The events in the new log.
    pub events: u64,
    /// The events left behind, as far as they can be counted.
    pub lost: u64,
    /// Why, for the first hundred losses.
    pub losses: Vec<String>,
}

impl Command for Salvage {
    type Reply = Salvaged;

    fn run(self, engine: &Handle) -> Result<Salvaged> {
        let path = engine.with_log(|log| Ok(log.path().map(Path::to_owned)))?;
        let path = path.ok_or_else(|| Error::Refused("the log has no file to salvage".into()))?;
        let (remains, mut log) = (Log::remains(&path)?, Log::temporary()?);
        let last = if engine.is_pinned() { engine.head()? } else { remains.head()?.seq };
        let mut salvor = Salvor { rewrite: Rewrite::of(&mut log)?, streams: HashMap::new() };
        let (mut losses, mut reached) = (Vec::new(), Seq(0));
        for row in Rows::of(&remains, Query::all().through(last)) {
            let row = row?;
            losses.extend(gap(reached, row.seq - 1));
            match salvor.save(&row) {
                Err(error) if error.is_damage() => losses.push(error.to_string()),
                outcome => outcome?,
            }
            losses.truncate(LOSSES_LISTED);
            reached = row.head().seq;
            engine.report_progress(reached.0, last.0);
        }
        let events = salvor.finish()?;
        log.copy_to(&self.into)?;
        let written = engine.head().ok().map(|head| head.max(reached));
        losses.extend(written.map_or_else(
            || Some(format!("the log's end cannot be read, so events after {reached} may be lost")),
            |written| gap(reached, written),
        ));
        Ok(Salvaged { events, lost: written.unwrap_or(reached).0.saturating_sub(events), losses })
    }
}

/// Describes the events after `reached` and up to `last`, if there are any.
fn gap(reached: Seq, last: Seq) -> Option<String> {
    match last.0.checked_sub(reached.0)? {
        0 => None,
        1 => Some(format!("event {last} is damaged or missing")),
        _ => Some(format!("events {} to {last} are damaged or missing", reached + 1)),
    }
}

struct Salvor<'a> {
    rewrite: Rewrite<'a>,
    streams: HashMap<Stream, Progress>,
}

/// How far a stream has been carried over.
#[derive(Default)]
struct Progress {
    /// In the old log.
    version: Version,
    /// Whether this is a game that has lost an event, after which the others mean nothing.
    broken: bool,
    nodes: Renumbering,
    /// The new numbers of the events that an undo may name.
    changes: HashMap<Seq, Seq>,
}

impl Salvor<'_> {
    fn finish(self) -> Result<u64> {
        Ok(self.rewrite.finish()?.seq.0)
    }

    fn save(&mut self, row: &Row) -> Result<()> {
        let (stream, events) = AnyEvent::decode(row)?;
        let progress = self.streams.entry(stream.clone()).or_default();
        if stream.game().is_some() {
            if progress.broken {
                return Ok(());
            }
            progress.broken = true;
            row.continues(progress.version)?;
            self.rewrite.push(row, &stream, &events).map_err(|error| orphaned(row, error))?;
            progress.broken = false;
        } else {
            if progress.version == Version(0) && row.version > Version(1) {
                // The log's copy of what ships is lost, and the binary has another.
                let shipped = by_stream!(&stream, S => S::shipped(&stream).map(AnyEvent::from));
                shipped
                    .map(|event| progress.change(&mut self.rewrite, row, &stream, &event))
                    .transpose()?;
                progress.version = Version(1);
            }
            for event in &events {
                progress.change(&mut self.rewrite, row, &stream, event)?;
            }
        }
        progress.version = row.version + u64::from(row.count) - 1;
        Ok(())
    }
}

impl Progress {
    fn change(
        &mut self,
        rewrite: &mut Rewrite,
        row: &Row,
        stream: &Stream,
        event: &AnyEvent,
    ) -> Result<()> {
        let translated = self.translate(event).ok_or_else(|| row.damage(BUILDS_ON_LOSS))?;
        let seq = rewrite.push(row, stream, &[translated]).map_err(|error| orphaned(row, error))?;
        self.changes.insert(row.seq, seq);
        if let AnyEvent::Tree(event) = event {
            self.nodes.keep(event);
        }
        Ok(())
    }

    fn translate(&self, event: &AnyEvent) -> Option<AnyEvent> {
        let mut event = match event {
            AnyEvent::Tree(event) => self.nodes.translate(event)?.into(),
            other => other.clone(),
        };
        if let Some((reversal, _)) = event.reversal_mut() {
            reversal.change = *self.changes.get(&reversal.change)?;
        }
        Some(event)
    }
}

const BUILDS_ON_LOSS: &str = "it builds on an event that is lost, or breaks the rules";

/// Restates a refusal by the new log with the old log's numbers.
fn orphaned(row: &Row, error: Error) -> Error {
    if error.is_damage() { row.damage(BUILDS_ON_LOSS).into() } else { error }
}

//! Salvage: writing a new log with all that is intact in a damaged one.
//!
//! The store finds the intact rows. This decides which of them still make sense without the lost
//! ones, and gives their events new numbers.

use std::{collections::HashMap, path::PathBuf};

use parlor_store::{Log, Remains, Row, Seq, Version};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::rebuild::LogBuilder;
use crate::{
    Command, Error, Handle, Renumber, Result, Stream, Subject, by_subject,
    engine::{decode, stream_of},
    history::{AnyEvent, source::log_path},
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
    /// Why events were lost, for the first hundred losses.
    pub losses: Vec<String>,
}

impl Command for Salvage {
    type Reply = Salvaged;

    fn run(self, engine: &Handle) -> Result<Salvaged> {
        let remains = Remains::of(&log_path(engine)?)?;
        let last = if engine.is_pinned() { engine.head()? } else { Seq(u64::MAX) };
        let mut streams = HashMap::new();
        let mut losses = Vec::new();
        let mut reached = Seq(0);
        let head = Log::create(&self.into, |loader| {
            let mut builder = LogBuilder::new(loader);
            for row in remains.rows().take_while(|row| row.seq <= last) {
                losses.extend(gap(reached, row.seq - 1));
                match save(&mut builder, &mut streams, &row) {
                    Err(error) if error.is_damage() => losses.push(error.to_string()),
                    outcome => outcome?,
                }
                losses.truncate(LOSSES_LISTED);
                reached = row.head().seq;
                engine.report_progress(reached.0, remains.extent().min(last).max(reached).0);
            }
            Ok::<_, Error>(builder.head())
        })?;
        let events = head.seq.0;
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

/// Carries one stream's rows into the new log.
trait Rescue {
    fn save(&mut self, builder: &mut LogBuilder, stream: &Stream, row: &Row) -> Result<()>;
}

fn save(
    builder: &mut LogBuilder,
    streams: &mut HashMap<Stream, Box<dyn Rescue>>,
    row: &Row,
) -> Result<()> {
    let stream = stream_of(row)?;
    let rescue = streams.entry(stream.clone()).or_insert_with(|| match stream {
        Stream::Room => Box::new(RoomRescue),
        _ => by_subject!(&stream, S => Box::<SubjectRescue<S>>::default(), else Box::<GameRescue>::default()),
    });
    rescue.save(builder, &stream, row)
}

/// Rescues a game up to its first lost event, after which its other events mean nothing.
#[derive(Default)]
struct GameRescue {
    version: Version,
    is_broken: bool,
}

impl Rescue for GameRescue {
    fn save(&mut self, builder: &mut LogBuilder, stream: &Stream, row: &Row) -> Result<()> {
        if std::mem::replace(&mut self.is_broken, true) {
            return Ok(());
        }
        row.continues(self.version)?;
        builder
            .push(row, stream, &AnyEvent::decode(row)?.1)
            .map_err(|error| as_loss(row, error))?;
        *self = Self { version: row.version + u64::from(row.count) - 1, is_broken: false };
        Ok(())
    }
}

/// Rescues every event of the room, apart from those about a seat whose taking was lost.
struct RoomRescue;

impl Rescue for RoomRescue {
    fn save(&mut self, builder: &mut LogBuilder, stream: &Stream, row: &Row) -> Result<()> {
        for event in AnyEvent::decode(row)?.1 {
            builder.push(row, stream, &[event]).map_err(|error| as_loss(row, error))?;
        }
        Ok(())
    }
}

/// Rescues a tree or a language, keeping every change that can stand without the lost ones.
#[derive(Default)]
struct SubjectRescue<S: Subject> {
    has_begun: bool,
    renumbering: S::Renumbering,
    /// Each saved change's new number by its old one, since an undo names its target by number.
    changes: HashMap<Seq, Seq>,
}

impl<S: Subject<Event: Into<AnyEvent>>> Rescue for SubjectRescue<S> {
    fn save(&mut self, builder: &mut LogBuilder, stream: &Stream, row: &Row) -> Result<()> {
        let events = decode::<S::Event>(row)?;
        // The stream of a shipped tree or language starts with a copy of it. If that copy is lost,
        // the one in the binary takes its place.
        let lacks_start = !std::mem::replace(&mut self.has_begun, true) && row.version > Version(1);
        let shipped = lacks_start.then(|| S::shipped(stream)).flatten();
        for event in shipped.iter().chain(&events) {
            let translated = self.renumbering.translate(event, &self.changes);
            let translated = translated.ok_or_else(|| row.damage(BUILDS_ON_LOSS))?;
            let pushed = builder.push(row, stream, &[translated.into()]);
            self.changes.insert(row.seq, pushed.map_err(|error| as_loss(row, error))?);
            self.renumbering.keep(event);
        }
        Ok(())
    }
}

const BUILDS_ON_LOSS: &str = "it builds on an event that is lost, or breaks the rules";

/// Restates damage that the new log found in `row` under the row's old number, which is the one
/// that the user knows.
fn as_loss(row: &Row, error: Error) -> Error {
    if error.is_damage() { row.damage(BUILDS_ON_LOSS).into() } else { error }
}

//! Proving that a log or an export is what was written, and that the rules allow it.

use std::{
    collections::HashMap,
    fs::File,
    path::{Path, PathBuf},
};

use parlor_store::{Damage, Hash, Query, Row, Seq, Snapshot, Version};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    auditor::{Audited, Auditor},
    conveyor::convey,
    reseal::{cut_after, expect_log},
};
use crate::{
    Command, Error, GameId, GameKind, Handle, Result, Stream, Subject, by_subject,
    engine::{Replica, State},
    history::{ExportReader, Scope, transfer::export_format::fault_at},
    input::Decoding,
};

/// Checks the hash chain, replays every event under the rules, and compares snapshots with replay.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Verify {
    /// An export to check, in the place of the log.
    pub file: Option<PathBuf>,
    /// How to read it.
    #[serde(skip)]
    pub decoding: Decoding,
}

/// What [`Verify`] found.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Verification {
    /// Whether all is well.
    pub ok: bool,
    /// How many events were found sound.
    pub events: u64,
    /// The hash that vouches for them.
    pub head: Hash,
    /// The first thing that is wrong.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<String>,
}

impl Command for Verify {
    type Reply = Verification;

    fn run(self, engine: &Handle) -> Result<Verification> {
        let mut auditor = Auditor::default();
        let outcome = match &self.file {
            Some(path) => {
                let file = ExportFile::open(path, self.decoding)?;
                file.audit(engine, &mut auditor, |_, _| Ok(())).map(drop)
            }
            None => expect_log(engine).and_then(|()| audit_log(engine, &mut auditor)),
        };
        let problem = match outcome {
            Ok(()) => None,
            Err(error) if error.is_damage() || self.file.is_some() => Some(error.to_string()),
            Err(error) => return Err(error),
        };
        let head = auditor.head();
        Ok(Verification { ok: problem.is_none(), events: head.seq.0, head: head.hash, problem })
    }
}

pub(in crate::history) struct ExportFile<'a> {
    path: &'a Path,
    file: File,
    decoding: Decoding,
}

impl<'a> ExportFile<'a> {
    pub(in crate::history) fn open(path: &'a Path, decoding: Decoding) -> Result<Self> {
        let file = File::open(path).map_err(|cause| Error::in_file(path, cause))?;
        Ok(Self { path, file, decoding })
    }

    /// Audits every row, and hands the sound ones to `keep`. Names the game, if it is one.
    pub(in crate::history) fn audit(
        self,
        engine: &Handle,
        auditor: &mut Auditor,
        mut keep: impl FnMut(&Stream, &Row) -> Result<()> + Send,
    ) -> Result<Option<GameId>> {
        let total = self.file.metadata().map_or(0, |metadata| metadata.len());
        let named = |error| Error::in_file(self.path, error);
        let mut reader = ExportReader::new(self.decoding.read(self.file)).map_err(named)?;
        let mut first = None;
        let mut is_one_stream = true;
        convey(
            |to_auditor| {
                while let Some(row) = reader.next_row().map_err(named)? {
                    to_auditor.push((reader.line_number, row))?;
                    engine.report_progress(reader.bytes_read, total);
                }
                Ok(())
            },
            |rows| {
                for read in rows {
                    let (line, row) = read?;
                    let stream = auditor.audit(&row).map_err(|it| named(fault_at(line, it)))?;
                    is_one_stream &= *first.get_or_insert_with(|| stream.clone()) == stream;
                    keep(&stream, &row)?;
                }
                Ok(())
            },
        )?;
        match (reader.scope, first) {
            (Scope::Log, _) => Ok(None),
            (Scope::Game, Some(Stream::Game(game))) if is_one_stream => Ok(Some(game)),
            (Scope::Game, _) => Err(Error::in_file(self.path, "it does not hold just one game")),
        }
    }
}

fn audit_log(engine: &Handle, auditor: &mut Auditor) -> Result<()> {
    // An unreadable end is met below, once the events before it are counted.
    let total = engine.head().unwrap_or(Seq(u64::MAX));
    let mut snapshots = HashMap::new();
    for row in engine.rows(Query::all().through(total)) {
        let row = cut_after(row?, total)?;
        let stream = auditor.audit(&row)?;
        if row.version == Version(1) {
            by_subject!(&stream, S => {
                snapshots.insert(stream.clone(), Snapshots::of::<S>(engine, &row.stream)?);
            }, else {});
        }
        if let Some(snapshots) = snapshots.get_mut(&stream) {
            snapshots.compare(&row, stream.kind(), || auditor.save(&stream))?;
        }
        engine.report_progress(row.seq.0, total.0);
    }
    engine.with_log(|log| log.inspect())
}

/// A subject's snapshots that replay has yet to reach. Those that a reader would pass over are not here.
struct Snapshots {
    main: Option<Snapshot>,
    /// The auditor does not replay the second state, so that comes with a replica of its own.
    second: Option<(Snapshot, Box<dyn Audited>)>,
}

impl Snapshots {
    fn of<S: Subject>(engine: &Handle, stream: &str) -> Result<Self> {
        let stream = stream.to_owned();
        let [main, second] = engine.with_log(move |log| {
            Ok([S::LAYOUT, S::SecondState::LAYOUT].map(|layout| log.snapshot(&stream, layout?)))
        })?;
        let replica = || Box::<Replica<S::SecondState>>::default() as Box<dyn Audited>;
        Ok(Self { main, second: second.map(|snapshot| (snapshot, replica())) })
    }

    fn compare(
        &mut self,
        row: &Row,
        kind: GameKind,
        main: impl FnOnce() -> Option<Vec<u8>>,
    ) -> Result<(), Damage> {
        let same = |snapshot: Snapshot, replayed| match replayed {
            Some(state) if state == snapshot.state => Ok(()),
            _ => Err(row.damage("the snapshot taken after it differs from replay")),
        };
        if let Some((_, replica)) = &mut self.second {
            replica.audit(row, kind)?;
        }
        if let Some((snapshot, replica)) = self.second.take_if(|it| it.0.row.seq == row.seq) {
            same(snapshot, replica.save())?;
        }
        let due = self.main.take_if(|snapshot| snapshot.row.seq == row.seq);
        due.map_or(Ok(()), |snapshot| same(snapshot, main()))
    }
}

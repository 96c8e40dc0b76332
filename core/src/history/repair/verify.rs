//! Verification: checking that a log or an export is what was written, and that the rules allow it.
//!
//! Every row goes through the auditor. For a log, each snapshot is also compared with the state that
//! replay gives at that point, and SQLite checks its own pages and indexes.

use std::{collections::HashMap, path::PathBuf};

use parlor_store::{Damage, Hash, Query, Row, Seq, Snapshot, Version};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    auditor::{Audited, Auditor},
    rebuild::cut_after,
};
use crate::{
    Command, GameKind, Handle, Result, Subject, by_subject,
    engine::{Replica, State},
    history::{source::expect_log, transfer::export_file::ExportFile},
    input::Decoding,
};

/// Checks the hash chain, replays every event under the rules, and compares snapshots with replay.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Verify {
    /// An export to check, in the place of the log.
    pub file: Option<PathBuf>,
    /// How to turn the file's bytes into text.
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
    /// The hash of the last sound row, which covers all the rows before it.
    pub head: Hash,
    /// The first thing that is wrong.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<String>,
}

impl Command for Verify {
    type Reply = Verification;

    fn run(self, engine: &Handle) -> Result<Verification> {
        // Rows from before and after a redaction do not fit together, and would look like damage.
        engine.retry_if_redacted(|engine| self.attempt(engine))
    }
}

impl Verify {
    fn attempt(&self, engine: &Handle) -> Result<Verification> {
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

fn audit_log(engine: &Handle, auditor: &mut Auditor) -> Result<()> {
    // If the log's end is unreadable, the loop fails there, after counting the sound events.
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

/// The snapshots of one tree or language that replay has yet to reach. A snapshot whose checksum
/// fails is left out, since no reader would use it.
struct Snapshots {
    main: Option<Snapshot>,
    /// The snapshot of the stream's second state, such as a tree's evidence. The auditor does not
    /// replay that state, so a replica for it is kept beside the snapshot.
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

    /// Checks any snapshot that was taken just after `row`. `main` gives the replayed main state.
    fn compare(
        &mut self,
        row: &Row,
        kind: Option<GameKind>,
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

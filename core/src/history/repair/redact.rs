//! Redaction: writing the same history again, with one text nowhere in it.
//!
//! Every event keeps its number and its time, and only its words change. The result goes to a new
//! file, or takes the place of the log's contents.

use std::{collections::BTreeSet, path::PathBuf};

use parlor_store::{Log, Query};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{censor::Censor, rebuild::copy_rows};
use crate::{
    AnyEvent, Command, Error, Handle, Result, Stream, Text,
    engine::Words,
    history::source::{expect_log, log_path, prepare_to_copy},
};

/// Writes a copy of the log in which a text is blanked wherever a person wrote it.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Redact {
    /// The text, in any letter case and Unicode form.
    pub text: Text,
    /// A file that does not exist.
    pub into: PathBuf,
}

/// Blanks a text in the log itself, all at once, and leaves it in none of the log's files.
///
/// Other parlors may have the log open. Their writes wait until this is done.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RedactInPlace {
    /// The text, in any letter case and Unicode form.
    pub text: Text,
}

/// Asks what a redaction would alter, and writes nothing.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PreviewRedaction {
    /// The text, in any letter case and Unicode form.
    pub text: Text,
}

/// What a redaction wrote.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Redacted {
    /// How many events the redacted log has. It loses none.
    pub events: u64,
    /// How many of them were altered.
    pub altered: u64,
    /// What the altered texts and names have become.
    pub texts: BTreeSet<String>,
}

impl Command for Redact {
    type Reply = Redacted;

    fn run(self, engine: &Handle) -> Result<Redacted> {
        prepare_to_copy(engine)?;
        Log::create(&self.into, |loader| {
            redact(engine, &self.text, |engine, alter| copy_rows(engine, loader, alter).map(drop))
        })
    }
}

impl Command for RedactInPlace {
    type Reply = Redacted;

    fn run(self, engine: &Handle) -> Result<Redacted> {
        if engine.is_pinned() {
            return Err(Error::Refused("the past can be read but not changed".into()));
        }
        expect_log(engine)?;
        let path = log_path(engine)?;
        // The caller's engine cannot do the reading, as it may be stuck on a write that waits for
        // the lock which the rewrite holds.
        let reader = engine.with_engine_on(&path)?;
        Log::rewrite(&path, |loader| {
            redact(&reader, &self.text, |engine, alter| copy_rows(engine, loader, alter).map(drop))
        })
    }
}

impl Command for PreviewRedaction {
    type Reply = Redacted;

    fn run(self, engine: &Handle) -> Result<Redacted> {
        expect_log(engine)?;
        redact(engine, &self.text, |engine, alter| {
            let last = engine.head()?;
            engine.rows(Query::all()).try_for_each(|row| {
                let (mut stream, mut events) = AnyEvent::decode_through(&row?, last)?;
                alter(&mut stream, &mut events);
                Ok(())
            })
        })
    }
}

type Alter<'a> = &'a mut dyn FnMut(&mut Stream, &mut [AnyEvent]);

/// Blanks the text in each row that `go_through_rows` reads from the log as it is now.
fn redact(
    engine: &Handle,
    text: &Text,
    go_through_rows: impl FnOnce(&Handle, Alter) -> Result<()>,
) -> Result<Redacted> {
    let engine = &engine.tied_to_generation().pinned()?;
    let censor = Censor::new(text, engine)?;
    let mut altered = 0;
    let mut texts = BTreeSet::new();
    let note = &mut |text: &str| _ = texts.insert(text.to_owned());
    go_through_rows(engine, &mut |stream, events| {
        let is_renamed =
            stream.name_mut().is_some_and(|name| censor.redact_words(Words::Name(name), note));
        for event in events {
            altered += u64::from(censor.redact_event(event, note) || is_renamed);
        }
    })?;
    Ok(Redacted { events: engine.head()?.0, altered, texts })
}

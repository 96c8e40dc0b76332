//! A new log with the same history, and one text nowhere in it.

use std::{collections::BTreeSet, path::PathBuf};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    censor::Censor,
    reseal::{expect_log, rewrite},
};
use crate::{Command, Handle, Result, Text, engine::Words};

/// Writes a copy of the log in which a text is blanked wherever a person wrote it.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Redact {
    /// The text, in any letter case and Unicode form.
    pub text: Text,
    /// A file that does not exist.
    pub into: PathBuf,
}

/// What [`Redact`] wrote.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Redacted {
    /// The events in the new log, which has them all.
    pub events: u64,
    /// How many of them were altered.
    pub altered: u64,
    /// What the altered texts and names have become.
    pub texts: BTreeSet<String>,
}

impl Command for Redact {
    type Reply = Redacted;

    fn run(self, engine: &Handle) -> Result<Redacted> {
        expect_log(engine)?;
        let engine = &engine.pinned()?;
        let censor = Censor::new(&self.text, engine)?;
        let mut altered = 0;
        let mut texts = BTreeSet::new();
        let note = &mut |text: &str| _ = texts.insert(text.to_owned());
        let head = rewrite(engine, &self.into, |stream, events| {
            let is_renamed =
                stream.name_mut().is_some_and(|name| censor.words(Words::Name(name), note));
            for event in events {
                altered += u64::from(censor.event(event, note) || is_renamed);
            }
        })?;
        Ok(Redacted { events: head.seq.0, altered, texts })
    }
}

//! A new log with the same history, and one text nowhere in it.

use std::{ops::Deref, path::PathBuf, str::FromStr};

use regex::{NoExpand, Regex};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::{AnyEvent, reseal::rewrite};
use crate::{
    Command, Error, Handle, Name, Result, Stream, Text,
    engine::{Event, Words},
};

/// The first of these that does not itself hold the text stands in for it.
const STAND_INS: [&str; 2] = ["[redacted]", "***"];

/// Writes a copy of the log in which a text is blanked wherever a person wrote it.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Redact {
    /// The text, in any letter case and Unicode form.
    pub text: Text,
    /// A file that does not exist.
    pub into: PathBuf,
}

/// What [`Redact`] wrote.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Redacted {
    /// The events in the new log, which has them all.
    pub events: u64,
    /// How many of them were altered.
    pub altered: u64,
}

impl Command for Redact {
    type Reply = Redacted;

    fn run(self, engine: &Handle) -> Result<Redacted> {
        let (censor, mut altered) = (Censor::new(&self.text)?, 0);
        let head = rewrite(engine, &self.into, |stream, events| {
            if let Stream::Tree(name) | Stream::Language(name) = stream {
                censor.words(Words::Name(name));
            }
            altered += events.iter_mut().map(|event| u64::from(censor.event(event))).sum::<u64>();
        })?;
        Ok(Redacted { events: head.seq.0, altered })
    }
}

struct Censor<'a> {
    text: &'a Text,
    pattern: Regex,
    stand_in: &'static str,
}

impl<'a> Censor<'a> {
    fn new(text: &'a Text) -> Result<Self> {
        let words =
            text.split_whitespace().map(|word| regex::escape(&String::from_iter(word.nfc())));
        let pattern = Vec::from_iter(words).join(r"\s+").replace('’', "'").replace('\'', "['’]");
        let pattern = Regex::new(&format!("(?i){pattern}"))
            .map_err(|_| Error::Invalid("the text to redact is too long".into()))?;
        let stand_in = STAND_INS[usize::from(pattern.is_match(STAND_INS[0]))];
        Ok(Self { text, pattern, stand_in })
    }

    /// Whether the event was altered.
    fn event(&self, event: &mut AnyEvent) -> bool {
        let mut altered = false;
        event.visit_words(&mut |words| altered |= self.words(words));
        if let AnyEvent::Language(event) = event
            && let Some(counts) = event.counts_mut()
        {
            let censored = counts.without(self.text);
            altered |= std::mem::replace(counts, censored) != *counts;
        }
        altered
    }

    fn words(&self, words: Words) -> bool {
        match words {
            Words::Text(text) => self.replace::<Text>(text),
            Words::Name(name) => self.replace::<Name>(name),
        }
    }

    fn replace<T: FromStr + Deref<Target = str>>(&self, words: &mut T) -> bool {
        let composed = String::from_iter(words.nfc());
        if !self.pattern.is_match(&composed) {
            return false;
        }
        let blanked = self.pattern.replace_all(&composed, NoExpand(self.stand_in));
        // All of it goes if the stand-in makes it too long, or spells the text anew with its neighbours.
        let in_part = blanked.parse().ok().filter(|_| !self.pattern.is_match(&blanked));
        if let Some(censored) = in_part.or_else(|| self.stand_in.parse().ok()) {
            *words = censored;
        }
        true
    }
}

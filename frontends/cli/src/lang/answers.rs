//! Verdicts as they are printed.

use parlor_core::lang::{Identifier, Shipped, UNDETERMINED, Verdict};
use serde::Serialize;

use super::explain;
use crate::console::Console;

/// Who reads the answers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reader {
    Person,
    Pipe,
    Json,
}

impl Reader {
    pub(super) fn of(console: &Console) -> Self {
        match (console.is_json(), console.is_for_a_person()) {
            (true, _) => Self::Json,
            (_, true) => Self::Person,
            _ => Self::Pipe,
        }
    }

    /// A verdict in one line of text.
    pub(super) fn line(self, verdict: &Verdict) -> String {
        if self == Self::Person { in_words(verdict) } else { verdict.code().to_owned() }
    }
}

/// An identifier and the form of its answers. Any thread may use it.
pub(super) struct Answers<'a> {
    pub identifier: &'a Identifier,
    pub reader: Reader,
    explain: bool,
}

impl<'a> Answers<'a> {
    pub(super) fn new(identifier: &'a Identifier, console: &Console, explain: bool) -> Self {
        Self { identifier, reader: Reader::of(console), explain }
    }

    /// What to print for one text.
    pub(super) fn to(&self, text: &str) -> Vec<u8> {
        (self.in_full(text) + "\n").into_bytes()
    }

    /// What to print for each line of `text`.
    pub(super) fn to_lines(&self, text: &str) -> Vec<u8> {
        if self.reader != Reader::Pipe || self.explain {
            return text.lines().flat_map(|line| self.to(line)).collect();
        }
        let mut codes = Vec::new();
        self.identifier.for_each_line(text, |language| {
            codes.extend_from_slice(language.map_or(UNDETERMINED, |it| it).as_bytes());
            codes.push(b'\n');
        });
        codes
    }

    fn in_full(&self, text: &str) -> String {
        match (self.reader, self.explain) {
            (Reader::Json, true) => json(&self.identifier.explain(text)),
            (Reader::Json, false) => json(&self.identifier.identify(text)),
            (_, true) => {
                let explanation = self.identifier.explain(text);
                format!("{}{}", in_words(&explanation.verdict), explain::details(&explanation))
            }
            (reader, false) => reader.line(&self.identifier.identify(text)),
        }
    }
}

fn json(answer: &impl Serialize) -> String {
    serde_json::to_string(answer).expect("a verdict's keys are all text")
}

fn in_words(verdict: &Verdict) -> String {
    let Some(language) = &verdict.language else {
        return format!("{UNDETERMINED}  no known language");
    };
    let name = Shipped::find(language).map(|it| format!("{}, ", it.name)).unwrap_or_default();
    format!("{language}  {name}{:.0}% sure", 100.0 * verdict.confidence)
}

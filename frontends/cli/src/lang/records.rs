//! `parlor lang identify --jsonl`: JSON Lines copied through, with fields added to each record.

use std::{
    borrow::Cow,
    io::{self, BufRead},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use super::{
    answers::{Answers, write_thousandths},
    json::{self, Scanned},
    lines::{Lines, Overlong},
    parallel::{self, Stop},
};
use crate::console::Console;

/// A record that has a field `language` of its own keeps it as `input_language`.
const EARLIER: &str = "input_";

/// A line of the input.
struct Record<'a> {
    /// All that comes before the added fields, and all that comes after. A blank line gets none.
    head: Cow<'a, str>,
    tail: &'a str,
    text: Option<Cow<'a, str>>,
}

pub(super) fn label(
    input: impl BufRead + Send,
    field: &str,
    answers: &Answers,
    console: &mut Console,
) -> Result<(), Stop> {
    let added =
        &["language", "confidence", "script", "spans"][..3 + usize::from(answers.has_spans)];
    let has_records = AtomicBool::new(false);
    let has_field = AtomicBool::new(false);
    parallel::map_in_order(Lines::new(input, Overlong::Refuse), console, |batch, printed| {
        let text = batch.text();
        let mut records = Vec::new();
        let parsed = text.lines().enumerate().try_for_each(|(index, line)| {
            let record = Record::parse(line, field, added);
            records.push(record.map_err(|_| batch.fault(index, "is not a JSON object"))?);
            Ok(())
        });
        has_records.fetch_or(records.iter().any(|it| !it.tail.is_empty()), Relaxed);
        has_field.fetch_or(records.iter().any(|it| it.text.is_some()), Relaxed);
        print(&records, answers, printed);
        parsed
    })?;
    if has_records.into_inner() && !has_field.into_inner() {
        return Err(Stop::Input(io::Error::other(format!(
            "no record has text in a field “{field}”"
        ))));
    }
    Ok(())
}

fn print(records: &[Record], answers: &Answers, printed: &mut Vec<u8>) {
    let mut unanswered = records.iter();
    answers.identifier.for_each(records.iter().map(Record::text), |guess| {
        let record = unanswered.next().expect("each text gets one answer");
        printed.extend_from_slice(record.head.as_bytes());
        if !record.tail.is_empty() {
            printed.extend((!record.head.trim_end().ends_with('{')).then_some(b','));
            printed.extend_from_slice(b"\"language\":");
            serde_json::to_writer(&mut *printed, &guess.language).expect("it is text");
            printed.extend_from_slice(b",\"confidence\":");
            write_thousandths(guess.confidence, printed);
            printed.extend_from_slice(b",\"script\":");
            serde_json::to_writer(&mut *printed, &guess.script).expect("it is text");
            if answers.has_spans {
                printed.extend_from_slice(b",\"spans\":");
                let spans = answers.identifier.spans(record.text());
                serde_json::to_writer(&mut *printed, &spans).expect("they are numbers and text");
            }
        }
        printed.extend_from_slice(record.tail.as_bytes());
        printed.push(b'\n');
    });
}

impl<'a> Record<'a> {
    /// A record is copied as it was written, unless some of its fields must make way for `added`.
    fn parse(line: &'a str, field: &str, added: &[&str]) -> serde_json::Result<Self> {
        if line.trim().is_empty() {
            return Ok(Self { head: line.into(), tail: "", text: None });
        }
        // A field that holds no string fails the first reading, and is passed over in the second.
        let Scanned { text, has_added } =
            json::scan(line, Some(field), added).or_else(|_| json::scan(line, None, added))?;
        let (head, tail) = line.split_at(line.trim_end().len() - 1);
        if !has_added {
            return Ok(Self { head: head.into(), tail, text });
        }
        // An `input_language` from an earlier run gets the prefix again, so that no names collide.
        let kept = json::fields(line)?.into_iter().map(|(key, value)| {
            let is_in_the_way = added.contains(&key.trim_start_matches(EARLIER));
            let key = [if is_in_the_way { EARLIER } else { "" }, &key].concat();
            format!("{}:{value}", serde_json::json!(key))
        });
        Ok(Self { head: format!("{{{}", Vec::from_iter(kept).join(",")).into(), tail, text })
    }

    fn text(&self) -> &str {
        self.text.as_deref().unwrap_or_default()
    }
}

//! `parlor lang identify --jsonl`: JSON Lines copied through, with fields added to each record.

use std::{
    borrow::Cow,
    fmt,
    io::{self, BufRead},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, Visitor},
};
use serde_json::value::RawValue;

use super::{
    answers::{Answers, write_thousandths},
    lines::{Lines, Overlong},
    parallel::{self, Stop},
};
use crate::console::Console;

/// Goes before the name of a record's own field, if an added one has that name.
const EARLIER: &str = "input_";

/// A line of the input.
struct Record<'a> {
    /// All that comes before the added fields, and all that comes after. A blank line gets none.
    head: Cow<'a, str>,
    tail: &'a str,
    text: Option<Cow<'a, str>>,
}

/// A JSON string, copied only if it has escapes. Half of a surrogate pair, as is left where a
/// program cut a message short, is replaced.
struct Unescaped<'a>(Cow<'a, str>);

pub(super) fn label(
    input: impl BufRead + Send,
    field: &str,
    answers: &Answers,
    console: &mut Console,
) -> Result<(), Stop> {
    let added = &["language", "confidence", "spans"][..2 + usize::from(answers.has_spans)];
    let (has_records, has_field) = (AtomicBool::new(false), AtomicBool::new(false));
    parallel::map_in_order(Lines::new(input, Overlong::Refuse), console, |batch, printed| {
        let (text, mut records, mut fields) = (batch.text(), Vec::new(), Vec::new());
        let parsed = text.lines().enumerate().try_for_each(|(index, line)| {
            let record = Record::parse(line, field, added, &mut fields);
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

type Fields<'a> = Vec<(Unescaped<'a>, &'a RawValue)>;

impl<'a> Record<'a> {
    /// A record is copied as it was written, unless some of its fields must make way for `added`.
    fn parse(
        line: &'a str,
        field: &str,
        added: &[&str],
        fields: &mut Fields<'a>,
    ) -> serde_json::Result<Self> {
        if line.trim().is_empty() {
            return Ok(Self { head: line.into(), tail: "", text: None });
        }
        fields.clear();
        let mut json = serde_json::Deserializer::from_str(line);
        json.deserialize_map(Collect(fields))?;
        json.end()?;
        let value = fields.iter().rfind(|(key, _)| key.0 == field).map(|(_, value)| value.get());
        let text = value.and_then(Unescaped::of).map(|text| text.0);
        let (head, tail) = line.split_at(line.trim_end().len() - 1);
        if !fields.iter().any(|(key, _)| added.contains(&&*key.0)) {
            return Ok(Self { head: head.into(), tail, text });
        }
        // The fields of an earlier run move too, so that no two get the same name.
        let kept = fields.iter().map(|(Unescaped(key), value)| {
            let is_in_the_way = added.contains(&key.trim_start_matches(EARLIER));
            let key = [if is_in_the_way { EARLIER } else { "" }, key].concat();
            format!("{}:{value}", serde_json::json!(key))
        });
        Ok(Self { head: format!("{{{}", Vec::from_iter(kept).join(",")).into(), tail, text })
    }

    fn text(&self) -> &str {
        self.text.as_deref().unwrap_or_default()
    }
}

impl<'a> Unescaped<'a> {
    /// Of a JSON value, if it is a string.
    fn of(json: &'a str) -> Option<Self> {
        let inside = json.strip_prefix('"')?.strip_suffix('"')?;
        if !inside.contains('\\') {
            return Some(Self(inside.into()));
        }
        let bytes = serde_json::Deserializer::from_str(json).deserialize_bytes(Lossy).ok()?;
        Some(Self(bytes.into()))
    }
}

impl<'de> Deserialize<'de> for Unescaped<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let json = <&RawValue>::deserialize(deserializer)?.get();
        Self::of(json).ok_or_else(|| serde::de::Error::custom("a key is a string"))
    }
}

struct Lossy;

impl Visitor<'_> for Lossy {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<String, E> {
        Ok(super::lines::as_text(bytes).into_owned())
    }
}

struct Collect<'a, 'de>(&'a mut Fields<'de>);

impl<'de> Visitor<'de> for Collect<'_, 'de> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(field) = map.next_entry()? {
            self.0.push(field);
        }
        Ok(())
    }
}

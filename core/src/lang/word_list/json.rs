//! Rewrites a word list in JSON as CSV, so that it is read by the same rules as any other.

use std::io::Read;

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;

use super::options::or_all_text;
use crate::{FileError, csv_cell};

const MAX_BYTES: u64 = 64 << 20;

#[derive(Deserialize)]
#[serde(untagged)]
enum Json {
    Words(Vec<String>),
    Rows(Vec<Vec<Value>>),
    Records(Vec<IndexMap<String, Value>>),
    ByWord(IndexMap<String, Value>),
}

pub fn starts_like_json(head: &str) -> bool {
    let inside = head.trim_start_matches(|it: char| "[{".contains(it) || it.is_whitespace());
    head.trim_start().starts_with(['[', '{']) && inside.starts_with('"')
}

/// Takes one flat list or object, or JSON Lines.
pub fn json_as_csv(input: impl Read) -> Result<String, FileError> {
    let mut text = String::new();
    input.take(MAX_BYTES).read_to_string(&mut text)?;
    let cause = "it starts like JSON, but is not one flat list of words of at most 64 MB";
    let refusal = || or_all_text(FileError::new(cause));
    let json_lines = || {
        let records = serde_json::Deserializer::from_str(&text).into_iter();
        records.collect::<Result<_, _>>().ok().map(Json::Records)
    };
    let is_nested = |value: &Value| value.is_array() || value.is_object();
    Ok(match serde_json::from_str(&text).ok().or_else(json_lines).ok_or_else(refusal)? {
        Json::Words(words) => words.into_iter().map(|word| line([&word.into()])).collect(),
        Json::Rows(rows) => rows.iter().map(line).collect(),
        // The keys are the first record's. Too many of them would make every short record long.
        Json::Records(records) => {
            let first = records.first().filter(|it| it.len() <= 100).ok_or_else(refusal)?;
            let keys = Vec::from_iter(first.keys().map(|key| Value::from(&**key)));
            let row = |record: &IndexMap<_, _>| {
                line(first.keys().map(|key| record.get(key).unwrap_or(&Value::Null)))
            };
            [line(&keys)].into_iter().chain(records.iter().map(row)).collect()
        }
        // A few keys over lists, as in `{"words": […]}`, are not words themselves.
        Json::ByWord(map) if map.len() < 10 && map.values().any(is_nested) => return Err(refusal()),
        Json::ByWord(map) => {
            map.into_iter().map(|(word, value)| line([&word.into(), &value])).collect()
        }
    })
}

fn line<'a>(values: impl IntoIterator<Item = &'a Value>) -> String {
    let cell = |value: &Value| match value {
        Value::String(text) => csv_cell(&text.replace(['\n', '\r'], " ")),
        Value::Number(number) => number.to_string(),
        _ => String::new(),
    };
    Vec::from_iter(values.into_iter().map(cell)).join(",") + "\n"
}

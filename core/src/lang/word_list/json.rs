//! Lists in JSON, which are rewritten as lines of cells and then read like any other.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
#[serde(untagged)]
enum Json {
    Words(Vec<String>),
    Rows(Vec<Vec<Value>>),
    Records(Vec<IndexMap<String, Value>>),
    ByWord(IndexMap<String, Value>),
}

pub(super) fn starts(head: &str) -> bool {
    let is_opening = |letter: char| "[{".contains(letter) || letter.is_whitespace();
    head.trim_start().starts_with(['[', '{'])
        && head.trim_start_matches(is_opening).starts_with('"')
}

/// The entries of a list, or of JSON Lines, with tabs between their cells.
pub(super) fn as_lines(text: &str) -> Option<String> {
    let json_lines = || {
        let records = serde_json::Deserializer::from_str(text).into_iter();
        records.collect::<Result<_, _>>().ok().map(Json::Records)
    };
    let lines: Vec<String> = match serde_json::from_str(text).ok().or_else(json_lines)? {
        Json::Words(words) => words,
        Json::Rows(rows) => rows.iter().map(|row| line(row.iter().map(cell))).collect(),
        Json::Records(records) => {
            let keys = records.first()?.keys();
            let row = |record: &IndexMap<String, Value>| {
                line(keys.clone().map(|key| record.get(key).map(cell).unwrap_or_default()))
            };
            [line(keys.clone().cloned())].into_iter().chain(records.iter().map(row)).collect()
        }
        // Its keys name lists or settings, and are not words.
        Json::ByWord(map) if map.len() < 10 && map.values().any(is_nested) => return None,
        Json::ByWord(map) => {
            map.into_iter().map(|(word, value)| line([word, cell(&value)])).collect()
        }
    };
    Some(lines.join("\n"))
}

fn is_nested(value: &Value) -> bool {
    value.is_array() || value.is_object()
}

fn cell(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => number.to_string(),
        Value::Null | Value::Bool(_) => String::new(),
        Value::Array(_) | Value::Object(_) => "…".into(),
    }
}

fn line(cells: impl IntoIterator<Item = String>) -> String {
    let plain = |cell: String| cell.replace(['\t', '\n', '\r', '"'], " ");
    Vec::from_iter(cells.into_iter().map(plain)).join("\t")
}

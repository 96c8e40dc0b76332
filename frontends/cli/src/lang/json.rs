//! Reads one field of a JSON object without building the whole object, for `--jsonl`.

use std::{borrow::Cow, fmt};

use serde::{
    Deserialize, Deserializer,
    de::{IgnoredAny, MapAccess, Visitor},
};
use serde_json::value::RawValue;

use super::lines::as_text;

/// What one pass over an object found.
#[derive(Default)]
pub(super) struct Scanned<'a> {
    pub text: Option<Cow<'a, str>>,
    pub has_added: bool,
}

/// Reads the string in `field`, and notes whether any key is among `added`.
pub(super) fn scan<'a>(
    object: &'a str,
    field: Option<&str>,
    added: &[&str],
) -> serde_json::Result<Scanned<'a>> {
    let mut json = serde_json::Deserializer::from_str(object);
    let scanned = json.deserialize_map(Scan { field, added })?;
    json.end().map(|()| scanned)
}

/// Every key in order, with its value as it was written.
pub(super) fn fields(object: &str) -> serde_json::Result<Vec<(Cow<'_, str>, &RawValue)>> {
    serde_json::Deserializer::from_str(object).deserialize_map(Fields)
}

struct Scan<'a> {
    field: Option<&'a str>,
    added: &'a [&'a str],
}

impl<'de> Visitor<'de> for Scan<'_> {
    type Value = Scanned<'de>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut scanned = Scanned::default();
        while let Some(Lossy(key)) = map.next_key()? {
            scanned.has_added |= self.added.contains(&&*key);
            if self.field == Some(&key) {
                scanned.text = Some(map.next_value::<Lossy>()?.0);
            } else {
                map.next_value::<IgnoredAny>()?;
            }
        }
        Ok(scanned)
    }
}

struct Fields;

impl<'de> Visitor<'de> for Fields {
    type Value = Vec<(Cow<'de, str>, &'de RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut fields = Vec::new();
        while let Some((Lossy(key), value)) = map.next_entry()? {
            fields.push((key, value));
        }
        Ok(fields)
    }
}

/// A JSON string, copied only if it has escapes. Half of a surrogate pair, as is left where a
/// program cut a message short, is replaced.
struct Lossy<'a>(Cow<'a, str>);

impl<'de> Deserialize<'de> for Lossy<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_bytes(Bytes).map(Self)
    }
}

struct Bytes;

impl<'de> Visitor<'de> for Bytes {
    type Value = Cow<'de, str>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_borrowed_bytes<E>(self, bytes: &'de [u8]) -> Result<Self::Value, E> {
        Ok(as_text(bytes))
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Self::Value, E> {
        Ok(as_text(bytes).into_owned().into())
    }
}

//! Counts in events: bytes as they are for postcard, a map that people can read for JSON.

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::{Counts, packing};
use crate::{
    gram::{Gram, ORDER},
    letters::FOLDING,
};

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct Readable {
    order: u8,
    folding: u8,
    grams: BTreeMap<String, u64>,
}

impl Serialize for Counts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            return serializer.serialize_bytes(self.bytes());
        }
        let grams = packing::unpack(self.bytes()).map_err(ser::Error::custom)?;
        let grams = grams.into_iter().map(|(gram, count)| (gram.to_string(), count)).collect();
        Readable { order: ORDER as u8, folding: FOLDING, grams }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Counts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return deserializer.deserialize_bytes(Packed);
        }
        let Readable { order, folding, grams } = Readable::deserialize(deserializer)?;
        packing::check_version(order, folding).map_err(de::Error::custom)?;
        let parse = |(text, count): (String, u64)| match Gram::parse(&text) {
            Some(gram) if count > 0 => Ok((gram, count)),
            _ => Err(de::Error::custom(format!("no text gives the n-gram {text:?} {count} times"))),
        };
        grams.into_iter().map(parse).collect::<Result<_, _>>().map(Self::from_grams)
    }
}

struct Packed;

impl de::Visitor<'_> for Packed {
    type Value = Counts;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("packed n-gram counts")
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Counts, E> {
        packing::Header::read(bytes).map_err(E::custom)?;
        Ok(Counts::from_bytes(bytes))
    }
}

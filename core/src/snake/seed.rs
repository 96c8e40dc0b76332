//! How a seed is written in JSON.
//!
//! JavaScript rounds whole numbers from 2^53 up, and a rounded seed is another game. So such a seed is
//! written as a string of digits. In the log, which is not JSON, a seed is always a number.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serializer, de};

const MAX_EXACT_IN_JAVASCRIPT: u64 = (1 << 53) - 1;

/// A number, or its digits as a string. From 2^53 up, parlor writes the string.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "a seed is a whole number from 0 to 2^64 - 1")]
#[schemars(rename = "Seed")]
pub(super) enum Written {
    Number(u64),
    Digits(String),
}

pub(super) fn serialize<S: Serializer>(seed: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    if serializer.is_human_readable() && *seed > MAX_EXACT_IN_JAVASCRIPT {
        return serializer.collect_str(seed);
    }
    serializer.serialize_u64(*seed)
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    if !deserializer.is_human_readable() {
        return u64::deserialize(deserializer);
    }
    match Written::deserialize(deserializer)? {
        Written::Number(seed) => Ok(seed),
        Written::Digits(digits) => digits.parse().map_err(de::Error::custom),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use crate::snake::Setup;

    #[test]
    fn a_large_seed_is_written_as_a_string_and_read_in_both_forms() {
        let setup = |seed| Setup { seed, ..Setup::default() };
        assert_eq!(json!(setup(7))["seed"], 7);
        assert_eq!(json!(setup(1 << 53))["seed"], "9007199254740992");
        for seed in [json!(u64::MAX), json!(u64::MAX.to_string())] {
            assert_eq!(from_value::<Setup>(json!({ "seed": seed })).unwrap(), setup(u64::MAX));
        }
    }
}

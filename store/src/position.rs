//! The two numbers that an event has: its [`Seq`] in the whole log, and its [`Version`] in its own
//! stream. They are separate types, so that one cannot be used for the other.

use std::{
    fmt,
    num::ParseIntError,
    ops::{Add, Sub},
    str::FromStr,
};

use rusqlite::types::{Assign, FromSql, FromSqlResult, ToSql, ValueRef};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

macro_rules! position {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
        pub struct $name(pub u64);

        impl Add<u64> for $name {
            type Output = Self;

            fn add(self, events: u64) -> Self {
                Self(self.0.saturating_add(events))
            }
        }

        impl Sub<u64> for $name {
            type Output = Self;

            fn sub(self, events: u64) -> Self {
                Self(self.0.saturating_sub(events))
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl FromStr for $name {
            type Err = ParseIntError;

            fn from_str(digits: &str) -> Result<Self, ParseIntError> {
                digits.parse().map(Self)
            }
        }

        impl ToSql for $name {
            fn to_sql(&self, slot: Assign) -> rusqlite::Result<()> {
                slot.assign_int(self.0.try_into().unwrap_or(i64::MAX))
            }
        }

        impl FromSql for $name {
            fn column_result(value: ValueRef) -> FromSqlResult<Self> {
                Ok(Self(value.as_i64()?.unsigned_abs()))
            }
        }
    };
}

position! {
    /// An event's number in the whole log, counted from 1. Zero is before the first event.
    Seq
}

position! {
    /// An event's number in its stream, counted from 1. Zero is before the first event.
    Version
}

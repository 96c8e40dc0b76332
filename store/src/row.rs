//! Rows, and the hash that chains them.
//!
//! A row's hash covers its contents and the hash of the row before. So the last row's hash changes
//! if anything in the log does. `docs/log-format.md` lists the bytes that are hashed.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{Damage, Seq, Version};

/// A BLAKE3 hash, written as 64 hexadecimal digits. The chain starts from all zeroes.
#[derive(Clone, Copy, Default, PartialEq, Eq, JsonSchema)]
#[schemars(with = "String")]
pub struct Hash(pub [u8; 32]);

impl fmt::Display for Hash {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        blake3::Hash::from_bytes(self.0).fmt(f)
    }
}

impl fmt::Debug for Hash {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Hash {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Hash {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let hash = blake3::Hash::from_hex(String::deserialize(deserializer)?);
        Ok(Self(hash.map_err(de::Error::custom)?.into()))
    }
}

/// The end of a log: its last event, and the hash of the row that holds it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Head {
    /// The last event.
    pub seq: Seq,
    /// The last row's hash, which depends on every row before it.
    pub hash: Hash,
}

/// Events that are to become a row, and have no numbers or hash yet.
#[derive(Debug, Clone, Default)]
pub struct Draft {
    /// The stream that they extend.
    pub stream: String,
    /// A label by which the row can be found without reading the others.
    pub kind: Option<String>,
    /// How many events `events` holds.
    pub count: u32,
    /// The encoded events.
    pub events: Vec<u8>,
    /// A few words for people who look at the table. They are never read back.
    pub summary: String,
}

/// Consecutive events of one stream, as stored.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Row {
    /// The first event's number in the log.
    pub seq: Seq,
    /// The number of the first event in the transaction that wrote the row.
    pub txn: Seq,
    /// The stream's name.
    pub stream: String,
    /// The first event's number in the stream.
    pub version: Version,
    /// How many events `events` holds.
    pub count: u32,
    /// When it was written, in Unix milliseconds.
    pub time_ms: i64,
    /// The label that [`Query::kind`](crate::Query::kind) finds.
    pub kind: Option<String>,
    /// The encoded events.
    pub events: Vec<u8>,
    /// The hash of the row before. It is stored so that each row can be checked alone.
    pub prev: Hash,
    /// The hash of all the other fields.
    pub hash: Hash,
}

impl Row {
    /// Numbers and hashes `draft` as the row that follows `head`.
    pub fn seal(draft: Draft, head: Head, txn: Seq, version: Version, time_ms: i64) -> Self {
        let Draft { stream, kind, count, events, summary: _ } = draft;
        let seq = head.seq + 1;
        let prev = head.hash;
        let hash = Hash::default();
        let row = Self { seq, txn, stream, version, count, time_ms, kind, events, prev, hash };
        Self { hash: row.digest(), ..row }
    }

    /// The head of a log that ends with this row.
    pub fn head(&self) -> Head {
        Head { seq: self.seq + u64::from(self.count) - 1, hash: self.hash }
    }

    /// The row, if its hash fits its contents.
    pub fn checked(self) -> Result<Self, Damage> {
        if self.hash == self.digest() {
            Ok(self)
        } else {
            Err(self.damage("its hash does not match"))
        }
    }

    /// Checks that the row is the next in a stream that has been read as far as `version`.
    pub fn continues(&self, version: Version) -> Result<(), Damage> {
        if self.version == version + 1 {
            return Ok(());
        }
        Err(self.damage("events before it in its stream are missing"))
    }

    /// A report that this row is damaged.
    pub fn damage(&self, cause: impl fmt::Display) -> Damage {
        Damage { seq: self.seq, stream: Some(self.stream.clone()), cause: cause.to_string() }
    }

    fn digest(&self) -> Hash {
        let kind = self.kind.as_deref().unwrap_or_default();
        let fields = [self.stream.as_bytes(), kind.as_bytes(), &self.events];
        // One call hashes much faster than many small updates.
        let mut bytes = Vec::with_capacity(256 + self.events.len());
        bytes.extend(self.prev.0);
        let time = self.time_ms.cast_unsigned();
        for number in [self.seq.0, self.txn.0, self.version.0, self.count.into(), time] {
            bytes.extend(number.to_le_bytes());
        }
        for field in fields {
            bytes.extend((field.len() as u64).to_le_bytes());
            bytes.extend(field);
        }
        Hash(blake3::hash(&bytes).into())
    }
}

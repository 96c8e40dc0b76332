//! The stored form of counts. It is part of the log's format, and never changes.

use serde::{Deserialize, Serialize};

use crate::{
    gram::{Gram, ORDER},
    letters::FOLDING,
};

/// Why bytes or JSON are not [`Counts`](super::Counts).
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BadCounts {
    /// Made by rules that this release does not have.
    #[error("the counts have order {order} and folding {folding}, which this release cannot read")]
    Version {
        /// The most symbols in one of their n-grams.
        order: u8,
        /// The version of the rules that folded their text.
        folding: u8,
    },
    /// Cut off, out of order, or holding what no text can give.
    #[error("the counts are damaged")]
    Damaged,
}

#[derive(Serialize, Deserialize)]
pub struct Header {
    pub folding: u8,
    pub order: u8,
    pub words: u64,
}

impl Header {
    pub fn read(bytes: &[u8]) -> Result<(Self, &[u8]), BadCounts> {
        let (header, rest) =
            postcard::take_from_bytes::<Self>(bytes).or(Err(BadCounts::Damaged))?;
        check_version(header.order, header.folding)?;
        Ok((header, rest))
    }
}

/// Sorted grams, front-coded: each is stored as what it adds to a prefix of the one before. The
/// three kinds of value are kept in separate columns, which compress better.
#[derive(Default, Serialize, Deserialize)]
struct Columns<Bytes, Text> {
    /// The number of symbols kept from the gram before, times 16, plus the number added.
    shapes: Bytes,
    added: Text,
    counts: Vec<u64>,
}

pub fn check_version(order: u8, folding: u8) -> Result<(), BadCounts> {
    let known = usize::from(order) == ORDER && folding == FOLDING;
    if known { Ok(()) } else { Err(BadCounts::Version { order, folding }) }
}

pub fn pack(sorted: &[(Gram, u64)]) -> Vec<u8> {
    let mut header = Header { folding: FOLDING, order: ORDER as u8, words: 0 };
    let mut columns = Columns::<Vec<u8>, String>::default();
    let mut previous = Gram::EMPTY;
    for &(gram, count) in sorted {
        let kept = gram.symbols().zip(previous.symbols()).take_while(|(a, b)| a == b).count();
        columns.shapes.push((kept << 4 | (gram.len() - kept)) as u8);
        columns.added.extend(gram.symbols().skip(kept));
        columns.counts.push(count);
        if gram.context() == Gram::START {
            header.words = header.words.saturating_add(count);
        }
        previous = gram;
    }
    postcard::to_stdvec(&(header, columns)).expect("numbers and text always encode")
}

/// The grams in order. Memory is at most a fixed multiple of `bytes`, whatever they hold.
pub fn unpack(bytes: &[u8]) -> Result<Vec<(Gram, u64)>, BadCounts> {
    let (_, rest) = Header::read(bytes)?;
    let columns: Columns<&[u8], &str> = postcard::from_bytes(rest).or(Err(BadCounts::Damaged))?;
    let mut added = columns.added.chars();
    let mut previous = Gram::EMPTY;
    let mut grams = Vec::with_capacity(columns.counts.len());
    for (&shape, count) in columns.shapes.iter().zip(columns.counts) {
        let mut gram = previous.beginning(usize::from(shape >> 4));
        for _ in 0..shape & 15 {
            gram = gram.then(added.next().ok_or(BadCounts::Damaged)?);
        }
        if gram <= previous || gram.context() == Gram::EMPTY || count == 0 {
            return Err(BadCounts::Damaged);
        }
        grams.push((gram, count));
        previous = gram;
    }
    Ok(grams)
}

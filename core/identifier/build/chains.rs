//! Merges the chains of all lanes.

use std::collections::BTreeMap;

use bytemuck::Zeroable;
use foldhash::HashMap;

use crate::{
    gram::{END, Gram},
    language::Language,
    smoothing::{UNSEEN_LETTERS, Weights},
    table::{
        chains::{Bucket, Entry, FullRow, START_ROW, UNSEEN_ROW},
        hashing,
        lanes::{self, LANES},
        word::points,
    },
};

/// A gram of each length gets a full row if this many lanes know it.
const LANES_FOR_A_ROW: [usize; 6] = [0, 4, 4, 16, 22, 22];
/// Of the sixteen places in a bucket, this many are taken on average.
const ENTRIES_PER_BUCKET: usize = 9;

pub fn compile(languages: &[Language]) -> (Vec<Bucket>, Vec<FullRow>) {
    let gibberish = letters_alone(languages);
    let chains = languages.iter().map(|language| &language.chain).chain([&gibberish]);
    let mut weights = Vec::new();
    for (lane, chain) in chains.enumerate() {
        weights.extend(chain.iter().map(|&(gram, weight)| (gram, lane as u8, weight)));
    }
    weights.sort_by_key(|&(gram, ..)| gram);

    let mut rows = vec![[0.0; LANES]; 2];
    let mut row_of = HashMap::from_iter([(Gram::EMPTY, UNSEEN_ROW), (Gram::START, START_ROW)]);
    let mut entries = Vec::new();
    for known in weights.chunk_by(|a, b| a.0 == b.0) {
        let gram = known[0].0;
        let hash = hashing::of_number(gram.bits());
        if known.len() >= LANES_FOR_A_ROW[gram.len()] && !row_of.contains_key(&gram) {
            // Every lane that knows a gram knows its suffix, which therefore has a row already.
            rows.push(rows[row_of[&gram.suffix()]]);
            let row = rows.len() - 1;
            row_of.insert(gram, row);
            let high = u8::try_from(LANES + (row >> 8)).expect("an entry can number every row");
            entries.push((hash, Entry([high, row as u8])));
        }
        for &(_, lane, weight) in known {
            match row_of.get(&gram) {
                Some(&row) => rows[row][usize::from(lane)] += weight,
                None => entries.extend(in_bytes(weight).map(|byte| (hash, Entry([lane, byte])))),
            }
        }
    }
    let stored = |row: [f32; LANES]| row.map(|weight| points(weight).to_le_bytes());
    (into_buckets(entries), rows.into_iter().map(stored).collect())
}

/// A weight as signed bytes that add up to it: nearly always one.
fn in_bytes(weight: f32) -> impl Iterator<Item = u8> {
    let mut rest = points(weight);
    std::iter::from_fn(move || {
        let part = rest.clamp(i8::MIN.into(), i8::MAX.into());
        rest -= part;
        (part != 0).then_some(part as u8)
    })
}

fn into_buckets(mut entries: Vec<(u64, Entry)>) -> Vec<Bucket> {
    entries.sort_unstable_by_key(|&(hash, Entry(bytes))| (hash, bytes));
    let mut buckets = vec![Bucket::zeroed(); entries.len() / ENTRIES_PER_BUCKET + Bucket::SPARE];
    let mut next = 0;
    for (hash, entry) in entries {
        next = next.max(16 * Bucket::first(hash, buckets.len()));
        let (bucket, place) = (&mut buckets[next / 16], next % 16);
        (bucket.tags[place], bucket.entries[place]) = (hashing::tag(hash), entry);
        next += 1;
    }
    buckets
}

/// The chain that knows how common each letter is in its script, and nothing of their order.
fn letters_alone(languages: &[Language]) -> Weights {
    const WORD_ENDS: f64 = 0.12;
    let mut shares = BTreeMap::from([(END, WORD_ENDS)]);
    for (language, lane) in languages.iter().zip(lanes::listed()) {
        let peers = lanes::listed().filter(|other| other.script == lane.script).count();
        let each = (1.0 - WORD_ENDS) / (peers * language.spellings.chars().count()) as f64;
        language.spellings.chars().for_each(|letter| *shares.entry(letter).or_default() += each);
    }
    let weight = |share: f64| -libm::log(1.0 + share * UNSEEN_LETTERS) as f32;
    let letters =
        shares.into_iter().map(|(letter, share)| (Gram::EMPTY.then(letter), weight(share)));
    letters.chain([(Gram::EMPTY, libm::log(UNSEEN_LETTERS) as f32)]).collect()
}

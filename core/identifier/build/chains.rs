//! Merges the Markov chains of a bank (the languages in the Latin script, or all the others) into
//! the rows and entries that `table::chains` reads.

use std::collections::BTreeMap;

use bytemuck::Zeroable;
use foldhash::HashMap;

use crate::{
    gram::{END, Gram},
    language::Language,
    smoothing::Weights,
    table::{
        chains::{
            Bucket, Buckets, Chains, ROW_FLOOR, ROW_STEP, START_ROW, UNSEEN_LETTERS, UNSEEN_ROW,
        },
        hashing,
        lanes::{self, BANK, Bank},
        word::{POINTS_PER_NAT, points},
    },
};

/// Of the sixteen places in a bucket, this many are taken on average.
const VALUES_PER_BUCKET: usize = 9;

pub struct Compiled {
    pub rows: Vec<[u8; BANK]>,
    pub directory: Vec<Bucket>,
    pub entries: Vec<Bucket>,
}

impl Compiled {
    pub fn chains(&self) -> Chains<'_> {
        let Self { rows, directory, entries } = self;
        Chains { rows, directory: Buckets(directory), entries: Buckets(entries) }
    }
}

/// A gram of this length gets a dense row if this many languages have it. The number must not fall
/// as the length grows, or a gram could have a row while its suffix has none.
fn lanes_for_a_row(bank: Bank, length: usize) -> usize {
    match (bank, length) {
        (_, ..=2) => 4,
        (Bank::Latin, 3) => 12,
        (Bank::Latin, _) => 16,
        (Bank::Others, _) => 7,
    }
}

pub fn compile(bank: Bank, languages: &[Language]) -> Compiled {
    let gibberish = letters_alone(bank, languages);
    let chains = languages[bank.lanes()].iter().map(|language| &language.chain).enumerate();
    let mut weights = Vec::new();
    for (place, chain) in chains.chain([(BANK - 1, &gibberish)]) {
        weights.extend(chain.iter().map(|&(gram, weight)| (gram, place as u8, weight)));
    }
    weights.sort_by_key(|&(gram, ..)| gram);

    let mut rows = vec![[0.0; BANK]; 2];
    let mut row_of = HashMap::from_iter([(Gram::EMPTY, UNSEEN_ROW), (Gram::START, START_ROW)]);
    let mut directory = Vec::new();
    let mut entries = Vec::new();
    for known in weights.chunk_by(|a, b| a.0 == b.0) {
        let gram = known[0].0;
        let hash = hashing::of_number(gram.bits());
        if known.len() >= lanes_for_a_row(bank, gram.len()) && !row_of.contains_key(&gram) {
            let number = u16::try_from(rows.len()).expect("the directory can number every row");
            directory.push((hash, number.to_le_bytes()));
            row_of.insert(gram, rows.len());
            // Every lane that knows a gram knows its suffix, which therefore has a row already.
            rows.push(rows[row_of[&gram.suffix()]]);
        }
        let row = row_of.get(&gram);
        for &(_, place, weight) in known {
            match row {
                Some(&row) => rows[row][usize::from(place)] += weight,
                None => entries.extend(in_bytes(weight).map(|byte| (hash, [place, byte]))),
            }
        }
    }
    let byte = |nats: f32| (nats * POINTS_PER_NAT - f32::from(ROW_FLOOR)) / f32::from(ROW_STEP);
    Compiled {
        rows: rows.into_iter().map(|row| row.map(|nats| byte(nats).round() as u8)).collect(),
        directory: into_buckets(directory),
        entries: into_buckets(entries),
    }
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

fn into_buckets(mut values: Vec<(u64, [u8; 2])>) -> Vec<Bucket> {
    values.sort_unstable();
    let mut buckets = vec![Bucket::zeroed(); values.len() / VALUES_PER_BUCKET + Buckets::SPARE];
    let mut next = 0;
    for (hash, value) in values {
        next = next.max(16 * Buckets::first(hash, buckets.len()));
        let bucket = &mut buckets[next / 16];
        let place = next % 16;
        bucket.tags[place] = hashing::tag(hash);
        bucket.values[place] = value;
        next += 1;
    }
    buckets
}

/// The chain of the gibberish lane. It knows how common each letter is, but nothing of their order.
fn letters_alone(bank: Bank, languages: &[Language]) -> Weights {
    const WORD_ENDS: f64 = 0.12;
    let mut shares = BTreeMap::from([(END, WORD_ENDS)]);
    for (language, lane) in
        languages[bank.lanes()].iter().zip(lanes::all().skip(bank.lanes().start))
    {
        let peers = lanes::all().filter(|other| other.shares_letters_with(lane)).count();
        let each = (1.0 - WORD_ENDS) / (peers * language.spellings.chars().count()) as f64;
        language.spellings.chars().for_each(|letter| *shares.entry(letter).or_default() += each);
    }
    let weight = |share: f64| -libm::log(1.0 + share * UNSEEN_LETTERS) as f32;
    let letters =
        shares.into_iter().map(|(letter, share)| (Gram::EMPTY.then(letter), weight(share)));
    letters.chain([(Gram::EMPTY, libm::log(UNSEEN_LETTERS) as f32)]).collect()
}

//! Builds the lexicon's perfect hash. For each bucket, fullest first, it tries numbers (*pilots*)
//! until one, mixed into their hashes, sends all the bucket's words to free slots.

use std::{cmp::Reverse, mem};

use crate::table::hashing::{scale, steer};

const KEYS_PER_BUCKET: usize = 4;
/// One slot in this many is spare, which keeps the trials short.
const SPARE: usize = 20;

/// The pilots and the number of slots for sorted, distinct hashes.
pub fn arrange(hashes: &[u64]) -> (Vec<[u8; 2]>, usize) {
    let slots = hashes.len() + hashes.len() / SPARE;
    let count = hashes.len() / KEYS_PER_BUCKET;
    let mut buckets = Vec::from_iter(hashes.chunk_by(|&a, &b| scale(a, count) == scale(b, count)));
    buckets.sort_by_key(|bucket| Reverse(bucket.len()));
    let mut pilots = vec![[0; 2]; count];
    let mut taken = vec![false; slots];
    for bucket in buckets {
        let pilot = (0..=u16::MAX).find(|&pilot| claim(bucket, pilot, &mut taken));
        pilots[scale(bucket[0], count)] = pilot.expect("some pilot suits").to_le_bytes();
    }
    (pilots, slots)
}

/// Takes a slot for each key of `bucket`, or none at all.
fn claim(bucket: &[u64], pilot: u16, taken: &mut [bool]) -> bool {
    let slots = taken.len();
    let places = bucket.iter().map(|&hash| steer(hash, pilot, slots));
    let claimed = places.clone().take_while(|&at| !mem::replace(&mut taken[at], true)).count();
    if claimed < bucket.len() {
        places.take(claimed).for_each(|at| taken[at] = false);
    }
    claimed == bucket.len()
}

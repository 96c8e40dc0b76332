//! Perfect hashing, so that a lookup reads one slot and takes no branch.
//!
//! Keys fall into small buckets, and each bucket has a pilot: a number, found by trial, that sends
//! its keys to slots of their own. The pilots are few enough to stay in the processor's cache.

use std::cmp::Reverse;

const KEYS_PER_BUCKET: usize = 3;
/// One slot in this many is spare, which keeps the trials short.
const SPARE: usize = 16;
const ODD: u64 = 0x9E37_79B9_7F4A_7C15;

/// Mixes a key. It is fixed, since tables outlive the process.
#[inline]
pub fn hash(key: u128) -> u64 {
    let (low, high) =
        (key as u64 ^ 0x243F_6A88_85A3_08D3, (key >> 64) as u64 ^ 0xA409_3822_299F_31D1);
    let product = u128::from(low) * u128::from(high);
    product as u64 ^ (product >> 64) as u64
}

/// The only slot in which the key with this hash can be.
#[inline]
pub fn slot(hash: u64, pilots: &[u16], slots: usize) -> usize {
    steer(hash, pilots[bucket(hash, pilots)], slots)
}

/// The first half of [`slot`]: which pilot steers this hash.
#[inline]
pub fn bucket(hash: u64, pilots: &[u16]) -> usize {
    scale(hash, pilots.len())
}

/// The pilots and the number of slots for these hashes, which may repeat.
pub fn arrange(mut hashes: Vec<u64>) -> (Vec<u16>, usize) {
    hashes.sort_unstable();
    hashes.dedup();
    let slots = hashes.len() + hashes.len() / SPARE + SPARE;
    let mut pilots = vec![0; hashes.len() / KEYS_PER_BUCKET + 1];
    let count = pilots.len();
    let mut buckets: Vec<_> =
        hashes.chunk_by(|&a, &b| scale(a, count) == scale(b, count)).collect();
    buckets.sort_by_key(|bucket| Reverse(bucket.len()));
    let mut taken = vec![false; slots];
    for bucket in buckets {
        // A bucket that no pilot suits takes a contrived input, and then its keys share slots.
        let pilot = (0..=u16::MAX).find(|&pilot| claim(bucket, pilot, &mut taken));
        pilots[scale(bucket[0], count)] = pilot.unwrap_or(0);
    }
    (pilots, slots)
}

/// Takes a slot for each key of `bucket`, or none at all.
fn claim(bucket: &[u64], pilot: u16, taken: &mut [bool]) -> bool {
    let slots = taken.len();
    let places = bucket.iter().map(|&hash| steer(hash, pilot, slots));
    let claimed = places.clone().take_while(|&at| !std::mem::replace(&mut taken[at], true)).count();
    if claimed < bucket.len() {
        places.take(claimed).for_each(|at| taken[at] = false);
    }
    claimed == bucket.len()
}

/// The second half of [`slot`].
#[inline]
pub fn steer(hash: u64, pilot: u16, slots: usize) -> usize {
    scale((hash ^ u64::from(pilot)).wrapping_mul(ODD), slots)
}

/// Maps all of `u64` evenly and in order onto `0..range`.
#[inline]
fn scale(hash: u64, range: usize) -> usize {
    ((u128::from(hash) * range as u128) >> 64) as usize
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_key_has_a_slot_of_its_own() {
        for keys in [0, 1, 2, 50, 20_000] {
            let hashes: Vec<_> =
                (0..keys).chain(0..keys).map(|key| hash((key << 60) | 1)).collect();
            let (pilots, slots) = arrange(hashes.clone());
            let used: HashSet<_> = hashes.iter().map(|&hash| slot(hash, &pilots, slots)).collect();
            assert_eq!(used.len() as u128, keys);
        }
    }
}

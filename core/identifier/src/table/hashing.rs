//! The table's hash functions. They have no random seed, since the build script and the crate must
//! get the same hashes.

/// A key is this many bytes: a word, then zeros. Only shorter words are in the lexicon.
pub const KEY_BYTES: usize = 32;

/// Hashes `number`.
#[inline]
pub fn of_number(number: u128) -> u64 {
    let low = number as u64;
    let high = (number >> 64) as u64;
    folded_product(low ^ 0x243F_6A88_85A3_08D3, high ^ 0xA409_3822_299F_31D1)
}

/// Hashes the first `length` of `bytes`, without a branch.
#[inline]
pub fn of_key(bytes: &[u8; KEY_BYTES], length: usize) -> u64 {
    static ONES_THEN_ZEROS: [[u8; KEY_BYTES]; 2] = [[0xFF; _], [0; _]];
    let mask = &ONES_THEN_ZEROS.as_flattened()[KEY_BYTES - length.min(KEY_BYTES)..];
    let eight = |bytes: &[u8], n: usize| u64::from_le_bytes(bytes.as_chunks().0[n]);
    let part = |n| eight(bytes, n) & eight(mask, n);
    let front = folded_product(part(0) ^ 0x243F_6A88_85A3_08D3, part(1) ^ 0xA409_3822_299F_31D1);
    front ^ folded_product(part(2) ^ 0x4528_21E6_38D0_1377, part(3) ^ 0xBE54_66CF_34E9_0C6D)
}

/// As [`of_key`], for a word that has no bytes to spare after it.
#[inline]
pub fn of_word(word: &str) -> u64 {
    let mut key = [0; KEY_BYTES];
    let length = word.len().min(KEY_BYTES);
    key[..length].copy_from_slice(&word.as_bytes()[..length]);
    of_key(&key, length)
}

/// The part of a gram's hash that is kept to recognise it. Zero marks an empty place.
#[inline]
pub fn tag(hash: u64) -> [u8; 2] {
    (hash as u16).max(1).to_le_bytes()
}

/// Maps all of `u64` evenly and in order onto `0..range`.
#[inline]
pub fn scale(hash: u64, range: usize) -> usize {
    ((u128::from(hash) * range as u128) >> 64) as usize
}

/// The slot for `hash` in the perfect hash table. `pilot` is the number that was chosen for its
/// bucket so that no two words share a slot.
#[inline]
pub fn steer(hash: u64, pilot: u16, slots: usize) -> usize {
    scale((hash ^ u64::from(pilot)).wrapping_mul(0x9E37_79B9_7F4A_7C15), slots)
}

#[inline]
fn folded_product(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

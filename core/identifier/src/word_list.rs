//! The files in `data`, which `scripts/derive_languages.py` writes.
//!
//! A file is compressed with Brotli. It holds sorted words, a zero byte, and then a byte for each
//! word: its rarity, in thirds of a nat. A word starts with a byte below 32, one more than the
//! number of characters that it shares with the word before, and the rest of it follows in UTF-8.

use std::io::Read;

const STEPS_PER_NAT: f64 = 3.0;

/// Calls `visit` with each word as it is written, and with its share of running text.
pub fn read(compressed: &[u8], mut visit: impl FnMut(&str, f64)) {
    let mut bytes = Vec::new();
    brotli_decompressor::Decompressor::new(compressed, compressed.len())
        .read_to_end(&mut bytes)
        .expect("the build script has read every list");
    let end = bytes.iter().position(|&byte| byte == 0).expect("a zero byte follows the words");
    let words = str::from_utf8(&bytes[..end]).expect("the words are UTF-8");
    let shares: [f64; 256] = std::array::from_fn(|n| libm::exp(-(n as f64) / STEPS_PER_NAT));

    let starts = words.bytes().filter(|&byte| byte < b' ');
    let endings = words.split(|c| c < ' ').skip(1);
    let mut word = String::new();
    for ((start, ending), &rarity) in starts.zip(endings).zip(&bytes[end + 1..]) {
        let shared = word.char_indices().nth(usize::from(start) - 1);
        word.truncate(shared.map_or(word.len(), |(at, _)| at));
        word.push_str(ending);
        visit(&word, shares[usize::from(rarity)]);
    }
}

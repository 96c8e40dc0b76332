//! One word list, folded, and the chain that it teaches.
//!
//! A word's probability is its listed share, plus the chain's probability for it times the share of
//! all the words that are not listed.

use foldhash::HashMap;

use crate::{
    gram::Gram,
    letters,
    smoothing::{self, Weights},
    table::{chains, hashing},
    word_list,
};

/// A list with this many grams keeps the longest only if so many words have them.
const MANY_GRAMS: usize = 16_000;
const FEWEST_SIGHTINGS: f64 = 2.0;

/// The share of a letter that is in no listed word.
const RAREST_SHARE: f64 = 2e-8;

pub struct Language {
    pub words: Vec<Listed>,
    /// The letters of all its words, folded.
    pub spellings: String,
    pub chain: Weights,
}

pub struct Listed {
    /// Of its folded form.
    pub hash: u64,
    /// Of the form that it is written in, if folding changes that.
    pub written_hash: Option<u64>,
    pub spelling: std::ops::Range<u32>,
    pub share: f32,
}

impl Language {
    pub fn read(list: &str, file: &[u8]) -> Self {
        let mut words = Vec::new();
        let mut spellings = String::new();
        let mut room = String::new();
        let mut counts: HashMap<Gram, f64> = HashMap::default();
        let mut unlisted = 1.0;
        let mut add = |written: &str, share: f64| {
            unlisted -= share;
            letters::for_each_word(written, &mut room, |place, word| {
                let is_respelt = place.len() == written.len() && word != written;
                let written_hash = is_respelt.then(|| hashing::of_word(written));
                let spelling = spellings.len() as u32..(spellings.len() + word.len()) as u32;
                spellings.push_str(word);
                let hash = hashing::of_word(word);
                words.push(Listed { hash, written_hash, spelling, share: share as f32 });
                // The chain is for unlisted words, which are like rare ones, so each word counts
                // once. But a run of Chinese, Japanese or Korean is made of common words.
                let order = chains::order(word);
                let times = if order == 1 { share / RAREST_SHARE } else { 1.0 };
                for gram in Gram::all_in(word) {
                    *counts.entry(gram.ending(order)).or_default() += times;
                }
            });
        };
        word_list::read(file, &mut add);
        every_letter(list).for_each(|letter| add(letter.encode_utf8(&mut [0; 4]), RAREST_SHARE));
        let mut counts = Vec::from_iter(counts);
        counts.sort_unstable_by_key(|&(gram, _)| gram);
        let fewest = if counts.len() > MANY_GRAMS { FEWEST_SIGHTINGS } else { 0.0 };
        let mut chain = smoothing::chain(&counts, fewest);
        chain.push((Gram::START, -libm::logf((2.0 * unlisted as f32).clamp(0.1, 0.6))));
        Gram::merge(&mut chain, |a, b| a + b);
        Self { words, spellings, chain }
    }

    pub fn spelling(&self, word: &Listed) -> &str {
        &self.spellings[word.spelling.start as usize..word.spelling.end as usize]
    }
}

/// No list of words holds all the letters of these scripts.
fn every_letter(list: &str) -> impl Iterator<Item = char> {
    let letters = match list {
        "ja" => Some('ぁ'..='ヺ'),
        "ko" => Some('가'..='힣'),
        "zh" => Some('\u{4E00}'..='\u{9FFF}'),
        _ => None,
    };
    letters.into_iter().flatten()
}

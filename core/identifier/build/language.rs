//! Reads the word list of one language, and trains a Markov chain on it.
//!
//! A word's probability is its listed share of running text, plus the chain's probability for it
//! times the share of all the words that are not listed.

use std::{collections::BTreeMap, fs, io, ops::Range};

use foldhash::HashMap;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::{
    gram::Gram,
    letters,
    smoothing::{self, Weights},
    table::{chains, hashing, lanes::Lane},
    word_list,
};

/// A chain with more grams than this drops those of full length that fewer than
/// [`FEWEST_SIGHTINGS`] words have.
const MANY_GRAMS: usize = 16_000;
const FEWEST_SIGHTINGS: f64 = 2.0;

/// The share of a letter that is in no listed word.
const RAREST_SHARE: f64 = 2e-8;

/// How often a word is taken to be typed without its accents.
const UNACCENTED_SHARE: f64 = 0.15;
/// A word with less than this share is not listed a second time without its accents.
const LEAST_SHARE_TO_UNACCENT: f64 = 1e-5;
/// What a word without its accents counts for in the chain.
const UNACCENTED_SIGHTING: f64 = 0.4;
/// Any kana settles that a text is Japanese, so kana can spare some probability. It goes to the
/// Chinese characters, or else Japanese would lose every sign and address that has only those.
const KANA_WEIGHT: f64 = 0.1;
/// The share of all pairs of Chinese characters within words that a word list is taken to cover.
const LISTED_PAIR_SHARE: f64 = 0.8;

#[derive(Default)]
pub struct Language {
    pub words: Vec<Listed>,
    /// Its folded words, one after another.
    pub spellings: String,
    pub chain: Weights,
}

pub struct Listed {
    /// The hash of its folded form.
    pub hash: u64,
    /// The hash of the form that the list has, if folding changes that.
    pub written_hash: Option<u64>,
    /// Where it is in [`Language::spellings`].
    pub spelling: Range<u32>,
    pub share: f32,
}

impl Language {
    pub fn read(lane: Lane) -> io::Result<Self> {
        let mut language = Self::default();
        if lane.list == "mul-gibberish" {
            return Ok(language);
        }
        let may_lack_accents = lane.script == "Latn" && lane.code().is_some();
        let mut counts: HashMap<Gram, f64> = HashMap::default();
        let mut han_pairs: BTreeMap<Gram, f64> = BTreeMap::new();
        let mut count = |word: &str, times: f64| {
            let order = if is_syllabic(word) { 1 } else { chains::order(word) };
            for gram in Gram::all_in(word) {
                if is_han(gram.last()) && is_han(gram.context().last()) {
                    *han_pairs.entry(gram.ending(2)).or_default() += times;
                }
                let is_kana = matches!(gram.last(), 'ぁ'..='ヿ');
                let weight = if is_kana { KANA_WEIGHT } else { 1.0 };
                *counts.entry(gram.ending(order)).or_default() += times * weight;
            }
        };
        let lists = Vec::from_iter(lane.list.split('+'));
        let mut unlisted = 1.0;
        let mut room = String::new();
        let mut add = |written: &str, share: f64| {
            unlisted -= share / lists.len() as f64;
            letters::for_each_word(written, &mut room, |place, word| {
                let is_respelt = place.len() == written.len() && word != written;
                language.list(word, is_respelt.then_some(written), share);
                // The chain is for unlisted words, which are like rare ones, so each word counts
                // once. But a run of Chinese, Japanese or Korean is made of common words.
                count(word, if is_syllabic(word) { share / RAREST_SHARE } else { 1.0 });
                if may_lack_accents && let Some(plain) = without_accents(word) {
                    count(&plain, UNACCENTED_SIGHTING);
                    if share >= LEAST_SHARE_TO_UNACCENT {
                        language.list(&plain, None, share * UNACCENTED_SHARE);
                    }
                }
            });
        };
        for list in &lists {
            word_list::read(&fs::read(format!("data/{list}.br"))?, &mut add);
        }
        every_letter(lane).for_each(|letter| add(letter.encode_utf8(&mut [0; 4]), RAREST_SHARE));
        language.chain = chain(counts, &han_pairs, unlisted);
        Ok(language)
    }

    fn list(&mut self, word: &str, written: Option<&str>, share: f64) {
        let start = self.spellings.len() as u32;
        self.spellings.push_str(word);
        self.words.push(Listed {
            hash: hashing::of_word(word),
            written_hash: written.map(hashing::of_word),
            spelling: start..self.spellings.len() as u32,
            share: share as f32,
        });
    }

    pub fn spelling(&self, word: &Listed) -> &str {
        &self.spellings[word.spelling.start as usize..word.spelling.end as usize]
    }
}

/// The smoothed chain. It scores the words that no list has, so it also scales each word's
/// probability down, according to the `unlisted` share of running text.
fn chain(counts: HashMap<Gram, f64>, han_pairs: &BTreeMap<Gram, f64>, unlisted: f64) -> Weights {
    let mut counts = Vec::from_iter(counts);
    counts.sort_unstable_by_key(|&(gram, _)| gram);
    let fewest = if counts.len() > MANY_GRAMS { FEWEST_SIGHTINGS } else { 0.0 };
    let mut chain = smoothing::chain(&counts, fewest);
    chain.extend(pair_weights(&counts, han_pairs));
    chain.push((Gram::START, -libm::logf((2.0 * unlisted as f32).clamp(0.1, 0.6))));
    Gram::merge(&mut chain, |a, b| a + b);
    chain
}

/// What pairs of Chinese characters add to a chain of single ones, whose counts are sorted.
///
/// Texts have no spaces, so a character is followed either by the next of its word, or by any
/// character that starts another word. The chance of the next is a mixture of those two cases.
fn pair_weights(singles: &[(Gram, f64)], pairs: &BTreeMap<Gram, f64>) -> Weights {
    let total = singles.iter().map(|(_, count)| count).sum::<f64>();
    let count = |single: Gram| singles[singles.partition_point(|it| it.0 < single)].1;
    let pairs = Vec::from_iter(pairs);
    let mut weights = Vec::new();
    for followers in pairs.chunk_by(|a, b| a.0.context() == b.0.context()) {
        let first = followers[0].0.context();
        let within_word = |times: f64| LISTED_PAIR_SHARE * times / count(first);
        let any = 1.0 - followers.iter().map(|&(_, &times)| within_word(times)).sum::<f64>();
        weights.push((first, -libm::log(any) as f32));
        for &(&pair, &times) in followers {
            let by_chance = any * count(pair.ending(1)) / total;
            weights.push((pair, -libm::log(1.0 + within_word(times) / by_chance) as f32));
        }
    }
    weights
}

/// Whether a word is Chinese, Japanese or Korean.
fn is_syllabic(word: &str) -> bool {
    word.starts_with(|letter| letter >= '\u{3000}')
}

fn is_han(letter: char) -> bool {
    matches!(letter, '\u{3400}'..='\u{9FFF}')
}

/// A folded word as it is typed on an English keyboard, if that differs: "được" gives "duoc".
fn without_accents(word: &str) -> Option<String> {
    let plain = |letter| match letter {
        'đ' | 'ð' => 'd',
        'ł' => 'l',
        'ø' => 'o',
        'ə' => 'e',
        _ => letter,
    };
    let letters = || word.nfd().filter(|&it| !is_combining_mark(it)).map(plain).collect();
    (!word.is_ascii()).then(letters).filter(|plain: &String| plain != word)
}

/// The letters of the scripts that have too many for any list of words to hold them all.
fn every_letter(lane: Lane) -> impl Iterator<Item = char> {
    let letters = match lane.script {
        "Jpan" => Some('ぁ'..='ヺ'),
        "Kore" => Some('가'..='힣'),
        "Hans" | "Hant" => Some('\u{4E00}'..='\u{9FFF}'),
        _ => None,
    };
    letters.into_iter().flatten()
}

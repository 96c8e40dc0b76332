//! Whether a text that the table has settled may really be in a taught language.
//!
//! Only then is it read again with the taught chains, which takes many times as long.

use std::array;

use super::{contest::Contest, taught::RELATIVE_LIKENESS};
use crate::{letters, table::lanes::LANES};

/// A small lesson claims a text that has no more words than this, or of whose words it knows one in
/// this many. Otherwise it cannot beat a shipped language that fits the text closely.
const FEW_WORDS: usize = 5;
const WORDS_PER_KNOWN_WORD: usize = 4;

/// For each lane, the taught languages that are like it and would give another answer.
pub struct Claims([Vec<usize>; LANES]);

impl Claims {
    pub fn new(contest: &Contest) -> Self {
        let claims = |lane: usize, claimant: usize| {
            let taught = &contest.taught[claimant];
            let is_alike = taught.chain.likeness[lane] >= RELATIVE_LIKENESS;
            let is_near = is_alike || taught.relatives[lane] || taught.bases.contains(&lane);
            is_near && contest.runners[LANES + claimant].language != contest.runners[lane].language
        };
        Self(array::from_fn(|lane| {
            (0..contest.taught.len()).filter(|&it| claims(lane, it)).collect()
        }))
    }

    /// Whether `lane`, which leads on `text`, decides its answer.
    #[inline]
    pub fn is_decisive(&self, contest: &Contest, lane: usize, text: &str) -> bool {
        let runner = &contest.runners[lane];
        let is_too_small = |&claimant: &usize| {
            let taught = &contest.taught[claimant];
            let vocabulary =
                taught.chain.few_words.as_ref().filter(|_| !taught.bases.contains(&lane));
            vocabulary.is_some_and(|vocabulary| {
                let mut words = 0;
                let mut known = 0;
                letters::for_each_word(text, &mut String::new(), |_, word| {
                    words += 1;
                    known += usize::from(vocabulary.contains(word));
                });
                runner.language.is_some() && words > FEW_WORDS.max(WORDS_PER_KNOWN_WORD * known)
            })
        };
        runner.handicap.is_some() && self.0[lane].iter().all(is_too_small)
    }
}

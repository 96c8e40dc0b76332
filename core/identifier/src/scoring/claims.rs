//! Which taught languages have to be scored for a text.
//!
//! Scoring a word in a taught chain takes many times as long as looking it up in the table, so a
//! text is scored in the table first. If Spanish leads there, the text may really be in a taught
//! Asturian, but not in a taught Finnish. We say that Asturian has a *claim* on Spanish's texts.

use std::array;

use super::{
    Outcome,
    contest::Contest,
    reading::Selection,
    taught::{RELATIVE_LIKENESS, Taught},
};
use crate::{letters, table::lanes::LANES};

/// A taught language's own texts are led by the shipped languages (lanes) that are most like it. It
/// has no claim on a lane whose likeness, from 0 to 1, is more than this below the highest.
const LIKENESS_SPREAD: f32 = 0.2;
/// A text of up to this many words can be won by a language taught from little text, whatever the
/// words are.
const FEW_WORDS: usize = 5;
/// A longer text can be won by such a language only if its lessons had at least one in this many of
/// the text's words.
const WORDS_PER_KNOWN_WORD: usize = 4;
/// From this likeness on, a taught language's texts score well in the lane that is most like it.
const KIN_LIKENESS: f32 = 0.7;
/// They then have at least this percentage of the leading lane's score there.
const KIN_GAIN_PERCENT: i64 = 50;
/// A sample takes one word in this many. It decides a text if it has enough words and confidence.
const SAMPLE_STRIDE: usize = 3;
const FEWEST_IN_SAMPLE: u64 = 3;
const SAMPLE_CONFIDENCE: f64 = 0.98;

/// For each lane, the taught languages that could win a text which that lane leads, as indices of
/// `Contest::taught`.
pub struct Claims([Vec<usize>; LANES]);

impl Claims {
    pub fn new(contest: &Contest) -> Self {
        let highest = |taught: &Taught| taught.chain.likeness[taught.chain.nearest_lane];
        let floors = Vec::from_iter(contest.taught.iter().map(|it| highest(it) - LIKENESS_SPREAD));
        let has_claim = |claimant: usize, lane: usize| {
            let taught = &contest.taught[claimant];
            let answer = contest.candidates[lane].language;
            // A small lesson's words may be in any language, so its closest lanes mean little.
            let floor = if taught.chain.few_words.is_some() { 0.0 } else { floors[claimant] };
            let is_alike = taught.chain.likeness[lane] >= floor.max(RELATIVE_LIKENESS);
            let would_veto = answer.is_none() && taught.cannot_veto[lane];
            let is_out = contest.candidates[lane].handicap.is_none();
            (is_alike || would_veto || is_out)
                && contest.candidates[LANES + claimant].language != answer
        };
        Self(array::from_fn(|lane| {
            (0..contest.taught.len()).filter(|&claimant| has_claim(claimant, lane)).collect()
        }))
    }

    /// The taught languages that could take `text` from `lane`, which leads on it.
    #[inline]
    pub fn on(&self, contest: &Contest, lane: usize, text: &str) -> Vec<usize> {
        let is_guard = contest.candidates[lane].language.is_none();
        let could_win =
            |&claimant: &usize| is_guard || knows_enough(&contest.taught[claimant], text);
        self.0[lane].iter().copied().filter(could_win).collect()
    }
}

/// The taught languages that could take a text which no lane fits closely, given its `gains` in the
/// table. That is all of them, apart from those whose shipped kin does far worse than the leader: a
/// text that scores next to nothing as Spanish is not Asturian either.
pub fn on_poor_fit(contest: &Contest, leading_gain: i64, gains: &[i16; LANES]) -> Vec<usize> {
    let could_win = |&claimant: &usize| {
        let chain = &contest.taught[claimant].chain;
        let has_kin =
            chain.few_words.is_none() && chain.likeness[chain.nearest_lane] >= KIN_LIKENESS;
        !has_kin || 100 * i64::from(gains[chain.nearest_lane]) >= KIN_GAIN_PERCENT * leading_gain
    };
    (0..contest.taught.len()).filter(could_win).collect()
}

/// Judges `text` in the table and in the chains of some taught languages, or of all. A sample of
/// its words is tried first, and is usually enough.
pub fn settle(contest: &Contest, text: &str, taught: Option<&[usize]>) -> Outcome {
    let sample = contest.totals(text, Selection { stride: SAMPLE_STRIDE, taught });
    let outcome = (sample.words >= FEWEST_IN_SAMPLE).then(|| contest.judge(&sample));
    outcome
        .filter(|outcome| outcome.confidence >= SAMPLE_CONFIDENCE)
        .unwrap_or_else(|| contest.judge(&contest.totals(text, Selection { stride: 1, taught })))
}

/// Whether `taught` knows enough of the words in `text` to beat a shipped language that fits it.
/// This is in doubt only if its lessons are small.
fn knows_enough(taught: &Taught, text: &str) -> bool {
    let Some(vocabulary) = &taught.chain.few_words else { return true };
    let mut words = 0;
    let mut known = 0;
    letters::for_each_word(text, &mut String::new(), |_, word| {
        words += 1;
        known += usize::from(vocabulary.contains(word));
    });
    words <= FEW_WORDS.max(WORDS_PER_KNOWN_WORD * known)
}

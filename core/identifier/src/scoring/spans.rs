//! Cutting a text into stretches of one language, by the Viterbi algorithm.
//!
//! Each word is given to a language so that the sum of the words' scores, less a cost for every
//! change of language, is as high as it can be.

use std::ops::Range;

use unicode_script::{Script, UnicodeScript};

use super::contest::Candidate;
use crate::table::word::Writing;

/// What it costs to change language, in points: where the script changes, after a sentence, after
/// other punctuation, and anywhere else.
const AT_SCRIPT: i64 = 0;
const AT_SENTENCE: i64 = 70;
const AT_PUNCTUATION: i64 = 80;
const AT_SPACE: i64 = 100;

/// Takes the words of a text in order.
pub struct Spanner<'a> {
    text: &'a str,
    candidates: &'a [Candidate],
    /// For each lane, the best path that ends in it: its score, and the word at which it entered.
    paths: Vec<(i64, usize)>,
    words: Vec<Step>,
    best: i64,
    script: Script,
}

/// A word, and the last span of the best path up to it.
struct Step {
    place: Range<usize>,
    lane: u32,
    first_word: u32,
}

impl<'a> Spanner<'a> {
    pub fn new(text: &'a str, candidates: &'a [Candidate]) -> Self {
        let paths = vec![(i64::MIN, 0); candidates.len()];
        Self { text, candidates, paths, words: Vec::new(), best: 0, script: Script::Latin }
    }

    pub fn push(&mut self, place: Range<usize>, folded: &str, gains: impl Iterator<Item = i16>) {
        let gap = &self.text[self.words.last().map_or(0, |it| it.place.end)..place.start];
        let script = script_of(folded).unwrap_or(self.script);
        let switch = if script == self.script { cost_of_change(gap) } else { AT_SCRIPT };
        let entry = self.best - switch;
        let mut best = (i64::MIN, 0, 0);
        for (lane, gain) in gains.enumerate() {
            let (Some(handicap), path) = (self.candidates[lane].handicap, &mut self.paths[lane])
            else {
                continue;
            };
            if entry - i64::from(handicap) > path.0 {
                *path = (entry - i64::from(handicap), self.words.len());
            }
            path.0 += i64::from(gain);
            // A word that no language can read belongs to none, whatever their priors.
            if path.0 > best.0 && (gain > 0 || path.1 < self.words.len()) {
                best = (path.0, lane, path.1);
            }
        }
        let (score, lane, first_word) = best;
        if score > i64::MIN {
            self.words.push(Step { place, lane: lane as u32, first_word: first_word as u32 });
            self.best = score;
            self.script = script;
        }
    }

    /// Each span's bytes and language.
    pub fn finish(self) -> Vec<(Range<usize>, Option<usize>)> {
        let mut spans = Vec::<(Range<usize>, _)>::new();
        let mut words = &self.words[..];
        while let Some(last) = words.last() {
            let language = self.candidates[last.lane as usize].language;
            let start = words[last.first_word as usize].place.start;
            match spans.last_mut() {
                Some((later, same)) if *same == language => later.start = start,
                _ => spans.push((start..last.place.end, language)),
            }
            words = &words[..last.first_word as usize];
        }
        spans.reverse();
        spans
    }
}

fn cost_of_change(gap: &str) -> i64 {
    let cost = |mark| match mark {
        '.' | '!' | '?' | '\n' | '。' | '؟' | '।' => AT_SENTENCE,
        ',' | ';' | ':' | '"' | '“' | '”' | '«' | '»' | '(' | ')' | '—' | '/' => {
            AT_PUNCTUATION
        }
        _ => AT_SPACE,
    };
    gap.chars().map(cost).min().unwrap_or(AT_SPACE)
}

/// Kana count as Han, since Japanese mixes them. A lone letter may be only a symbol, and has none.
fn script_of(word: &str) -> Option<Script> {
    match (Writing::of(word), word.chars().next()?) {
        (Writing::Latin, _) => Some(Script::Latin),
        (Writing::Symbol, _) => None,
        (Writing::Host, '\u{3000}'..='\u{30FF}') => Some(Script::Han),
        (Writing::Host, first) => Some(first.script()),
    }
}

//! Reading every word of a text, and judging by their sum.

use std::ops::Range;

use super::{
    Outcome,
    contest::{Contest, Runner},
    embedded, shares,
};
use crate::{
    letters,
    table::{
        hashing,
        lanes::LANES,
        word::{LOANS_PER_OWN_GAIN, MAX_GAIN, POINTS_PER_NAT, Scored, Writing},
    },
};

const WORDS_AT_ONCE: usize = 24;
/// A language this many times the temperature behind adds nothing to a sum of chances.
const OUT_OF_REACH: f64 = 10.0;
/// A word may be a loan from any language, so some doubt is left when every other gains nothing.
const RIVALS_WITH_NOTHING: f64 = 4.0;

/// A word, scored in the table's lanes and in the taught ones.
pub struct ScoredWord<'a> {
    pub place: Range<usize>,
    pub folded: &'a str,
    pub shipped: &'a Scored,
    pub taught: &'a [i16],
}

/// The sum over some words.
#[derive(Debug, Clone, Default)]
pub struct Totals {
    /// For each runner.
    pub gains: Vec<i64>,
    /// What the words cost in a lane that they gain nothing.
    pub worst_cost: i64,
    /// What the Latin words gain a language that borrows them.
    pub loans: i64,
    /// Whether there is a word of another script to borrow them.
    pub has_host: bool,
    pub words: u64,
}

impl ScoredWord<'_> {
    /// For each runner.
    pub fn gains(&self) -> impl Iterator<Item = i16> {
        self.shipped.gains.iter().chain(self.taught).copied()
    }

    pub fn gain(&self, lane: usize) -> i16 {
        self.shipped.gains.get(lane).copied().unwrap_or_else(|| self.taught[lane - LANES])
    }

    pub fn worst_cost(&self) -> i64 {
        i64::from(self.shipped.cost) + i64::from(MAX_GAIN * self.shipped.size)
    }
}

impl Totals {
    pub fn new(contest: &Contest) -> Self {
        Self { gains: vec![0; contest.runners.len()], ..Self::default() }
    }

    pub fn add(&mut self, word: &ScoredWord) {
        let (shipped, taught) = self.gains.split_at_mut(LANES);
        for (totals, gains) in [(shipped, &word.shipped.gains[..]), (taught, word.taught)] {
            totals.iter_mut().zip(gains).for_each(|(total, &gain)| *total += i64::from(gain));
        }
        self.worst_cost += word.worst_cost();
        self.loans += i64::from(word.shipped.loan());
        self.has_host |= word.shipped.writing == Writing::Host;
        self.words += word.shipped.size as u64;
    }

    /// What the Latin words gain a lane, as loans in a text of its language.
    pub fn borrowed(&self, lane: usize, runner: &Runner) -> i64 {
        let most = self.gains[lane] * i64::from(LOANS_PER_OWN_GAIN);
        if self.has_host && runner.borrows { self.loans.min(most) } else { 0 }
    }

    /// A lane's gain with its loans.
    pub fn gain(&self, lane: usize, runner: &Runner) -> i64 {
        self.gains[lane] + self.borrowed(lane, runner)
    }
}

/// Points as the natural log of a probability.
pub fn log_probability(gain: i64, worst_cost: i64) -> f64 {
    (gain - worst_cost) as f64 / f64::from(POINTS_PER_NAT)
}

/// What a lead in points is divided by to give the log of the odds. The words of a text are not
/// independent, so their sum overstates.
fn temperature(words: u64) -> f64 {
    let flattening = match words {
        ..=1 => 1.45,
        2 => 1.7,
        3..=5 => 2.0,
        _ => 2.5,
    };
    flattening * f64::from(POINTS_PER_NAT)
}

/// The odds on a lane that is so many points behind another, after so many words.
#[inline]
fn odds(behind: i64, words: u64) -> f64 {
    let log = behind as f64 / temperature(words);
    if log > OUT_OF_REACH { 0.0 } else { (-log).exp() }
}

/// The confidence in a lane that has gained so much, and is well ahead of its nearest rival.
#[inline]
pub fn confidence(lead: i64, gain: i64, words: u64) -> f64 {
    1.0 / (1.0 + odds(lead, words) + RIVALS_WITH_NOTHING * odds(gain, words))
}

/// One word's pull towards some languages, given what it gains each.
pub fn pulls(gains: impl Iterator<Item = i64> + Clone) -> Vec<f64> {
    let best = gains.clone().max().unwrap_or(0);
    let mut pulls =
        shares(gains.map(|gain| if gain > 0 { odds(best - gain, 1) } else { 0.0 }).collect());
    pulls.iter_mut().for_each(|pull| *pull = f64::from((*pull * 1000.0 + 0.5) as u16) / 1000.0);
    pulls
}

impl Contest {
    /// Scores each word of a text whose noise has been blanked.
    pub fn read(&self, text: &str, mut visit: impl FnMut(&ScoredWord)) {
        let mut at = 0;
        let mut room = String::new();
        let mut taught = Vec::new();
        // Some words at a time: their letters, and where each is in the text and in those.
        let mut letters = String::with_capacity(text.len().min(1024));
        let mut words = Vec::with_capacity(WORDS_AT_ONCE);
        let mut hashes = [0; WORDS_AT_ONCE];
        loop {
            while words.len() < WORDS_AT_ONCE
                && let Some(place) = letters::next_word(text, at, &mut room)
            {
                (at, hashes[words.len()]) = (place.end, hashing::of_word(&room));
                words.push((place, letters.len()..letters.len() + room.len()));
                letters.push_str(&room);
            }
            if words.is_empty() {
                return;
            }
            embedded::LEXICON.prefetch(&hashes[..words.len()]);
            for (place, spelling) in words.drain(..) {
                let folded = &letters[spelling];
                let mut shipped = embedded::score(folded);
                if !self.taught.is_empty() {
                    self.score_taught(folded, &mut shipped, &mut taught);
                }
                visit(&ScoredWord { place, folded, shipped: &shipped, taught: &taught });
            }
            letters.clear();
        }
    }

    fn score_taught(&self, word: &str, shipped: &mut Scored, gains: &mut Vec<i16>) {
        let most = MAX_GAIN * shipped.size;
        gains.clear();
        gains.extend(self.taught.iter().map(|taught| {
            let cost = taught.chain.cost(word).map(|cost| cost + i32::from(taught.surcharge));
            let own = cost.map_or(0, |cost| i32::from(most) + i32::from(shipped.cost) - cost);
            let inherited = taught.bases.iter().map(|&lane| shipped.gains[lane]);
            inherited.fold(own.clamp(0, i16::MAX.into()) as i16, i16::max)
        }));
        // Gains are measured from the lane that suits the word best, which may now be a taught one.
        let excess = gains.iter().fold(0, |excess, gain| excess.max(gain - most));
        shipped.cost -= excess;
        for gains in [&mut shipped.gains[..], gains] {
            gains.iter_mut().for_each(|gain| *gain = (*gain - excess).max(0));
        }
    }

    pub fn totals(&self, text: &str) -> Totals {
        let mut totals = Totals::new(self);
        self.read(text, |word| totals.add(word));
        totals
    }

    /// Each lane that takes part, with its gain less its handicap.
    pub fn standings(&self, totals: &Totals) -> impl Iterator<Item = (usize, i64)> + Clone {
        self.runners.iter().enumerate().filter_map(|(lane, runner)| {
            Some((lane, totals.gain(lane, runner) - i64::from(runner.handicap?)))
        })
    }

    /// For each language, the lane in which it gained most. A taught lane comes before its base.
    pub fn best_lanes(&self, totals: &Totals) -> Vec<usize> {
        let mut best = vec![(i64::MIN, 0); self.names.len()];
        for (lane, standing) in self.standings(totals) {
            if let Some(language) = self.runners[lane].language {
                best[language] = best[language].max((standing, lane));
            }
        }
        best.into_iter().map(|(_, lane)| lane).collect()
    }

    pub fn judge(&self, totals: &Totals) -> Outcome {
        self.judge_with_chances(totals, |_, _| ())
    }

    /// Also tells `chance` each language's chance of being right, if it has any.
    pub fn judge_with_chances(
        &self,
        totals: &Totals,
        mut chance: impl FnMut(usize, f64),
    ) -> Outcome {
        let lanes = self.best_lanes(totals);
        let gain = |lane: usize| totals.gain(lane, &self.runners[lane]);
        let standing =
            |lane: usize| gain(lane) - i64::from(self.runners[lane].handicap.unwrap_or(0));
        let ranked = lanes.iter().enumerate().rev().filter(|_| totals.words > 0);
        let Some((language, &lane)) = ranked.max_by_key(|&(_, &lane)| standing(lane)) else {
            return Outcome::default();
        };

        let relatives = lane.checked_sub(LANES).map(|taught| &self.taught[taught].relatives);
        let may_overrule = |&(other, _): &(usize, i64)| {
            self.runners[other].language.is_none() && !relatives.is_some_and(|it| it[other])
        };
        let stranger = self.standings(totals).filter(may_overrule).map(|it| it.1).max();
        let top = standing(lane);
        if !self.must_name && (gain(lane) == 0 || stranger > Some(top)) {
            return Outcome::default();
        }

        let odds = |standing: i64| odds(top - standing, totals.words);
        let weight = |other: usize| {
            if other == lane || gain(other) > 0 { odds(standing(other)) } else { 0.0 }
        };
        let rivals = (lanes.len() as f64 - 1.0).min(RIVALS_WITH_NOTHING);
        let doubt = stranger.map_or(0.0, odds) + rivals * odds(top - gain(lane));
        let weights = Vec::from_iter(lanes.iter().map(|&lane| weight(lane)));
        let total = weights.iter().sum::<f64>() + doubt;
        weights.iter().enumerate().for_each(|(language, weight)| chance(language, weight / total));
        Outcome { language: Some(language), confidence: 1.0 / total }
    }
}

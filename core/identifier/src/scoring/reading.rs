//! Scoring every word of a text, and choosing a language by the sums.
//!
//! This is the plain definition of the identifier's answer, and of its confidence. It also gives
//! the scores and the explanations that people ask for.

use std::ops::Range;

use super::{
    Outcome,
    contest::{Candidate, Contest},
    embedded, shares,
};
use crate::{
    Scope, letters,
    table::{
        hashing,
        lanes::LANES,
        word::{LOANS_PER_OWN_GAIN, MAX_GAIN, POINTS_PER_NAT, Scored, Writing},
    },
};

const WORDS_AT_ONCE: usize = 24;
/// A lane whose log odds are below minus this is taken to have no chance.
const OUT_OF_REACH: f64 = 10.0;
/// A word may be a loan from any language, so the languages that scored nothing still leave some
/// doubt. Together they count as this many rivals.
const RIVALS_WITH_NOTHING: f64 = 4.0;

/// A word, scored in the table's lanes and in the taught ones.
pub struct ScoredWord<'a> {
    pub place: Range<usize>,
    pub folded: &'a str,
    pub shipped: &'a Scored,
    pub taught: &'a [i16],
}

/// Which words of a text are scored, and in which of the taught languages.
#[derive(Clone, Copy)]
pub struct Selection<'a> {
    /// One word in this many is scored.
    pub stride: usize,
    /// The taught languages to score, as indices of `Contest::taught`, or `None` for all. The
    /// others get only the scores of the shipped lanes that they build on.
    pub taught: Option<&'a [usize]>,
}

impl Selection<'_> {
    pub const ALL: Self = Self { stride: 1, taught: None };
    pub const SHIPPED: Self = Self { stride: 1, taught: Some(&[]) };
}

/// The scores of some words, added up.
#[derive(Debug, Clone, Default)]
pub struct Totals {
    /// Each candidate's total score. Higher is better.
    pub gains: Vec<i64>,
    /// What the words cost in a lane that gained nothing. Any lane's cost is this less its gain.
    pub worst_cost: i64,
    /// What the Latin words gain a language that borrows them.
    pub loans: i64,
    /// Whether the text has a word of another script, without which nothing is a loan.
    pub has_host: bool,
    pub words: u64,
}

impl ScoredWord<'_> {
    /// The word's score for each candidate: the shipped ones, and then the taught ones.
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
        Self { gains: vec![0; contest.candidates.len()], ..Self::default() }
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

    /// The points that `lane` gets for the words in Latin letters, taken as loans in its language.
    pub fn borrowed(&self, lane: usize, candidate: &Candidate) -> i64 {
        let most = self.gains[lane] * i64::from(LOANS_PER_OWN_GAIN);
        if self.has_host && candidate.borrows { self.loans.min(most) } else { 0 }
    }

    /// The total score of `lane`, including its points for borrowed words.
    pub fn gain(&self, lane: usize, candidate: &Candidate) -> i64 {
        self.gains[lane] + self.borrowed(lane, candidate)
    }
}

/// The natural log of the probability of some words, in a language for which they scored `gain`.
pub fn log_probability(gain: i64, worst_cost: i64) -> f64 {
    (gain - worst_cost) as f64 / f64::from(POINTS_PER_NAT)
}

/// What a lead in points is divided by to give the log of the odds.
#[derive(Clone, Copy)]
pub struct Temperature(f64);

impl Temperature {
    /// The words of a text are not independent, so their sum overstates the evidence, and more so
    /// the more there are. The handicaps of [`Scope::Favoured`] understate how much likelier the
    /// much-written languages are, which makes up for some of that.
    #[inline]
    pub fn new(words: u64, scope: Scope) -> Self {
        let flattening = match words {
            ..=2 => 1.25,
            3..=5 => 1.5,
            _ => 1.9,
        };
        let without_prior = if scope == Scope::Favoured { 1.0 } else { 1.25 };
        Self(flattening * without_prior * f64::from(POINTS_PER_NAT))
    }

    /// The odds on a lane that is so many points behind another.
    #[inline]
    fn odds(self, behind: i64) -> f64 {
        let log = behind as f64 / self.0;
        if log > OUT_OF_REACH { 0.0 } else { (-log).exp() }
    }

    /// The confidence in a language that has scored `gain`, and is `lead` ahead of its nearest
    /// rival.
    #[inline]
    pub fn confidence(self, lead: i64, gain: i64) -> f64 {
        1.0 / (1.0 + tempered(self.odds(lead) + RIVALS_WITH_NOTHING * self.odds(gain)))
    }
}

/// The odds against the leader, given the sum of its rivals' odds.
///
/// Where many languages fit a word about equally well, the leader is right more often than that sum
/// says. So odds of 4 to 1 against it count as 2 to 1.
#[inline]
fn tempered(rivals: f64) -> f64 {
    if rivals > 1.0 { rivals.sqrt() } else { rivals }
}

/// How strongly one word points to each of some languages, as shares of 1, given its score in each.
pub fn pulls(gains: impl Iterator<Item = i64> + Clone) -> Vec<f64> {
    let temperature = Temperature::new(1, Scope::All);
    let best = gains.clone().max().unwrap_or(0);
    let mut pulls = shares(
        gains.map(|gain| if gain > 0 { temperature.odds(best - gain) } else { 0.0 }).collect(),
    );
    pulls.iter_mut().for_each(|pull| *pull = f64::from((*pull * 1000.0 + 0.5) as u16) / 1000.0);
    pulls
}

impl Contest {
    /// Scores each word of a text whose noise has been blanked.
    pub fn read(&self, text: &str, selection: Selection, mut visit: impl FnMut(&ScoredWord)) {
        let mut at = 0;
        let mut passed = 0;
        let mut room = String::new();
        let mut taught = Vec::new();
        // Words are folded a batch at a time, so that their rows can be prefetched together.
        let mut letters = String::with_capacity(text.len().min(1024));
        let mut words = Vec::with_capacity(WORDS_AT_ONCE);
        let mut hashes = [0; WORDS_AT_ONCE];
        loop {
            while words.len() < WORDS_AT_ONCE
                && let Some(place) = letters::next_word(text, at, &mut room)
            {
                at = place.end;
                passed += 1;
                if passed % selection.stride != 0 {
                    continue;
                }
                hashes[words.len()] = hashing::of_word(&room);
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
                    self.score_taught(folded, selection, &mut shipped, &mut taught);
                }
                visit(&ScoredWord { place, folded, shipped: &shipped, taught: &taught });
            }
            letters.clear();
        }
    }

    fn score_taught(
        &self,
        word: &str,
        selection: Selection,
        shipped: &mut Scored,
        gains: &mut Vec<i16>,
    ) {
        let most = MAX_GAIN * shipped.size;
        gains.clear();
        gains.extend(self.taught.iter().enumerate().map(|(index, taught)| {
            let is_selected = selection.taught.is_none_or(|selected| selected.contains(&index));
            let cost = is_selected.then(|| taught.chain.cost(word)).flatten();
            let cost = cost.map(|cost| cost + i32::from(taught.surcharge));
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

    pub fn totals(&self, text: &str, selection: Selection) -> Totals {
        let mut totals = Totals::new(self);
        self.read(text, selection, |word| totals.add(word));
        totals
    }

    /// Each lane that takes part, with its *standing*: its total score less its handicap.
    pub fn standings(&self, totals: &Totals) -> impl Iterator<Item = (usize, i64)> + Clone {
        self.candidates.iter().enumerate().filter_map(|(lane, candidate)| {
            Some((lane, totals.gain(lane, candidate) - i64::from(candidate.handicap?)))
        })
    }

    /// For each language, its lane with the best standing. A tie goes to a taught lane.
    pub fn best_lanes(&self, totals: &Totals) -> Vec<usize> {
        let mut best = vec![(i64::MIN, 0); self.names.len()];
        for (lane, standing) in self.standings(totals) {
            if let Some(language) = self.candidates[lane].language {
                best[language] = best[language].max((standing, lane));
            }
        }
        best.into_iter().map(|(_, lane)| lane).collect()
    }

    pub fn judge(&self, totals: &Totals) -> Outcome {
        self.judge_with_chances(totals, |_, _| ())
    }

    /// As [`judge`](Self::judge). If a language is named, this also calls `chance` with the index
    /// and the probability of each language.
    pub fn judge_with_chances(
        &self,
        totals: &Totals,
        mut chance: impl FnMut(usize, f64),
    ) -> Outcome {
        let lanes = self.best_lanes(totals);
        let gain = |lane: usize| totals.gain(lane, &self.candidates[lane]);
        let standing =
            |lane: usize| gain(lane) - i64::from(self.candidates[lane].handicap.unwrap_or(0));
        let ranked = lanes.iter().enumerate().rev().filter(|_| totals.words > 0);
        let Some((language, &lane)) = ranked.max_by_key(|&(_, &lane)| standing(lane)) else {
            return Outcome::default();
        };

        let taught = lane.checked_sub(LANES).map(|index| &self.taught[index]);
        let may_veto = |&(other, _): &(usize, i64)| {
            self.candidates[other].language.is_none()
                && !taught.is_some_and(|it| it.cannot_veto[other])
        };
        let best_guard = self.standings(totals).filter(may_veto).map(|it| it.1).max();
        let top = standing(lane);
        if !self.must_name && (gain(lane) == 0 || best_guard > Some(top)) {
            return Outcome::default();
        }

        let temperature = Temperature::new(totals.words, self.scope);
        let odds = |standing: i64| temperature.odds(top - standing);
        let weight = |other: usize| {
            if other == lane || gain(other) > 0 { odds(standing(other)) } else { 0.0 }
        };
        let rivals = (lanes.len() as f64 - 1.0).min(RIVALS_WITH_NOTHING);
        let doubt = best_guard.map_or(0.0, odds) + rivals * odds(top - gain(lane));
        let weights = Vec::from_iter(lanes.iter().map(|&lane| weight(lane)));
        let against = weights.iter().sum::<f64>() - 1.0 + doubt;
        let confidence = 1.0 / (1.0 + tempered(against));
        let per_weight = (1.0 - confidence) / against.max(f64::MIN_POSITIVE);
        for (other, weight) in weights.iter().enumerate() {
            chance(other, if other == language { confidence } else { weight * per_weight });
        }
        // A taught language has the script of the shipped lane that it builds on, if that fits.
        let shipped_lane = match taught {
            Some(taught) => taught.bases.iter().copied().max_by_key(|&base| standing(base)),
            None => Some(lane),
        };
        let script =
            shipped_lane.filter(|&it| gain(it) > 0).and_then(|it| self.candidates[it].script);
        Outcome { language: Some(language), confidence, script, body: None }
    }
}

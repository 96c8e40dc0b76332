//! Finds which of the table's *lanes*, each a language in one script, is in front, and by how much.
//!
//! A lane's *standing* is the sum of the words' scores for it (its *gain*), less the handicap that
//! is its prior. The leader is found after every pass over every text, so the loops here have no
//! branches and compile to SIMD.

use std::array;

use super::{
    Outcome,
    contest::{Candidate, Contest},
    reading::{Temperature, Totals},
};
use crate::table::{
    lanes::{BANK, LANES},
    word::LOANS_PER_OWN_GAIN,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Leader {
    pub lane: usize,
    /// The sum of the words' scores for this lane, not counting borrowed words in Latin letters.
    pub gain: i64,
    /// Its points ahead of the best lane that would give another language or script.
    pub lead: i64,
    /// How many words were read.
    pub words: i64,
}

/// The candidates of a contest, as a number for each lane.
pub struct Standings {
    /// Each lane's score before any word is read. A lane that takes no part has the lowest number.
    starts: [i16; LANES],
    /// See [`answer`].
    answers: [i16; LANES],
    /// The highest of `starts` among the lanes of scripts other than Latin.
    best_other_start: i16,
}

impl Leader {
    /// The leader of a text of any length, as [`Standings::leader`] finds that of a short one.
    pub fn of(contest: &Contest, totals: &Totals) -> Option<Self> {
        let standings = contest.standings(totals).filter(|&(lane, _)| lane < LANES);
        let (lane, top) = standings.clone().max_by_key(|&(_, standing)| standing)?;
        let answer = |lane: usize| answer(&contest.candidates, lane);
        let rivals = standings.filter(|&(other, _)| answer(other) != answer(lane));
        let lead = rivals.map(|(_, standing)| top - standing).min().unwrap_or(i64::MAX);
        Some(Self { lane, gain: totals.gains[lane], lead, words: totals.words as i64 })
    }

    #[inline]
    pub fn outcome(self, contest: &Contest) -> Outcome {
        let Candidate { language, script, .. } = contest.candidates[self.lane];
        let temperature = Temperature::new(self.words as u64, contest.scope);
        let confidence = language.map_or(0.0, |_| temperature.confidence(self.lead, self.gain));
        Outcome { language, confidence, script: language.and(script), body: None }
    }
}

impl Standings {
    pub fn new(candidates: &[Candidate]) -> Self {
        let starts = array::from_fn(|lane| candidates[lane].handicap.map_or(i16::MIN, |it| -it));
        Self {
            starts,
            answers: array::from_fn(|lane| answer(candidates, lane)),
            best_other_start: starts[BANK..].iter().fold(i16::MIN, |best, &it| best.max(it)),
        }
    }

    /// The leader among all lanes. `loans` is what the Latin words gain a lane of another script.
    #[inline(always)]
    pub fn leader(&self, gains: &[i16; LANES], loans: i16, words: i64) -> Leader {
        let mut standings = self.standings::<LANES>(gains);
        for lane in BANK..LANES {
            let most =
                gains[lane].min(i16::MAX / LOANS_PER_OWN_GAIN).wrapping_mul(LOANS_PER_OWN_GAIN);
            standings[lane] = standings[lane].saturating_add(loans.min(most));
        }
        let (lane, lead) = self.front(&standings, i16::MIN);
        Leader { lane, gain: gains[lane].into(), lead, words }
    }

    /// As `leader`, but quicker, for a text whose words are all in Latin letters.
    #[inline(always)]
    pub fn latin_leader(&self, gains: &[i16; LANES], words: i64) -> Leader {
        let (lane, lead) = self.front(&self.standings::<BANK>(gains), self.best_other_start);
        Leader { lane, gain: gains[lane].into(), lead, words }
    }

    #[inline(always)]
    fn standings<const N: usize>(&self, gains: &[i16; LANES]) -> [i16; N] {
        let mut standings = [0; N];
        for lane in 0..N {
            standings[lane] = gains[lane].saturating_add(self.starts[lane]);
        }
        standings
    }

    /// The lane with the highest standing, and its lead over its rivals and over `outsider`.
    #[inline(always)]
    fn front<const N: usize>(&self, standings: &[i16; N], outsider: i16) -> (usize, i64) {
        let top = highest::<N>(|lane| standings[lane]);
        let leader = highest::<N>(|lane| if standings[lane] == top { lane as i16 } else { 0 });
        let answer = self.answers[leader as usize];
        let rival =
            highest::<N>(|it| if self.answers[it] == answer { i16::MIN } else { standings[it] });
        (leader as usize, i64::from(top) - i64::from(rival.max(outsider)))
    }
}

/// A number that two lanes share if a win for either gives the same result. So all the guards,
/// which name no language, share one.
fn answer(candidates: &[Candidate], lane: usize) -> i16 {
    candidates[lane].language.map_or(-1, |_| lane as i16)
}

#[inline(always)]
fn highest<const N: usize>(of_lane: impl Fn(usize) -> i16) -> i16 {
    let mut highest = i16::MIN;
    for lane in 0..N {
        highest = highest.max(of_lane(lane));
    }
    highest
}

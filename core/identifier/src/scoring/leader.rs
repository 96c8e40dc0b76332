//! Which of the table's lanes is in front, and by how much.

use std::array;

use bytemuck::{cast, cast_ref};
use wide::i16x8;

use super::{
    Outcome,
    contest::{Contest, Runner},
    reading::{self, Totals},
};
use crate::table::{
    lanes::{LANES, LATIN_LANES},
    word::LOANS_PER_OWN_GAIN,
};

/// A number for each lane.
type Vectors = [i16x8; LANES / 8];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Leader {
    pub lane: usize,
    /// By its own words, without loans.
    pub gain: i64,
    /// Over every lane that would give another answer.
    pub lead: i64,
    /// How many words were read.
    pub words: i64,
}

/// The runners of a contest, laid out for vector instructions.
pub struct Standings {
    numbers: Vectors,
    /// The lowest number for a lane that does not take part.
    starts: Vectors,
    /// Each lane's language, or -1.
    answers: Vectors,
    /// All ones for a lane that borrows.
    borrowers: Vectors,
}

impl Leader {
    /// The leader of a text of any length, as [`Standings::leader`] finds that of a piece.
    pub fn of(contest: &Contest, totals: &Totals) -> Option<Self> {
        let standings = contest.standings(totals).filter(|&(lane, _)| lane < LANES);
        let (lane, top) = standings.clone().max_by_key(|&(_, standing)| standing)?;
        let answer = |lane: usize| contest.runners[lane].language;
        let rivals = standings.filter(|&(other, _)| answer(other) != answer(lane));
        let lead = rivals.map(|(_, standing)| top - standing).min().unwrap_or(i64::MAX);
        Some(Self { lane, gain: totals.gains[lane], lead, words: totals.words as i64 })
    }

    #[inline]
    pub fn outcome(self, contest: &Contest) -> Outcome {
        let language = contest.runners[self.lane].language;
        let confidence = |_| reading::confidence(self.lead, self.gain, self.words as u64);
        Outcome { language, confidence: language.map_or(0.0, confidence) }
    }
}

impl Standings {
    pub fn new(runners: &[Runner]) -> Self {
        let vectors = |of: &dyn Fn(usize) -> i16| cast::<[i16; LANES], _>(array::from_fn(of));
        Self {
            numbers: vectors(&|lane| lane as i16),
            starts: vectors(&|lane| runners[lane].handicap.map_or(i16::MIN, |it| -it)),
            answers: vectors(&|lane| runners[lane].language.map_or(-1, |it| it as i16)),
            borrowers: vectors(&|lane| -i16::from(runners[lane].borrows)),
        }
    }

    #[inline]
    pub fn leader(&self, lanes: &[i16; LANES], loans: i16, words: i64) -> Leader {
        let gains: Vectors = cast(*lanes);
        let mut standings: Vectors = array::from_fn(|at| gains[at].saturating_add(self.starts[at]));
        let borrowing = if loans > 0 { LATIN_LANES / 8..LANES / 8 } else { 0..0 };
        let loans = i16x8::splat(loans);
        for at in borrowing {
            let own = gains[at].min(i16x8::splat(i16::MAX / LOANS_PER_OWN_GAIN));
            let borrowed = loans.min(own * i16x8::splat(LOANS_PER_OWN_GAIN)) & self.borrowers[at];
            standings[at] = standings[at].saturating_add(borrowed);
        }
        let top = highest(|at| standings[at]);
        let lane =
            highest(|at| self.numbers[at] & standings[at].simd_eq(i16x8::splat(top))) as usize;
        let answer = i16x8::splat(cast_ref::<_, [i16; LANES]>(&self.answers)[lane]);
        // Turns the all-ones of a match into the lowest number, and no match into the highest.
        let ceiling = |at: usize| self.answers[at].simd_eq(answer) ^ i16x8::splat(i16::MAX);
        let rival = highest(|at| standings[at].min(ceiling(at)));
        let lead = i64::from(top) - i64::from(rival);
        Leader { lane, gain: lanes[lane].into(), lead, words }
    }
}

#[inline(always)]
fn highest(vector: impl Fn(usize) -> i16x8) -> i16 {
    let mut highest = vector(0);
    for at in 1..LANES / 8 {
        highest = highest.max(vector(at));
    }
    highest.reduce_max()
}

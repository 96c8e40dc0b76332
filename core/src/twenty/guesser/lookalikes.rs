//! What to expect of a thing, judging by the things most like it.

use crate::twenty::knowledge::{Knowledge, ThingId};

/// Past this many things times questions nothing is borrowed, and the model stays sparse.
const MAX_CELLS: usize = 2_000_000;
/// The most things that lend their answers, which keeps the search linear in the things.
const MAX_LENDERS: usize = 300;
/// How many lenders have a say about one thing.
const NEAREST: usize = 25;
/// The say that a question's yes rate keeps, where the nearest lender has 1.
const YES_RATE_WEIGHT: f32 = 2.0;

/// The say of the lender in this place, counted from 0.
fn weight(rank: usize) -> f32 {
    1.0 / (1.0 + 0.3 * rank as f32)
}

/// A search for similar things.
pub(super) struct Lookalikes<'a> {
    knowledge: &'a Knowledge,
    yes_rates: &'a [f32],
    lenders: Vec<Lender>,
}

struct Lender {
    thing: ThingId,
    traits: Traits,
    /// For each question, by how much the thing's share of yes votes exceeds the yes rate.
    leanings: Vec<f32>,
}

impl<'a> Lookalikes<'a> {
    /// `None` if the knowledge is too large to fill in.
    pub fn new(knowledge: &'a Knowledge, yes_rates: &'a [f32]) -> Option<Self> {
        let things = knowledge.things();
        if things.len().saturating_mul(yes_rates.len()) > MAX_CELLS {
            return None;
        }
        let lender = |thing| {
            let mut leanings = vec![0.0; yes_rates.len()];
            for cell in knowledge.row(thing) {
                let at = cell.question.index();
                leanings[at] = cell.tally.yes_share() - yes_rates[at];
            }
            Lender { thing, traits: Traits::of(thing, knowledge, yes_rates), leanings }
        };
        let stride = things.len().div_ceil(MAX_LENDERS).max(1);
        Some(Self { knowledge, yes_rates, lenders: things.step_by(stride).map(lender).collect() })
    }

    /// For each question, the chance of a yes that the thing's lookalikes suggest.
    pub fn suggest(&self, thing: ThingId) -> Vec<f32> {
        let nearest = self.nearest(thing);
        let total = YES_RATE_WEIGHT + (0..nearest.len()).map(weight).sum::<f32>();
        let mut chances = self.yes_rates.to_vec();
        for (rank, lender) in nearest.iter().enumerate() {
            let share = weight(rank) / total;
            for (chance, leaning) in chances.iter_mut().zip(&lender.leanings) {
                *chance += share * leaning;
            }
        }
        chances
    }

    /// The other things most like this one, most alike first.
    fn nearest(&self, thing: ThingId) -> Vec<&Lender> {
        let traits = Traits::of(thing, self.knowledge, self.yes_rates);
        let others = self.lenders.iter().zip(0_u16..).filter(|(lender, _)| lender.thing != thing);
        // One number holds both the distance and the place, which makes selection cheap.
        let key = |(lender, at): (&Lender, u16)| {
            u32::from(traits.distance(&lender.traits)) << u16::BITS | u32::from(at)
        };
        let mut keys: Vec<_> = others.map(key).collect();
        if keys.len() > NEAREST {
            keys.select_nth_unstable(NEAREST);
            keys.truncate(NEAREST);
        }
        keys.sort_unstable();
        keys.into_iter().map(|key| &self.lenders[usize::from(key as u16)]).collect()
    }
}

/// A bit per question, set where a thing's answer is the unusual one.
struct Traits {
    bits: Vec<u64>,
    count: u32,
}

impl Traits {
    fn of(thing: ThingId, knowledge: &Knowledge, yes_rates: &[f32]) -> Self {
        let mut bits = vec![0_u64; yes_rates.len().div_ceil(64)];
        for cell in knowledge.row(thing) {
            let at = cell.question.index();
            let unusual = cell.tally.verdict() == Some(yes_rates[at] < 0.5);
            bits[at / 64] |= u64::from(unusual) << (at % 64);
        }
        Self { count: bits.iter().map(|word| word.count_ones()).sum(), bits }
    }

    /// One less the Dice coefficient, scaled to a whole number.
    fn distance(&self, other: &Self) -> u16 {
        let shared: u32 =
            self.bits.iter().zip(&other.bits).map(|(a, b)| (a & b).count_ones()).sum();
        let dice = (2 * shared) as f32 / (self.count + other.count + 1) as f32;
        ((1.0 - dice) * f32::from(u16::MAX)) as u16
    }
}

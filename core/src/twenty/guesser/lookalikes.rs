//! What to expect of a thing, judging by the things most like it.

use std::cmp::Reverse;

use super::{chance::Chance, halves::for_each_thing};
use crate::twenty::knowledge::{Cell, Knowledge, ThingId};

/// Past this many things times questions nothing is borrowed, and the model stays sparse.
const MAX_CELLS: usize = 2_000_000;
/// The say of each of a thing's nearest lenders.
const SAYS: [u16; 16] = [30, 23, 19, 16, 14, 12, 11, 10, 9, 8, 8, 7, 7, 6, 6, 5];
/// The say that a question's yes rate keeps.
const YES_RATE_SAY: u16 = 30;
/// The search first deals the lenders into this many hands, and finds the best of each.
const HANDS: usize = 64;

/// For each thing and question, the chance of a yes that the `lenders` most like the thing suggest.
/// It is empty if the knowledge is too large to fill in.
pub(super) fn suggest_all(
    knowledge: &Knowledge,
    lenders: &[ThingId],
    yes_rates: &[f32],
) -> Vec<Vec<Chance>> {
    if knowledge.things().len().saturating_mul(yes_rates.len()) > MAX_CELLS {
        return Vec::new();
    }
    let lookalikes = Lookalikes::new(knowledge, lenders, yes_rates);
    for_each_thing(knowledge, |thing| lookalikes.suggest(thing))
}

/// A search for similar things, among a sample of lenders.
struct Lookalikes<'a> {
    knowledge: &'a Knowledge,
    yes_rates: Vec<Chance>,
    /// For each question, whether the unusual answer is yes.
    unusual: Vec<bool>,
    lenders: &'a [ThingId],
    /// For each question and lender, 1 if its answer is the unusual one, which makes it a trait.
    traits: Vec<Vec<u8>>,
    /// For each lender, how many traits it has.
    trait_counts: Vec<u8>,
    /// For each lender and question, the share of yes votes.
    shares: Vec<Vec<Chance>>,
}

impl<'a> Lookalikes<'a> {
    fn new(knowledge: &'a Knowledge, lenders: &'a [ThingId], yes_rates: &[f32]) -> Self {
        let unusual: Vec<_> = yes_rates.iter().map(|&rate| rate < 0.5).collect();
        let yes_rates: Vec<_> = yes_rates.iter().copied().map(Chance::new).collect();
        let mut traits = vec![vec![0; lenders.len()]; yes_rates.len()];
        let mut shares = vec![yes_rates.clone(); lenders.len()];
        for (lender, &thing) in lenders.iter().enumerate() {
            for cell in knowledge.row(thing) {
                shares[lender][cell.question.index()] = Chance::new(cell.votes.yes_share());
                if is_trait(cell, &unusual) {
                    traits[cell.question.index()][lender] = 1;
                }
            }
        }
        let trait_counts = add_up(traits.iter(), lenders.len());
        Self { knowledge, yes_rates, unusual, lenders, traits, trait_counts, shares }
    }

    fn suggest(&self, thing: ThingId) -> Vec<Chance> {
        let nearest = self.nearest(thing).into_iter().map(|lender| &self.shares[lender][..]);
        Chance::means(nearest.zip(SAYS).chain([(&self.yes_rates[..], YES_RATE_SAY)]))
    }

    /// The places of the other lenders most like the thing, most alike first.
    fn nearest(&self, thing: ThingId) -> Vec<usize> {
        let mut likeness = self.likeness(thing);
        if let Ok(itself) = self.lenders.binary_search(&thing) {
            likeness[itself] = 0.0;
        }
        // Enough lenders are as good as the best of some hand, and only those need sorting.
        let mut bests = [f32::MIN_POSITIVE; HANDS];
        for deal in likeness.chunks(HANDS) {
            for (best, &next) in bests.iter_mut().zip(deal) {
                *best = if next > *best { next } else { *best };
            }
        }
        let mut ranked = bests;
        let bar = *ranked.select_nth_unstable_by(HANDS - SAYS.len(), f32::total_cmp).1;
        let good_hands = (0..HANDS).filter(|&hand| bests[hand] >= bar);
        let dealt = good_hands.flat_map(|hand| (hand..likeness.len()).step_by(HANDS));
        let mut nearest = Vec::from_iter(dealt.filter(|&at| likeness[at] >= bar));
        nearest.sort_unstable_by_key(|&at| (Reverse(likeness[at].to_bits()), at));
        nearest.truncate(SAYS.len());
        nearest
    }

    /// For each lender, the Dice coefficient of its traits and the thing's.
    fn likeness(&self, thing: ThingId) -> Vec<f32> {
        let row = self.knowledge.row(thing);
        let lenders = self.lenders.len();
        let column = |cell: &Cell| &self.traits[cell.question.index()];
        let own =
            Vec::from_iter(row.iter().filter(|cell| is_trait(cell, &self.unusual)).map(column));
        let shared = add_up(own.iter().copied(), lenders);
        // If little is known of the thing, lenders are judged on that little alone.
        let is_sketch = 2 * row.len() < self.yes_rates.len();
        let theirs =
            if is_sketch { &add_up(row.iter().map(column), lenders) } else { &self.trait_counts };
        let own = own.len() as f32 + 1.0;
        // The tenth lets a lender that shares no trait be ranked by how few it has.
        let dice = |(&shared, &theirs)| (f32::from(shared) + 0.1) / (own + f32::from(theirs));
        shared.iter().zip(theirs).map(dice).collect()
    }
}

fn is_trait(cell: &Cell, unusual: &[bool]) -> bool {
    cell.votes.verdict() == Some(unusual[cell.question.index()])
}

fn add_up<'a>(columns: impl Iterator<Item = &'a Vec<u8>>, lenders: usize) -> Vec<u8> {
    let mut sums = vec![0_u8; lenders];
    for column in columns {
        sums.iter_mut().zip(column).for_each(|(sum, &one)| *sum = sum.saturating_add(one));
    }
    sums
}

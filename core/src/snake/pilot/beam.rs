//! The beam of the beam search: the best partial routes, which are all that the search keeps from
//! one move to the next.

use super::{body::Time, branch::Branch, streets::Spot};

/// The most branches kept from one move to the next.
const WIDEST_BEAM: usize = 128;
/// A bound on the beam's width times the board's area. It narrows the beam on large boards, where
/// each search is longer.
const WORK: usize = 500_000;
/// The weight of clutter (the cost of the body's shape) when ranking branches on different spots.
/// It is low because they have different distances left to go, so their clutter so far is a poor
/// guide. Between branches on the same spot, the weight is 1.
const CLUTTER_ACROSS_SPOTS: f32 = 0.15;

/// The branches after one move, at most one on each spot.
///
/// Ties are broken by spot number, so the result does not depend on the order of the offers.
pub(super) struct Beam {
    width: usize,
    entries: Vec<Entry>,
    /// For each spot, the index of its entry.
    entry_on: Vec<Option<u16>>,
}

/// A branch that competes for a place in the beam.
pub(super) struct Entry {
    pub branch: Branch,
    /// An estimate of the move on which it will eat.
    pub eats_at: Time,
    /// The spot before its last move.
    pub from: Spot,
}

impl Entry {
    fn cost(&self, clutter_weight: f32) -> f32 {
        f32::from(self.eats_at) + clutter_weight * self.branch.clutter
    }
}

impl Beam {
    pub fn new(spots: usize) -> Self {
        let width = WIDEST_BEAM.min(WORK / spots);
        Self { width, entries: Vec::with_capacity(2 * width), entry_on: vec![None; spots] }
    }

    /// Adds `entry`, unless a cheaper one is on its spot.
    #[inline]
    pub fn offer(&mut self, entry: Entry) {
        let slot = &mut self.entry_on[usize::from(entry.branch.at)];
        if let Some(index) = *slot {
            let rival = &mut self.entries[usize::from(index)];
            if (entry.cost(1.0), entry.from) < (rival.cost(1.0), rival.from) {
                *rival = entry;
            }
        } else {
            *slot = Some(self.entries.len() as u16);
            self.entries.push(entry);
        }
    }

    /// Whether every branch expects to eat later than `time`.
    pub fn is_later_than(&self, time: Time) -> bool {
        self.entries.iter().all(|entry| entry.eats_at > time)
    }

    /// Empties the beam, and returns its cheapest branches, as many as its width allows.
    pub fn take_best(&mut self) -> impl Iterator<Item = Branch> {
        for entry in &self.entries {
            self.entry_on[usize::from(entry.branch.at)] = None;
        }
        if self.entries.len() > self.width {
            self.entries.select_nth_unstable_by(self.width, |a, b| {
                let by_cost = a.cost(CLUTTER_ACROSS_SPOTS).total_cmp(&b.cost(CLUTTER_ACROSS_SPOTS));
                by_cost.then(a.branch.at.cmp(&b.branch.at))
            });
            self.entries.truncate(self.width);
        }
        self.entries.drain(..).map(|entry| entry.branch)
    }
}

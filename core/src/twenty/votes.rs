//! Counts of yes and no votes, the unit in which evidence is added up. Each answer in a table, on a
//! path or in a round is one vote.

use std::ops::{AddAssign, SubAssign};

use serde::{Deserialize, Serialize};

/// The votes on one question about one thing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Votes {
    /// How often the answer was yes.
    pub yes: u32,
    /// How often it was no.
    pub no: u32,
}

impl Votes {
    /// The majority, if there is one.
    pub fn verdict(self) -> Option<bool> {
        (self.yes != self.no).then_some(self.yes > self.no)
    }

    /// The majority, if its lead is more than half the number of `passes` over the deck that could
    /// have voted.
    pub(super) fn clear_verdict(self, passes: u32) -> Option<bool> {
        self.verdict().filter(|_| self.yes.abs_diff(self.no) > passes / 2)
    }

    pub(super) fn count(self) -> u64 {
        u64::from(self.yes) + u64::from(self.no)
    }

    /// The share of the votes that say yes. There must be a vote.
    pub(super) fn yes_share(self) -> f32 {
        self.yes as f32 / (self.yes as f32 + self.no as f32)
    }
}

/// A single vote.
impl From<bool> for Votes {
    fn from(yes: bool) -> Self {
        Self { yes: yes.into(), no: (!yes).into() }
    }
}

impl AddAssign for Votes {
    fn add_assign(&mut self, more: Self) {
        self.yes = self.yes.saturating_add(more.yes);
        self.no = self.no.saturating_add(more.no);
    }
}

impl SubAssign for Votes {
    fn sub_assign(&mut self, fewer: Self) {
        self.yes = self.yes.saturating_sub(fewer.yes);
        self.no = self.no.saturating_sub(fewer.no);
    }
}

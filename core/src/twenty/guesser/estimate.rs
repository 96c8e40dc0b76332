//! What the model holds for one cell: the chance that a player says yes to one question about one
//! thing.

use super::chance::Chance;

/// The chance of a yes, for two sorts of player.
#[derive(Debug, Clone, Copy)]
pub(super) struct Estimate {
    /// For a player who sees things as the voters did.
    pub literal: Chance,
    /// For a player with views of their own, for whom the votes are only a sample of opinion.
    pub loose: Chance,
    pub answered_by: AnsweredBy,
    pub leaning: Leaning,
}

impl Estimate {
    /// The estimate for a cell that has no votes.
    pub fn blank(chance: Chance) -> Self {
        let answered_by = AnsweredBy::Nobody;
        Self { literal: chance, loose: chance, answered_by, leaning: Leaning::Blank }
    }
}

/// How many of the people who taught a thing have answered a question about it. A thing with two
/// leaves in a tree had two teachers, and each answered only the questions on their own path.
#[derive(Debug, Clone, Copy)]
pub(super) enum AnsweredBy {
    Nobody,
    Some,
    All,
}

impl AnsweredBy {
    pub const CASES: [Self; 3] = [Self::Nobody, Self::Some, Self::All];
}

/// Which answer a cell's votes favour.
#[derive(Debug, Clone, Copy)]
pub(super) enum Leaning {
    No,
    Yes,
    Blank,
}

//! A round as the guesser sees it: the turns that have been played, and the turns and guesses that
//! are left.

use crate::twenty::{
    answer::Answer,
    knowledge::{QuestionId, ThingId},
    winner::MAX_TURNS,
};

/// The guesses allowed in a round. Each [`Turn::WentOn`] allows this many afresh.
pub(super) const MAX_GUESSES: usize = 3;
/// The turns that each [`Turn::WentOn`] adds.
const EXTRA_TURNS: usize = 10;

/// A turn that did not end the round.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Turn {
    /// A question and the player's answer.
    Answered(QuestionId, Answer),
    /// A wrong guess.
    Rejected(ThingId),
    /// The guesser gave up, and the player allows it more turns and guesses. This takes no turn.
    WentOn,
}

impl Turn {
    pub(super) fn answered(&self) -> Option<(QuestionId, Answer)> {
        match *self {
            Self::Answered(question, answer) => Some((question, answer)),
            Self::Rejected(_) | Self::WentOn => None,
        }
    }
}

/// The turns and guesses that are left. A guess takes a turn, so `guesses` never exceeds `turns`.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub turns: usize,
    pub guesses: usize,
}

impl Budget {
    pub fn after(turns: &[Turn]) -> Self {
        let latest = turns.iter().rev().take_while(|&&turn| turn != Turn::WentOn);
        let guessed = latest.filter(|turn| matches!(turn, Turn::Rejected(_))).count();
        let extensions = turns.iter().filter(|&&turn| turn == Turn::WentOn).count();
        let limit = MAX_TURNS + EXTRA_TURNS * extensions;
        Self::new(
            limit.saturating_sub(turns.len() - extensions),
            MAX_GUESSES.saturating_sub(guessed),
        )
    }

    fn new(turns: usize, guesses: usize) -> Self {
        Self { turns, guesses: guesses.min(turns) }
    }

    pub fn after_a_question(self) -> Self {
        Self::new(self.turns - 1, self.guesses)
    }

    /// How many questions can be asked while still leaving a turn for every guess.
    pub fn spare_turns(self) -> usize {
        self.turns - self.guesses
    }
}

//! The forgiving guesser: a belief over all things, which no single answer rules out.
//!
//! A [`Model`] turns votes into chances once, when a round starts. Each move then follows from the
//! turns so far: they give a [`Belief`], and `strategy` acts on it.

mod belief;
mod chance;
mod column;
mod endgame;
mod lookalikes;
mod model;
mod obvious;
mod player;
mod shortlist;
mod strategy;
#[cfg(test)]
mod tests;

use self::{belief::Belief, model::Model};
use super::{
    answer::Answer,
    knowledge::{Knowledge, QuestionId, ThingId},
};

/// A turn that did not end the round.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Turn {
    /// A question and the player's answer.
    Answered(QuestionId, Answer),
    /// A wrong guess.
    Rejected(ThingId),
    /// After a [`Move::GiveUp`], the player allows more turns and guesses. This takes no turn.
    WentOn,
}

impl Turn {
    fn answered(&self) -> Option<(QuestionId, Answer)> {
        match *self {
            Self::Answered(question, answer) => Some((question, answer)),
            Self::Rejected(_) | Self::WentOn => None,
        }
    }
}

/// What the guesser does next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Move {
    /// Asks a question that this round has not had.
    Ask(QuestionId),
    /// Guesses a thing that this round has not rejected.
    Guess(ThingId),
    /// The turns, the guesses or the things have run out.
    GiveUp,
}

/// Plays Twenty Questions against people who make mistakes. It keeps nothing between calls.
#[derive(Debug, Clone)]
pub struct Guesser {
    knowledge: Knowledge,
    model: Model,
}

impl Guesser {
    /// The guesses in a round. Each takes a turn, as a question does.
    pub const MAX_GUESSES: usize = 3;
    /// The turns that each [`Turn::WentOn`] adds to a round, with as many guesses again.
    pub const EXTRA_TURNS: usize = 10;

    /// Fits the guesser to what is known.
    pub fn new(knowledge: Knowledge) -> Self {
        Self { model: Model::fit(&knowledge), knowledge }
    }

    /// What the guesser knows, and the texts behind its ids.
    pub fn knowledge(&self) -> &Knowledge {
        &self.knowledge
    }

    /// The move after these turns.
    pub fn next_move(&self, turns: &[Turn]) -> Move {
        strategy::next_move(self, turns)
    }

    /// Up to `count` things with their probabilities, likeliest first. None was rejected.
    pub fn leaders(&self, turns: &[Turn], count: usize) -> Vec<(ThingId, f32)> {
        let mut ranking = Belief::after(self, turns).ranking;
        ranking.truncate(count);
        ranking
    }
}

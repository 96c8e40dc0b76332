//! The forgiving guesser: a belief over all things, which no single answer rules out.

mod belief;
mod model;
mod player;
mod strategy;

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
    /// The turns in a round. Questions and guesses take one each.
    pub const MAX_TURNS: usize = 20;
    /// The guesses in a round.
    pub const MAX_GUESSES: usize = 3;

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

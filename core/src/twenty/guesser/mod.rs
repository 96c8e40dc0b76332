//! The forgiving guesser: a belief over all things, which no single answer rules out.
//!
//! A [`Model`] turns votes into chances once, for all rounds on the same knowledge. Each move then
//! follows from the turns so far: they give a [`Belief`] about the thing and the player, and that
//! gives a shortlist of questions.

mod belief;
mod chance;
mod column;
mod endgame;
mod forecast;
mod halves;
mod implied;
mod leanings;
mod lookalikes;
mod model;
mod overlap;
mod player;
mod shortlist;
#[cfg(test)]
mod tests;
mod turn;

pub use self::turn::Turn;
use self::{
    belief::Belief,
    endgame::{Endgame, HORIZON},
    forecast::Forecast,
    model::Model,
    shortlist::shortlist,
    turn::Budget,
};
use super::knowledge::{Knowledge, QuestionId, ThingId};

/// How likely the leader must be for the first, second and last guess, while turns remain.
const CONFIDENCE: [f32; Guesser::MAX_GUESSES] = [0.55, 0.65, 0.98];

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
    pub const MAX_GUESSES: usize = turn::MAX_GUESSES;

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
        let Self { knowledge, model } = self;
        let budget = Budget::after(turns);
        if budget.guesses == 0 {
            return Move::GiveUp;
        }
        let belief = Belief::after(knowledge, model, turns);
        let Some(&(leader, share)) = belief.leaders(1).first() else { return Move::GiveUp };
        if share >= CONFIDENCE[Self::MAX_GUESSES - budget.guesses] {
            return Move::Guess(leader);
        }
        let forecast = Forecast::new(belief.players);
        let shortlist = shortlist(knowledge, model, turns, &belief, &forecast);
        let outlook = |thing, question| forecast.of(model.estimate(knowledge, thing, question));
        let plan = || Endgame::new(&belief, &shortlist, outlook).question(budget);
        let planned = (budget.spare_turns() <= HORIZON).then(plan).flatten();
        let most_telling = shortlist.first().copied().filter(|_| budget.spare_turns() > 0);
        planned.or(most_telling).map_or(Move::Guess(leader), Move::Ask)
    }

    /// Up to `count` things with their probabilities, likeliest first. None was rejected.
    pub fn leaders(&self, turns: &[Turn], count: usize) -> Vec<(ThingId, f32)> {
        Belief::after(&self.knowledge, &self.model, turns).leaders(count)
    }
}

//! The guesser, which plays forgiving rounds. Where a decision tree follows one path, it keeps a
//! probability for every thing, so a wrong answer makes the right thing less likely but never rules
//! it out. `docs/guesser.md` gives an overview.
//!
//! A [`Model`] is fitted once to a tree's [`Knowledge`], and gives the chance of a yes for each
//! thing and question. Each move is then worked out afresh from the turns so far:
//!
//! 1. Bayes' rule gives the [`Posterior`] over the things and over the kinds of player.
//! 2. If one thing is likely enough, that is the guess.
//! 3. Otherwise the questions are ranked by expected information gain, and the best is asked.
//! 4. In the last turns, [`Endgame`] looks ahead and picks the move most likely to win.

mod calibration;
mod chance;
mod column;
mod endgame;
mod forecast;
mod implied;
mod model;
mod neighbours;
mod overlap;
mod player;
mod posterior;
mod shortlist;
#[cfg(test)]
mod tests;
mod turn;

pub use self::turn::Turn;
use self::{
    endgame::{Endgame, HORIZON},
    forecast::Forecast,
    model::Model,
    posterior::Posterior,
    shortlist::shortlist,
    turn::Budget,
};
use super::knowledge::{Knowledge, QuestionId, ThingId};

/// The probability that the likeliest thing must reach before it is guessed: for the first, second
/// and last guess. The guesser settles for less when it runs out of turns or of useful questions.
const CONFIDENCE: [f32; Guesser::MAX_GUESSES] = [0.55, 0.65, 0.98];

/// What the guesser does next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Move {
    /// Asks a question that has not been asked in this round.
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

    /// The knowledge that the guesser was fitted to. It turns the ids in a [`Move`] into texts.
    pub fn knowledge(&self) -> &Knowledge {
        &self.knowledge
    }

    /// Chooses the move that follows these turns.
    pub fn next_move(&self, turns: &[Turn]) -> Move {
        let Self { knowledge, model } = self;
        let budget = Budget::after(turns);
        if budget.guesses == 0 {
            return Move::GiveUp;
        }
        let posterior = Posterior::after(knowledge, model, turns);
        let Some(&(leader, share)) = posterior.leaders(1).first() else { return Move::GiveUp };
        if share >= CONFIDENCE[Self::MAX_GUESSES - budget.guesses] {
            return Move::Guess(leader);
        }
        let forecast = Forecast::new(posterior.players);
        let shortlist = shortlist(knowledge, model, turns, &posterior, &forecast);
        let outlook = |thing, question| forecast.of(model.estimate(knowledge, thing, question));
        let plan = || Endgame::new(&posterior, &shortlist, outlook).question(budget);
        let planned = (budget.spare_turns() <= HORIZON).then(plan).flatten();
        let most_informative = shortlist.first().copied().filter(|_| budget.spare_turns() > 0);
        planned.or(most_informative).map_or(Move::Guess(leader), Move::Ask)
    }

    /// The `count` likeliest things with their probabilities, likeliest first. Things that were
    /// guessed wrongly are left out.
    pub fn leaders(&self, turns: &[Turn], count: usize) -> Vec<(ThingId, f32)> {
        Posterior::after(&self.knowledge, &self.model, turns).leaders(count)
    }
}

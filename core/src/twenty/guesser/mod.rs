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
mod division;
mod endgame;
mod estimate;
mod estimator;
mod forecast;
mod implied;
mod model;
mod neighbours;
mod overlap;
mod player;
mod posterior;
mod prior;
mod shortlist;
#[cfg(test)]
mod tests;
mod turn;

pub use self::turn::Turn;
use self::{
    endgame::{Endgame, HORIZON},
    forecast::Forecast,
    model::Model,
    posterior::{Posterior, WeightedThing},
    prior::is_from_lesson,
    shortlist::shortlist,
    turn::Budget,
};
use super::{
    answer::Answer,
    knowledge::{Knowledge, QuestionId, ThingId},
};

/// The probability that the likeliest thing must reach before it is guessed: for the first, second
/// and last guess. The guesser settles for less when it runs out of turns or of useful questions.
const CONFIDENCE: [f32; Guesser::MAX_GUESSES] = [0.55, 0.65, 0.98];

/// How many of the likeliest things may be guessed in place of a taught one that does not fit.
const RIVALS: usize = 24;
/// A rival must be at least this likely, as a fraction of the thing that it takes the place of.
const MIN_RIVAL_ODDS: f32 = 0.01;
/// Answers are wildly unlike a thing if they leave it this fraction of its prior probability or less,
const WILD_ODDS: f32 = 0.2;
/// and contradict it at least this often.
const WILD_CONTRADICTIONS: usize = 3;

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

    /// The guesser that [`Self::new`] would fit to `knowledge`. It takes far less time if that has
    /// the same deck as this guesser's knowledge.
    pub fn revised(&self, knowledge: Knowledge) -> Self {
        if !knowledge.has_same_deck_as(&self.knowledge) {
            return Self::new(knowledge);
        }
        Self { model: self.model.revised(&self.knowledge, &knowledge), knowledge }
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
        let Some((leader, share)) = self.best_guess(&posterior, turns) else { return Move::GiveUp };
        if share >= CONFIDENCE[Self::MAX_GUESSES - budget.guesses] {
            return Move::Guess(leader);
        }
        let forecast = Forecast::new(posterior.players);
        let shortlist = shortlist(knowledge, model, turns, &posterior, &forecast);
        let outlook = |thing, question| forecast.of(model.estimate(thing, question));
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

    /// Whether these answers are so unlike the thing that the player was lying or pressing keys at
    /// random. An honest player's few slips still leave their thing likelier than it was at first.
    pub fn is_wildly_unlike(&self, thing: ThingId, turns: &[Turn]) -> bool {
        let belief = |turns| Posterior::after(&self.knowledge, &self.model, turns).of(thing);
        self.contradictions(thing, turns) >= WILD_CONTRADICTIONS
            && belief(turns) <= WILD_ODDS * belief(&[])
    }

    /// The thing to guess, which is nearly always the likeliest.
    ///
    /// A fresh lesson has so high a prior that it can lead although a firm answer contradicts it.
    /// Guessing it then would look foolish, so it waits for as long as a rival fits every answer.
    fn best_guess(&self, posterior: &Posterior, turns: &[Turn]) -> Option<WeightedThing> {
        let leaders = posterior.leaders(RIVALS);
        let fits = |thing| self.contradictions(thing, turns) == 0;
        let can_be_guessed = |&&(thing, share): &&WeightedThing| {
            let is_rival =
                |&(other, odds): &WeightedThing| odds >= MIN_RIVAL_ODDS * share && fits(other);
            !is_from_lesson(&self.knowledge, thing) || fits(thing) || !leaders.iter().any(is_rival)
        };
        leaders.iter().find(can_be_guessed).copied()
    }

    /// How many firm answers go against what most votes say of the thing.
    fn contradictions(&self, thing: ThingId, turns: &[Turn]) -> usize {
        let contradicts = |&(question, answer): &(QuestionId, Answer)| {
            let known = self.knowledge.verdict(thing, question);
            answer.certainty().is_some_and(|said| known == Some(!said))
        };
        turns.iter().filter_map(Turn::answered).filter(contradicts).count()
    }
}

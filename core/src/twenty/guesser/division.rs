//! How a question would divide the things, for a view that shows why the guesser asks it.

use super::{Guesser, Turn, forecast::Forecast, posterior::Posterior};
use crate::twenty::knowledge::{QuestionId, ThingId};

/// Every thing that has not been guessed wrongly, likeliest first.
pub struct Division {
    pub things: Vec<Leaning>,
}

/// A thing, and the side of a question that it is on.
pub struct Leaning {
    pub thing: ThingId,
    /// Its posterior probability.
    pub belief: f32,
    /// The chance that this player says yes rather than no about it, if there is a question.
    pub yes: Option<f32>,
}

impl Guesser {
    /// The posterior after `turns`, divided by `question` if there is one.
    pub fn divide(&self, turns: &[Turn], question: Option<QuestionId>) -> Division {
        let posterior = Posterior::after(&self.knowledge, &self.model, turns);
        let forecast = Forecast::new(posterior.players);
        let chance_of_yes = |thing, question| {
            let [yes, no, _] = forecast.of(self.model.estimate(thing, question)).chances();
            yes / (yes + no)
        };
        let things = posterior.leaders(usize::MAX).into_iter().map(|(thing, belief)| Leaning {
            thing,
            belief,
            yes: question.map(|question| chance_of_yes(thing, question)),
        });
        Division { things: things.collect() }
    }
}

impl Division {
    /// The share of the posterior that is on the side of yes.
    pub fn yes(&self) -> Option<f32> {
        self.things.iter().map(|it| Some(it.belief * it.yes?)).sum()
    }

    /// How many of the likeliest things it takes to hold `share` of the posterior.
    pub fn fewest_holding(&self, share: f32) -> usize {
        let mut held = 0.0;
        let is_needed = |it: &&Leaning| {
            let was_short = held < share;
            held += it.belief;
            was_short
        };
        self.things.iter().take_while(is_needed).count()
    }
}

//! Whether to ask or to guess.

use super::{
    Guesser, Move, Turn,
    belief::Belief,
    endgame::{Budget, Endgame},
    shortlist::shortlist,
};

/// How likely the leader must be for the first, second and last guess, while turns remain.
const CONFIDENCE: [f32; Guesser::MAX_GUESSES] = [0.55, 0.65, 0.98];

pub(super) fn next_move(guesser: &Guesser, turns: &[Turn]) -> Move {
    let budget = Budget::after(turns);
    if budget.guesses == 0 {
        return Move::GiveUp;
    }
    let belief = Belief::after(guesser, turns);
    let Some(&(leader, share)) = belief.ranking.first() else { return Move::GiveUp };
    if share >= CONFIDENCE[Guesser::MAX_GUESSES - budget.guesses] {
        return Move::Guess(leader);
    }
    let forecast = belief.forecast();
    let shortlist = shortlist(guesser, turns, &belief, &forecast);
    let plan = || Endgame::new(&guesser.model, &belief, &forecast, &shortlist).question(budget);
    let planned = budget.is_nearly_spent().then(plan).flatten();
    let most_telling = shortlist.first().copied().filter(|_| budget.spare_turns() > 0);
    planned.or(most_telling).map_or(Move::Guess(leader), Move::Ask)
}

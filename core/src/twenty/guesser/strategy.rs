//! Whether to ask or to guess, and what.

use super::{Guesser, Move, Turn, belief::Belief, model::ByChance};
use crate::twenty::knowledge::QuestionId;

pub(super) fn next_move(guesser: &Guesser, turns: &[Turn]) -> Move {
    let guessed = turns.iter().filter(|turn| matches!(turn, Turn::Rejected(_))).count();
    let turns_left = Guesser::MAX_TURNS.saturating_sub(turns.len());
    let guesses_left = Guesser::MAX_GUESSES.saturating_sub(guessed).min(turns_left);
    if guesses_left == 0 {
        return Move::GiveUp;
    }
    let belief = Belief::after(guesser, turns);
    let Some(&(leader, share)) = belief.ranking.first() else { return Move::GiveUp };
    let sure_enough = if guesses_left == 1 { 0.99 } else { 0.7 };
    if share >= sure_enough || turns_left == guesses_left {
        return Move::Guess(leader);
    }
    best_question(guesser, &belief, turns).map_or(Move::Guess(leader), Move::Ask)
}

fn best_question(guesser: &Guesser, belief: &Belief, turns: &[Turn]) -> Option<QuestionId> {
    let Guesser { knowledge, model } = guesser;
    let outlook = ByChance::new(|usual| (belief.yes(usual), entropy(belief.yes(usual))));
    let blanks: Vec<_> = model.blanks.iter().map(|&chance| outlook.at(chance)).collect();
    let mut sums = blanks.clone();
    for &(thing, share) in belief.ranking.iter().take_while(|(_, share)| *share > 1e-6) {
        for ((question, _), &chance) in knowledge.row(thing).iter().zip(&model.rows[thing.index()])
        {
            let (at, (yes, noise)) = (question.index(), outlook.at(chance));
            sums[at].0 += share * (yes - blanks[at].0);
            sums[at].1 += share * (noise - blanks[at].1);
        }
    }
    let asked = |id| turns.iter().any(|turn| matches!(turn, Turn::Answered(q, _) if *q == id));
    let gains = sums.iter().map(|&(yes, noise)| entropy(yes) - noise);
    let useful = knowledge.questions().zip(gains).filter(|&(id, gain)| gain > 0.02 && !asked(id));
    useful.min_by(|a, b| b.1.total_cmp(&a.1)).map(|(question, _)| question)
}

fn entropy(yes: f32) -> f32 {
    -(yes * yes.log2() + (1.0 - yes) * (1.0 - yes).log2())
}

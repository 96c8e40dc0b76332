//! Where a round stands, and how that becomes the step that a front end shows.

use super::{
    Exchange, Round, RoundResult, Step, guessers::Reading, rules::Situation, script, shown::Shown,
    stage::Stage,
};
use crate::{
    GameId, Name,
    twenty::{Guesser, MAX_TURNS, Tree},
};

/// A round just after one of its events, with all that its step needs from the tree.
///
/// It does not hold the tree itself, because the engine must copy a tree that someone holds before
/// it can change it.
pub(super) struct Position {
    game: GameId,
    pub round: Round,
    pub tree: Name,
    opening: String,
    pub remarks: Vec<String>,
    /// Absent if it is for the guesser to choose.
    pub stage: Option<Stage>,
    can_go_on: bool,
}

impl Position {
    pub(super) fn new(game: GameId, round: Round, name: Name, tree: &Tree) -> Self {
        Self {
            game,
            tree: name,
            opening: script::opening(&tree.about()),
            remarks: Vec::new(),
            stage: if round.is_over() { None } else { Stage::of(&round, tree) },
            can_go_on: Situation { game, round: &round, tree, may_teach: true }.can_go_on(),
            round,
        }
    }

    /// The step, and what it waits for unless the round is over. A classic round has no guesser.
    pub(super) fn into_step(self, guesser: Option<&Guesser>) -> (Step, Option<Shown>) {
        let Self { game, round, tree, opening, mut remarks, stage, can_go_on } = self;
        let reading = guesser.map(|guesser| Reading::new(guesser, &round));
        let result = round.ending.clone().map(|ending| RoundResult {
            game,
            winner: round.winner(),
            turns: round.turns,
            thing: ending.thing,
        });
        if let Some(reading) = &reading
            && let Some(RoundResult { thing: Some(thing), .. }) = &result
        {
            remarks.extend(reading.disagreements(thing));
        }
        let stage = result.is_none().then(|| {
            let chosen = || reading.as_ref().map(|reading| reading.stage(&round));
            stage.or_else(chosen).unwrap_or(Stage::Reveal)
        });
        let can_go_on = can_go_on && stage == Some(Stage::Reveal);
        let prompt = stage.as_ref().map(|stage| stage.prompt(&round, can_go_on));
        let shown = stage.map(|stage| Shown { step: round.step, tree: tree.clone(), stage });
        let step = Step {
            game,
            step: round.step,
            tree,
            mode: round.mode,
            max_turns: MAX_TURNS,
            opening,
            so_far: Exchange::list(&round.replies),
            replies: round.replies,
            remarks,
            meant: prompt.as_ref().and_then(|prompt| prompt.meant().cloned()),
            prompt,
            can_go_on,
            result,
            candidates: reading.iter().flat_map(Reading::candidates).collect(),
        };
        (step, shown)
    }
}

//! The simulation's games in which the player asks. Their trees change while they are played, so
//! the model holds only that each game stays as its last reply showed it.

use parlor_core::{
    Handle, Result,
    twenty::ask::{Ask, GiveUp, Hide, Hint, Look, Progress},
};

use super::{World, model::TREES};
use crate::name;

pub fn check(engine: &Handle, shown: &Progress) {
    assert_eq!(engine.call(Look { game: shown.game }).unwrap(), *shown);
}

impl World {
    pub(super) fn ask(&mut self, engine: &Handle) -> Result<()> {
        let Some(before) = self.model.asked.last().filter(|it| it.result.is_none()) else {
            return self.hide(engine);
        };
        let game = before.game;
        let node = self.dice.pick(&self.model.tree(&before.tree));
        let after = match (self.dice.below(8), node) {
            (0, _) | (_, None) => engine.call(GiveUp { game })?,
            (1, _) => engine.call(Hint { game, turn: Some(before.turn) })?.progress,
            (_, Some(node)) => engine.call(Ask { game, text: node.text })?.progress,
        };
        assert!(after.so_far.starts_with(&before.so_far) && after.turn <= before.turn + 1);
        if let Some(result) = &after.result {
            self.model.end(game, result.winner.word());
        }
        self.model.asked.pop();
        self.model.asked.push(after);
        Ok(())
    }

    fn hide(&mut self, engine: &Handle) -> Result<()> {
        let tree = Some(name(TREES[self.dice.below(TREES.len())]));
        let seed = Some(self.dice.below(1000) as u64);
        let progress = engine.call(Hide { tree, seed, ..Hide::default() })?;
        self.model.outcomes.push((progress.game, "unfinished"));
        self.model.asked.push(progress);
        Ok(())
    }
}

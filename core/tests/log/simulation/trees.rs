//! The simulation's commands for Twenty Questions: playing rounds and mending trees.
//!
//! Several rounds are open at once, so a tree can change in the middle of a round. Each reply may
//! go to a different engine.

use parlor_core::{
    Handle, Name, Result,
    twenty::{
        Import, Mode, Outline, Prompt, Rebalance, Remove, Reply, Resume, Reword, Source, Start,
        Step,
    },
};

use super::{
    World,
    checks::shape,
    model::{Change, TREES, leaf_for, number, truth},
};
use crate::name;

const NUMBERS: usize = 1000;
const OPEN_ROUNDS: usize = 3;

pub struct Round {
    tree: &'static str,
    player: Option<Name>,
    mode: Mode,
    secret: usize,
    step: Step,
}

impl World {
    pub(super) fn play_round(&mut self, engine: &Handle) -> Result<()> {
        if self.rounds.len() < OPEN_ROUNDS {
            return self.start_round(engine);
        }
        let index = self.dice.below(OPEN_ROUNDS);
        let Round { tree, mode, secret, ref step, .. } = self.rounds[index];
        let game = step.game;
        let prompt = step.prompt.clone();
        if self.dice.one_in(10) {
            assert_eq!(engine.call(Resume { game })?.prompt, prompt, "the prompt of {game}");
        }
        let say = |yes| if yes { "y" } else { "n" }.to_owned();
        let text = match prompt.as_ref().unwrap() {
            _ if self.dice.one_in(40) => "back".into(),
            Prompt::Question { text, .. } => say(truth(secret, text)),
            Prompt::Guess { thing, .. } | Prompt::DoYouMean { thing, .. } => {
                say(secret == number(thing))
            }
            Prompt::Thing { .. } if self.dice.one_in(3) => String::new(),
            Prompt::Thing { .. } => secret.to_string(),
            Prompt::NewQuestion { thing, .. } if number(thing) == secret => {
                self.rounds.remove(index);
                return Ok(());
            }
            Prompt::NewQuestion { thing, .. } => {
                format!("Is it above {}?", secret.midpoint(number(thing)))
            }
            Prompt::NewAnswer { text, .. } => say(secret > bound_in(text)),
            Prompt::Again { .. } => unreachable!(),
        };
        let step = engine.call(Reply { game, text }).inspect_err(|error| {
            // The round's tree is gone, because its creation was undone.
            if error.code() == "not_found" {
                self.rounds.remove(index);
            }
        })?;
        let Some(result) = &step.result else {
            self.rounds[index].step = step;
            return Ok(());
        };
        self.model.author = self.rounds.remove(index).player;
        self.model.end(game, result.winner.word());
        if let Some(Prompt::NewAnswer { text, .. }) = prompt {
            match mode {
                Mode::Classic => self.learn(tree, secret, bound_in(&text)),
                Mode::Forgiving => self.learn_anywhere(engine, tree, secret),
            }
        }
        Ok(())
    }

    /// A forgiving lesson may stop short of a leaf and ask for its thing by name. So the model takes
    /// the tree as it comes, provided that true answers lead to the thing.
    fn learn_anywhere(&mut self, engine: &Handle, tree: &'static str, secret: usize) {
        let taught = shape(engine, tree);
        if taught != self.model.tree(tree) {
            assert_eq!(number(&leaf_for(&taught, secret).text), secret, "{secret} is misfiled");
            self.model.regrow(self.head(), tree, taught);
        }
    }

    /// Adds a lesson to the model, at the leaf that true answers lead to in the present tree. That
    /// is where it belongs, however the tree changed during the round.
    fn learn(&mut self, tree: &'static str, secret: usize, bound: usize) {
        let leaf = leaf_for(&self.model.tree(tree), secret).clone();
        if leaf.text != secret.to_string() {
            assert_eq!(secret.midpoint(number(&leaf.text)), bound, "{secret} is misfiled");
            let question = self.model.new_node(tree, format!("Is it above {bound}?"));
            let thing = self.model.new_node(tree, secret);
            let answer = secret > bound;
            let lesson = Change::Learn { leaf: leaf.id, question, thing, answer };
            self.model.change(self.head(), tree, lesson);
        }
    }

    fn start_round(&mut self, engine: &Handle) -> Result<()> {
        let tree = TREES[self.dice.below(TREES.len())];
        let Some(known) = self.dice.pick(&self.model.tree(tree)) else {
            return self.plant(engine, tree);
        };
        let secret =
            if self.dice.one_in(3) { number(&known.text) } else { self.dice.below(NUMBERS) };
        let mode = if self.dice.one_in(8) { Mode::Forgiving } else { Mode::Classic };
        let step = engine.call(Start { tree: Some(name(tree)), mode })?;
        self.model.outcomes.push((step.game, "unfinished"));
        self.rounds.push(Round { tree, player: engine.player().cloned(), mode, secret, step });
        Ok(())
    }

    fn plant(&mut self, engine: &Handle, tree: &'static str) -> Result<()> {
        let thing = self.dice.below(NUMBERS).to_string();
        let source = Source::Outline(Outline::leaf(thing.parse()?));
        let seq = engine.call(Import { tree: name(tree), source, replace: true })?.seq;
        let planted = vec![self.model.new_node(tree, thing)];
        self.model.change(seq, tree, Change::Plant(planted));
        Ok(())
    }

    pub(super) fn mend_tree(&mut self, engine: &Handle) -> Result<()> {
        let tree = TREES[self.dice.below(TREES.len())];
        let before = self.model.tree(tree);
        let Some(mut node) = self.dice.pick(&before) else { return self.plant(engine, tree) };
        let id = node.id.to_string();
        let (changed, change) = match self.dice.below(16) {
            0 => return self.plant(engine, tree),
            1 => {
                let done = engine.call(Rebalance { tree: name(tree) })?;
                if done.changed {
                    // How the tree is grown is not the log's concern, so the model takes it as it comes.
                    let grown = shape(engine, tree);
                    self.model.regrow(done.seq, tree, grown);
                }
                return Ok(());
            }
            // That would reword its question too, and the model knows only changes of one event.
            2..6 if before.iter().any(|it| it.text == format!("Is it {}?", node.text)) => {
                return Ok(());
            }
            2..6 => {
                node.text += " again";
                let reword =
                    Reword { tree: name(tree), node: id, text: node.text.parse()?, all: false };
                (engine.call(reword)?, Change::Reword(node))
            }
            _ => (engine.call(Remove { tree: name(tree), node: id })?, Change::Remove(node.id)),
        };
        self.model.change(changed.seq, tree, change);
        Ok(())
    }
}

/// The number in the player's own question, which the prompt repeats after naming their thing.
fn bound_in(prompt: &str) -> usize {
    number(prompt.split_once(':').unwrap().1)
}

//! The simulation's assertions. They compare the model with a running engine's cached state, with a
//! new engine that starts from snapshots, and with a copy of the log that replays every event.

use std::collections::HashMap;

use parlor_core::{
    Error, Handle, Seq,
    history::{Export, Games, Import, Redo, Undo, Verify},
    lang::Chain,
    twenty::{self, Shape, formats::Format},
};

use super::{
    World, asking,
    model::{LANGUAGES, Model, Node, PLAYERS, TREES, Tree},
};
use crate::{CLOCK, name, open};

impl World {
    /// The checks after every step. If a tree or a language changed, a newly opened engine reads it
    /// too.
    pub(super) fn check(&mut self, actor: usize, has_changed: bool) {
        agree(&self.engines[actor], &self.model);
        let heads = Vec::from_iter(self.engines.iter().map(|engine| engine.head().unwrap()));
        assert!(heads.iter().all(|&head| head == heads[0]));
        if has_changed {
            agree(&open(&self.path), &self.model);
        }
        if self.dice.one_in(40) {
            self.past.push((heads[0], self.model.clone()));
            let (seq, model) = &self.past[self.dice.below(self.past.len())];
            let then = self.engines[actor].at(*seq).unwrap();
            agree(&then, model);
            same_games(&then, model);
        }
        if self.dice.one_in(500) && heads[0] > Seq(0) {
            self.verify();
        }
    }

    /// The checks at the end of a run. They include an imported copy, which has no snapshots and so
    /// replays every event.
    pub(super) fn check_everything(&mut self) {
        PLAYERS.into_iter().for_each(|player| self.take_back_all_of(player));
        self.verify();
        let file = self.folder.path().join("log.jsonl");
        let copy = Handle::in_memory(CLOCK).unwrap();
        self.engines[0].call(Export { game: None, file: file.clone() }).unwrap();
        copy.call(Import { file, decoding: Default::default() }).unwrap();
        for engine in self.engines.iter().chain([&copy, &open(&self.path)]) {
            agree(engine, &self.model);
            same_games(engine, &self.model);
            self.snakes.iter().for_each(|snake| snake.check_replay(engine));
            assert_eq!(evidence(engine), evidence(&copy));
        }
        self.spoil_snapshots();
        assert!(self.has_had_snapshots, "the run was too short to test snapshots");
    }

    /// Reverts all of a player's work through one engine, checks the result through a new one, and
    /// then redoes it through a third.
    fn take_back_all_of(&self, player: &str) {
        let things = |engine: &Handle, theirs: bool| {
            let nodes = TREES.map(|tree| if_found(engine.call(Shape { tree: name(tree) })));
            let nodes = nodes.into_iter().flatten().filter(|it| !it.is_question);
            nodes.filter(|it| (it.player == Some(name(player))) == theirs).count()
        };
        let others_before = things(&self.engines[0], false);
        let evidence_before = evidence(&self.engines[0]);
        let gone = self.engines[0].call(Undo { by: Some(name(player)), ..Undo::default() });
        assert!(!gone.unwrap().is_empty());
        let fresh = open(&self.path);
        assert_eq!(things(&fresh, true), 0, "the things of {player}");
        assert!(things(&fresh, false) >= others_before, "the things of the others");
        assert_eq!(evidence(&fresh), evidence(&self.engines[0]));
        self.engines[1].call(Redo::default()).unwrap();
        agree(&fresh, &self.model);
        assert_eq!(evidence(&fresh), evidence_before);
    }

    fn verify(&self) {
        assert_eq!(self.engines[0].call(Verify::default()).unwrap().problem, None);
    }
}

fn agree(engine: &Handle, model: &Model) {
    for tree in TREES {
        assert_eq!(shape(engine, tree), model.tree(tree), "the tree {tree}");
    }
    for language in LANGUAGES {
        let words = model.words(language);
        let mut starts = HashMap::new();
        for word in &words {
            *starts.entry(word.chars().next().unwrap()).or_insert(0.0) += 1.0;
        }
        starts.values_mut().for_each(|count| *count /= words.len() as f64);
        let chain = if_found(engine.call(Chain { language: name(language) }));
        assert_eq!(chain.initial, starts, "the language {language}");
    }
    model.room.check(engine);
    model.asked.last().into_iter().for_each(|shown| asking::check(engine, shown));
}

fn same_games(engine: &Handle, model: &Model) {
    let games = engine.call(Games::default()).unwrap().items;
    assert_eq!(Vec::from_iter(games.iter().map(|it| (it.game, it.outcome))), model.outcomes);
    model.asked.iter().for_each(|shown| asking::check(engine, shown));
}

fn evidence(engine: &Handle) -> [String; 2] {
    TREES
        .map(|tree| if_found(engine.call(twenty::Export { tree: name(tree), format: Format::Csv })))
}

pub fn shape(engine: &Handle, tree: &str) -> Tree {
    let nodes = if_found(engine.call(Shape { tree: name(tree) }));
    nodes.into_iter().map(|it| Node { id: it.node.0, text: it.text.to_string() }).collect()
}

fn if_found<T: Default>(reply: Result<T, Error>) -> T {
    match reply {
        Err(Error::NotFound(_)) => T::default(),
        reply => reply.unwrap(),
    }
}

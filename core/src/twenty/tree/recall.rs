//! From a tree's evidence to what is known about the things that are in it now.

use std::collections::HashSet;

use parlor_store::Seq;

use super::{Evidence, Tree, Vote, evidence::Planting, load, rewordings::Wording};
use crate::{
    Error, Handle, Name, Result, Stream, Text,
    twenty::{Knowledge, TooManyCells, wording::thing_key},
};

/// What to make of leaves whose names differ only in case or article, as "Turkey" and "turkey".
#[derive(Clone, Copy)]
pub(in crate::twenty) enum Spellings {
    /// One thing, so that the guesser never seems to guess it twice.
    Merged,
    /// A thing each, so that none is lost.
    Apart,
}

/// All that a tree knows about the things in it.
pub(super) fn recall(engine: &Handle, name: &Name, spellings: Spellings) -> Result<Knowledge> {
    let tree_name = name.clone();
    let stream = Stream::Tree(name.clone());
    let (tree, evidence) =
        engine.read(move |view| Ok((load(view, &tree_name)?, view.state::<Evidence>(&stream)?)))?;
    evidence.recall(name, &tree, spellings)
}

impl Evidence {
    /// All that is known about the things that are in `tree`.
    pub(in crate::twenty) fn recall(
        &self,
        name: &Name,
        tree: &Tree,
        spellings: Spellings,
    ) -> Result<Knowledge> {
        self.knowledge(tree, spellings).map_err(|cause| {
            Error::Refused(format!("the tree {name} is too large to lay out as a table: {cause}"))
        })
    }

    pub(super) fn knowledge(
        &self,
        tree: &Tree,
        spellings: Spellings,
    ) -> Result<Knowledge, TooManyCells> {
        let nodes = &tree.nodes;
        let mut knowledge = Knowledge::default();
        // The leaves come first, so that things are named as the tree names them.
        for (_, leaf) in nodes.ever().filter(|(_, node)| node.in_tree && !node.is_question()) {
            match spellings {
                Spellings::Merged => knowledge.thing(&leaf.text),
                Spellings::Apart => knowledge.thing_as_spelt(&leaf.text),
            };
        }
        let things = knowledge.things().len();
        self.add_to(&mut knowledge, tree, &self.live_plantings())?;
        if tree.has_withdrawals() || knowledge.things().len() > things {
            self.narrow(
                &mut knowledge,
                things,
                tree.standing_questions().map(|id| &nodes[id].text),
            );
        }
        Ok(knowledge)
    }

    /// Drops all but the first `things`, and the questions that are neither headings nor `asked`.
    pub(super) fn narrow<'a>(
        &self,
        knowledge: &mut Knowledge,
        things: usize,
        asked: impl Iterator<Item = &'a Text>,
    ) {
        let find = |text: &Text| knowledge.find_question(text);
        let mut questions = HashSet::<_>::from_iter(asked.filter_map(find));
        questions.extend(self.headings().iter().filter_map(find));
        knowledge.retain(|thing| thing.index() < things, |question| questions.contains(&question));
    }

    /// The questions that need no node: those of the planted tables and of merged trees.
    pub(super) fn headings(&self) -> Vec<Text> {
        let mut all = Vec::new();
        let none = HashSet::new();
        for planting in self.live_plantings().into_iter().map(|index| &self.plantings[index]) {
            let mut add = |seq, texts: &mut dyn Iterator<Item = &Text>| {
                let wording = planting.rewordings.since(seq, &none, &self.retracted);
                all.extend(texts.cloned().map(|text| worded(&wording, text)));
            };
            if !self.retracted.contains_key(&planting.seq) {
                let packed = planting.packed.iter().flat_map(|it| it.questions());
                let plain = planting.tables.iter().flat_map(|it| &it.questions);
                add(planting.seq, &mut packed.chain(plain));
            }
            for (seq, share) in self.shares(planting).filter(|it| !it.1.questions.is_empty()) {
                add(seq, &mut share.questions.iter().map(|&at| &self.texts.0[at as usize]));
            }
        }
        all
    }

    /// Adds the votes of some plantings, also those on things and questions that have left `tree`.
    pub(super) fn add_to(
        &self,
        knowledge: &mut Knowledge,
        tree: &Tree,
        plantings: &[usize],
    ) -> Result<(), TooManyCells> {
        for planting in plantings.iter().rev().map(|&it| &self.plantings[it]) {
            if !self.retracted.contains_key(&planting.seq) {
                self.add_planted(planting, knowledge)?;
            }
            self.add_heard(planting, &self.keys_in_use(planting, tree), knowledge);
        }
        Ok(())
    }

    /// The keys of the tree's texts, if an undone rewording makes them matter.
    pub(super) fn keys_in_use(&self, planting: &Planting, tree: &Tree) -> HashSet<String> {
        let top = tree.nodes.root().filter(|_| planting.rewordings.has_undos());
        tree.nodes.walk(top).map(|(id, _)| thing_key(&tree.nodes[id].text)).collect()
    }

    fn add_planted(
        &self,
        planting: &Planting,
        knowledge: &mut Knowledge,
    ) -> Result<(), TooManyCells> {
        let wording = planting.rewordings.since(planting.seq, &HashSet::new(), &self.retracted);
        if let Some(mut packed) = planting.packed.clone() {
            packed.texts_mut().for_each(|text| wording.update(text));
            return knowledge.add_packed(&packed);
        }
        if planting.tables.is_empty() {
            let mut outline = planting.outline.clone();
            outline.texts_mut().for_each(|text| wording.update(text));
            return knowledge.add_paths(&outline);
        }
        planting.tables.iter().cloned().try_for_each(|mut table| {
            table.texts_mut().for_each(|text| wording.update(text));
            knowledge.add_table(&table)
        })
    }

    fn add_heard(&self, planting: &Planting, in_use: &HashSet<String>, knowledge: &mut Knowledge) {
        let taught = self.shares(planting).map(|(seq, share)| (seq, share.votes.clone()));
        let played = planting.rounds.iter().map(|(&seq, it)| (seq, it.votes().collect()));
        let mut batches: Vec<(Seq, Vec<Vote>)> = taught.chain(played).collect();
        batches.sort_by_key(|&(seq, _)| seq);
        let last_move = |seq: Seq| planting.rewordings.last_move(seq);
        for batches in batches.chunk_by(|one, next| last_move(one.0) == last_move(next.0)) {
            let wording = planting.rewordings.since(batches[0].0, in_use, &self.retracted);
            let text = |place: u32| worded(&wording, self.texts.0[place as usize].clone());
            let mut things = vec![None; self.texts.0.len()];
            let mut questions = vec![None; self.texts.0.len()];
            for vote in batches.iter().flat_map(|batch| &batch.1) {
                let ((thing, question), votes) = vote.parts();
                let thing =
                    *things[thing as usize].get_or_insert_with(|| knowledge.thing(&text(thing)));
                let question = *questions[question as usize]
                    .get_or_insert_with(|| knowledge.question(&text(question)));
                knowledge.add(thing, question, votes);
            }
        }
    }
}

pub(super) fn worded(wording: &Wording, mut text: Text) -> Text {
    wording.update(&mut text);
    text
}

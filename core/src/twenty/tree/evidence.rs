//! A second reading of a tree's stream: everything that anyone has said about its things.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use indexmap::IndexSet;
use parlor_store::Seq;
use serde::{Deserialize, Serialize};

use super::{Testimony, Tree, TreeEvent, load, rewordings::Rewordings, shipped};
use crate::{
    Error, Handle, Name, Result, Stream, Text,
    engine::{Stamp, State, Violation},
    twenty::{Knowledge, Outline, PackedTables, Table, Tally, TooManyCells, wording::thing_key},
};

/// All that anyone has said about the things of a tree.
///
/// It grows with what is known and with the changes made, not with the rounds played.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Evidence {
    /// The last one that is not undone is in force.
    plantings: Vec<Planting>,
    undone: BTreeSet<Seq>,
    texts: IndexSet<Text>,
}

/// A planted tree, and what has been heard since.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Planting {
    seq: Seq,
    outline: Outline,
    tables: Vec<Table>,
    packed: Option<PackedTables>,
    /// Each lesson's votes stand alone, so that it can be undone.
    lessons: BTreeMap<Seq, Votes>,
    /// Other rounds' votes are added up, by the last rewording before them.
    rounds: BTreeMap<Seq, Votes>,
    rewordings: Rewordings,
}

/// Tallies by thing and question, each a place in [`Evidence::texts`].
type Votes = BTreeMap<(u32, u32), Tally>;

/// What to make of leaves whose names differ only in case or article, as "Turkey" and "turkey".
#[derive(Clone, Copy)]
pub(in crate::twenty) enum Spellings {
    /// One thing, so that the guesser never seems to guess it twice.
    Merged,
    /// A thing each, so that none is lost.
    Apart,
}

/// All that a tree knows about the things in it, with the last change that this includes.
pub(in crate::twenty) fn recall(
    engine: &Handle,
    name: &Name,
    spellings: Spellings,
) -> Result<(Seq, Knowledge)> {
    let (tree_name, stream) = (name.clone(), Stream::Tree(name.clone()));
    let (tree, evidence) =
        engine.read(move |view| Ok((load(view, &tree_name)?, view.state::<Evidence>(&stream)?)))?;
    Ok((tree.last_change, evidence.recall(name, &tree, spellings)?))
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

    fn planting(&self) -> Option<usize> {
        self.plantings.iter().rposition(|planting| !self.undone.contains(&planting.seq))
    }

    fn vote(&mut self, thing: &Text, question: &Text, yes: bool) -> ((u32, u32), Tally) {
        let mut place = |text: &Text| {
            let known = self.texts.get_index_of(text);
            known.unwrap_or_else(|| self.texts.insert_full(text.clone()).0) as u32
        };
        ((place(thing), place(question)), yes.into())
    }

    fn votes(&mut self, thing: &Text, answers: &[Testimony]) -> Vec<((u32, u32), Tally)> {
        let vote = |Testimony(question, answer): &Testimony| {
            Some(self.vote(thing, question, answer.leaning()?))
        };
        answers.iter().filter_map(vote).collect()
    }

    fn knowledge(&self, tree: &Tree, spellings: Spellings) -> Result<Knowledge, TooManyCells> {
        let (nodes, mut knowledge) = (&tree.nodes, Knowledge::default());
        // The leaves come first, so that things are named as the tree names them.
        for (_, leaf) in nodes.ever().filter(|(_, node)| node.in_tree && !node.is_question()) {
            match spellings {
                Spellings::Merged => knowledge.thing(&leaf.text),
                Spellings::Apart => knowledge.thing_as_spelt(&leaf.text),
            };
        }
        let things = knowledge.things().len();
        let Some(planting) = self.planting().map(|index| &self.plantings[index]) else {
            return Ok(knowledge);
        };
        let mut in_use = HashSet::new();
        if planting.rewordings.has_undos() {
            in_use.extend(nodes.walk(nodes.root()).map(|(id, _)| thing_key(&nodes[id].text)));
        }
        let headings = planting.add_planted(&mut knowledge)?;
        self.add_heard(planting, &in_use, &mut knowledge);
        if tree.has_withdrawals() || knowledge.things().len() > things {
            let withdrawn = tree.withdrawn_questions();
            let kept =
                nodes.ever().filter(|(id, node)| node.is_question() && !withdrawn.contains(id));
            let asked = kept.map(|(_, node)| &node.text).chain(&headings);
            let questions: HashSet<_> =
                asked.filter_map(|text| knowledge.find_question(text)).collect();
            knowledge
                .retain(|thing| thing.index() < things, |question| questions.contains(&question));
        }
        Ok(knowledge)
    }

    fn add_heard(&self, planting: &Planting, in_use: &HashSet<String>, knowledge: &mut Knowledge) {
        let lessons = planting.lessons.iter().filter(|(seq, _)| !self.undone.contains(seq));
        let mut batches = Vec::from_iter(lessons.chain(&planting.rounds));
        batches.sort_by_key(|&(seq, _)| seq);
        let era = |seq: &Seq| planting.rewordings.era(*seq);
        for batches in batches.chunk_by(|one, next| era(one.0) == era(next.0)) {
            let wording = planting.rewordings.since(*batches[0].0, in_use);
            let text = |place: u32| {
                let mut text = self.texts[place as usize].clone();
                wording.update(&mut text);
                text
            };
            let mut things = vec![None; self.texts.len()];
            let mut questions = vec![None; self.texts.len()];
            for (&(thing, question), &tally) in batches.iter().flat_map(|batch| batch.1) {
                let thing =
                    *things[thing as usize].get_or_insert_with(|| knowledge.thing(&text(thing)));
                let question = *questions[question as usize]
                    .get_or_insert_with(|| knowledge.question(&text(question)));
                knowledge.add(thing, question, tally);
            }
        }
    }
}

impl Planting {
    fn new(seq: Seq, outline: &Outline, tables: &[Table], packed: Option<&PackedTables>) -> Self {
        let (outline, tables, packed) = (outline.clone(), tables.to_vec(), packed.cloned());
        let (lessons, rounds, rewordings) = Default::default();
        Self { seq, outline, tables, packed, lessons, rounds, rewordings }
    }

    /// Adds the planted tables or paths, and returns the tables' questions.
    fn add_planted(&self, knowledge: &mut Knowledge) -> Result<Vec<Text>, TooManyCells> {
        let wording = self.rewordings.since(self.seq, &HashSet::new());
        if let Some(mut packed) = self.packed.clone() {
            packed.texts_mut().for_each(|text| wording.update(text));
            knowledge.add_packed(&packed)?;
            return Ok(packed.questions().to_vec());
        }
        if self.tables.is_empty() {
            let mut outline = self.outline.clone();
            outline.texts_mut().for_each(|text| wording.update(text));
            knowledge.add_paths(&outline)?;
        }
        let mut headings = Vec::new();
        for mut table in self.tables.iter().cloned() {
            table.texts_mut().for_each(|text| wording.update(text));
            knowledge.add_table(&table)?;
            headings.append(&mut table.questions);
        }
        Ok(headings)
    }
}

fn add(votes: &mut Votes, more: Vec<((u32, u32), Tally)>) {
    more.into_iter().for_each(|(cell, tally)| *votes.entry(cell).or_default() += tally);
}

impl State for Evidence {
    type Event = TreeEvent;

    const LAYOUT: Option<&'static str> = Some("evidence 3");

    fn apply(&mut self, at: Stamp, event: &TreeEvent) -> Result<(), Violation> {
        let seq = at.seq;
        match (event, self.planting()) {
            (TreeEvent::Planted { outline, tables, .. }, _) => {
                self.plantings.push(Planting::new(seq, outline, tables, None));
            }
            (TreeEvent::ShippedDeck { outline, tables, .. }, _) => {
                self.plantings.push(Planting::new(seq, outline, &[], Some(tables)));
            }
            (TreeEvent::Learned(lesson), Some(planting)) => {
                let mut votes = self.votes(&lesson.thing, &lesson.answers);
                votes.push(self.vote(&lesson.thing, &lesson.question, lesson.answer));
                votes.push(self.vote(&lesson.beside, &lesson.question, !lesson.answer));
                add(self.plantings[planting].lessons.entry(seq).or_default(), votes);
            }
            (TreeEvent::Played { thing: Some(thing), answers, .. }, Some(planting)) => {
                let votes = self.votes(thing, answers);
                let planting = &mut self.plantings[planting];
                let era = planting.rewordings.era(seq).unwrap_or(planting.seq);
                add(planting.rounds.entry(era).or_default(), votes);
            }
            (TreeEvent::Reworded { from, to, moves_evidence: true, .. }, Some(planting)) => {
                self.plantings[planting].rewordings.record(seq, from.clone(), to.clone());
            }
            (TreeEvent::Undone(reversal) | TreeEvent::Redone(reversal), planting) => {
                let (change, is_undo) = (reversal.change, matches!(event, TreeEvent::Undone(_)));
                _ = if is_undo { self.undone.insert(change) } else { self.undone.remove(&change) };
                if let Some(planting) = planting {
                    self.plantings[planting].rewordings.reverse(seq, change, is_undo);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn shipped(stream: &Stream) -> Option<TreeEvent> {
        shipped::planting(stream)
    }

    fn save(&self) -> Option<Vec<u8>> {
        postcard::to_stdvec(self).ok()
    }

    fn restore(snapshot: &[u8]) -> Option<Self> {
        postcard::from_bytes(snapshot).ok()
    }
}

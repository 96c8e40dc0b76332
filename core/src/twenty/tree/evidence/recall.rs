//! From a tree's evidence to its [`Knowledge`]: the yes and no answers (*votes*) that still count,
//! under the present wording of their things and questions.

use std::collections::HashSet;

use super::{
    Evidence, Standing,
    rewordings::{Rewordings, Wording},
    state::Planting,
};
use crate::{
    Error, Handle, Name, Result, Stream, Text,
    twenty::{Knowledge, PackedTables, TooManyCells, Tree, tree::load, wording::thing_key},
};

/// What to make of leaves whose names differ only in case or article, as "Turkey" and "turkey".
#[derive(Clone, Copy)]
pub(crate) enum Spellings {
    /// One thing, so that the guesser never seems to guess it twice.
    Merged,
    /// A thing each, so that none is lost.
    Apart,
}

/// All that a tree knows about the things in it.
pub(crate) fn recall(engine: &Handle, name: &Name, spellings: Spellings) -> Result<Knowledge> {
    let tree_name = name.clone();
    let stream = Stream::Tree(name.clone());
    let (tree, evidence) =
        engine.read(move |view| Ok((load(view, &tree_name)?, view.state::<Evidence>(&stream)?)))?;
    evidence.recall(name, &tree, spellings)
}

impl Evidence {
    /// All that is known about the things that are in `tree`.
    pub(crate) fn recall(
        &self,
        name: &Name,
        tree: &Tree,
        spellings: Spellings,
    ) -> Result<Knowledge> {
        self.knowledge(tree, spellings).map_err(|cause| {
            Error::Refused(format!("the tree {name} is too large to lay out as a table: {cause}"))
        })
    }

    pub(crate) fn knowledge(
        &self,
        tree: &Tree,
        spellings: Spellings,
    ) -> Result<Knowledge, TooManyCells> {
        let nodes = &tree.nodes;
        let leaves = nodes.ever().filter(|(_, node)| node.in_tree && !node.is_question());
        let things = Vec::from_iter(leaves.map(|(_, leaf)| &leaf.text));
        let standing = Standing::of(tree, self);
        let questions = Vec::from_iter(standing.questions().map(|id| &nodes[id].text));
        self.knowledge_of(&things, &questions, spellings)
    }

    /// All that is known about `things`, for `questions` and for the questions of the tree's tables
    /// and of the trees merged into it.
    pub(crate) fn knowledge_of(
        &self,
        things: &[&Text],
        questions: &[&Text],
        spellings: Spellings,
    ) -> Result<Knowledge, TooManyCells> {
        let mut knowledge = Knowledge::default();
        // The things come first, so that they are named as the tree names them.
        for thing in things {
            match spellings {
                Spellings::Merged => knowledge.thing(thing),
                Spellings::Apart => knowledge.thing_as_spelt(thing),
            };
        }
        let wanted_things = knowledge.things().len();
        let rewordings =
            self.rewordings(|| things.iter().chain(questions).map(|it| thing_key(it)).collect());
        if let Some((seq, planting)) = self.planting() {
            let rewordings = self.rewordings(HashSet::new);
            add_planted(&mut knowledge, planting, self.deck(), &rewordings.since(seq))?;
        }
        self.add_heard(&mut knowledge, &rewordings);

        let headings = self.headings();
        let wanted = headings.iter().chain(questions.iter().copied());
        let wanted = HashSet::<_>::from_iter(wanted.filter_map(|it| knowledge.find_question(it)));
        if knowledge.things().len() > wanted_things || knowledge.questions().len() > wanted.len() {
            knowledge.retain(|thing| thing.index() < wanted_things, |it| wanted.contains(&it));
        }
        Ok(knowledge)
    }

    /// Adds the votes of lessons, merges and rounds.
    fn add_heard(&self, knowledge: &mut Knowledge, rewordings: &Rewordings) {
        let mut batches = Vec::from_iter(self.shares().map(|(seq, it)| (seq, it.votes.clone())));
        batches.extend(self.rounds());
        batches.sort_by_key(|&(seq, _)| seq);
        let same_period =
            |one: &(_, _), next: &(_, _)| self.period_of(one.0) == self.period_of(next.0);
        for batches in batches.chunk_by(same_period) {
            let wording = rewordings.since(batches[0].0);
            let text = |index: u32| wording.of(&self.texts[index]);
            // Each text is looked up only once between two rewordings, however many votes it has.
            let mut things = vec![None; self.texts.len()];
            let mut questions = vec![None; self.texts.len()];
            for vote in batches.iter().flat_map(|(_, votes)| votes) {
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

/// Adds the votes of the deck and of a planting's tables or, if there are none, of its paths.
///
/// A tree has both a deck and tables if 0.1.0 shipped it and it was upgraded. Its old table then
/// speaks only for the things that the deck lacks.
fn add_planted(
    knowledge: &mut Knowledge,
    planting: &Planting,
    deck: Option<&PackedTables>,
    wording: &Wording,
) -> Result<(), TooManyCells> {
    if let Some(mut deck) = deck.cloned() {
        deck.texts_mut().for_each(|text| wording.update(text));
        knowledge.add_packed(&deck)?;
    } else if planting.tables.is_empty() {
        let mut outline = planting.outline.clone();
        outline.texts_mut().for_each(|text| wording.update(text));
        knowledge.add_paths(&outline)?;
    }
    planting.tables.iter().cloned().try_for_each(|mut table| {
        table.texts_mut().for_each(|text| wording.update(text));
        table.rows.retain(|row| {
            knowledge.find_thing(&row.thing).is_none_or(|it| !knowledge.is_in_deck(it))
        });
        knowledge.add_table(&table)
    })
}

//! Builds a tree from knowledge by information gain.
//!
//! A question is *sound* at a node if every thing there has a vote on it. A tree of sound
//! questions asks about a thing only what is known about it, so one grown from another tree's
//! paths sends the same answers to the same thing, and by no longer a way.

mod split;
#[cfg(test)]
mod tests;

use self::split::{Split, Standing, is_once_taught, weight, worth_of_naming};
use super::{
    knowledge::{Knowledge, QuestionId, ThingId},
    outline::{Entry, Outline},
    wording::naming_question,
};
use crate::Text;

/// A shallow tree with one leaf for each thing, or `None` if there are no things.
///
/// No thing is put on a side that most of its votes contradict. The same knowledge gives the
/// same tree on every machine.
pub fn grow(knowledge: &Knowledge) -> Option<Outline> {
    grow_from(knowledge, Node::new(knowledge, knowledge.things().collect(), knowledge.questions()))
}

/// As [`grow`], for some of the things.
pub fn grow_among(knowledge: &Knowledge, mut things: Vec<ThingId>) -> Option<Outline> {
    things.sort();
    let mut is_answered = vec![false; knowledge.questions().len()];
    let cells = things.iter().flat_map(|&thing| knowledge.row(thing));
    let is_new =
        |question: &QuestionId| !std::mem::replace(&mut is_answered[question.index()], true);
    let mut questions = Vec::from_iter(cells.map(|cell| cell.question).filter(is_new));
    questions.sort();
    grow_from(knowledge, Node::new(knowledge, things, questions.into_iter()))
}

/// The question that asks after a thing by name. A name too long for that stands for the question.
pub fn question_naming(thing: &Text) -> Text {
    Text::new(&naming_question(thing)).unwrap_or_else(|_| thing.clone())
}

fn grow_from(knowledge: &Knowledge, root: Node) -> Option<Outline> {
    let has_table = root.things.iter().any(|&thing| knowledge.is_in_table(thing));
    let mut pending = vec![root];
    let best_fork = if has_table { Node::shallow_fork } else { Node::safe_fork };
    let mut entries = Vec::new();
    while let Some(node) = pending.pop() {
        let Some(fork) = best_fork(&node, knowledge) else {
            name_in_turn(knowledge, &node.things, &mut entries);
            continue;
        };
        entries.push(Entry::Question(fork.text(knowledge)));
        let [yes, no] = node.divide(knowledge, fork);
        pending.extend([no, yes]);
    }
    Outline::try_from(entries).ok()
}

/// Tells apart things that no question does, by asking after each but the last.
fn name_in_turn(knowledge: &Knowledge, things: &[ThingId], entries: &mut Vec<Entry>) {
    for (index, &thing) in things.iter().enumerate() {
        if index + 1 < things.len() {
            entries.push(Entry::Question(Fork::Name(thing).text(knowledge)));
        }
        entries.push(Entry::Thing(knowledge.thing_text(thing).clone()));
    }
}

/// What an inner node asks.
#[derive(Clone, Copy)]
enum Fork {
    Ask(Split),
    /// "Is it a ...?", which is always sound.
    Name(ThingId),
}

impl Fork {
    fn text(self, knowledge: &Knowledge) -> Text {
        match self {
            Self::Ask(split) => knowledge.question_text(split.question).clone(),
            Self::Name(thing) => question_naming(knowledge.thing_text(thing)),
        }
    }

    fn is_yes_for(self, knowledge: &Knowledge, thing: ThingId) -> bool {
        match self {
            Self::Ask(split) => {
                knowledge.verdict(thing, split.question).unwrap_or(split.yes > split.no)
            }
            Self::Name(named) => thing == named,
        }
    }
}

/// A branch still to be grown.
struct Node {
    things: Vec<ThingId>,
    /// The questions that may still tell two of the things apart, in order.
    splits: Vec<Split>,
}

impl Node {
    fn new(
        knowledge: &Knowledge,
        things: Vec<ThingId>,
        questions: impl Iterator<Item = QuestionId>,
    ) -> Self {
        let mut splits: Vec<_> = questions.map(Split::new).collect();
        for &thing in &things {
            let row = knowledge.row(thing);
            let standing = Standing::of(knowledge, thing);
            // The shorter list is looked up in the longer one.
            if splits.len() < row.len() {
                for split in &mut splits {
                    split.count(standing, knowledge.votes(thing, split.question));
                }
                continue;
            }
            for cell in row {
                if let Ok(at) = splits.binary_search_by_key(&cell.question, |split| split.question)
                {
                    splits[at].count(standing, cell.votes);
                }
            }
        }
        Self { things, splits }
    }

    /// With a table, a blank is filled in unless naming its thing is worth more.
    fn shallow_fork(&self, knowledge: &Knowledge) -> Option<Fork> {
        let (best, worth) = self.best_split(knowledge, |_| true)?;
        let is_naming_better = worth < worth_of_naming(self.things.len());
        let blank = self.blank_in(knowledge, best).max_by_key(|&thing| weight(knowledge, thing));
        Some(blank.filter(|_| is_naming_better).map_or(Fork::Ask(best), Fork::Name))
    }

    /// Without a table, a blank is a question from another branch, and no guide to an answer.
    ///
    /// A sound question is lacking only where paths conflict, as those of a thing with several
    /// leaves do. Such things then give way to those with one.
    fn safe_fork(&self, knowledge: &Knowledge) -> Option<Fork> {
        let is_once_taught = |thing: &ThingId| is_once_taught(knowledge, *thing);
        let once_taught = self.things.iter().copied().filter(is_once_taught).count();
        let (best, _) = self
            .best_split(knowledge, |split| split.voted == self.things.len())
            .or_else(|| self.best_split(knowledge, |split| split.voted_once_taught == once_taught))
            .or_else(|| self.best_split(knowledge, |_| true))?;
        Some(
            self.blank_in(knowledge, best).find(is_once_taught).map_or(Fork::Ask(best), Fork::Name),
        )
    }

    fn blank_in(&self, knowledge: &Knowledge, split: Split) -> impl Iterator<Item = ThingId> {
        let is_blank = move |&thing: &ThingId| knowledge.votes(thing, split.question).count() == 0;
        self.things.iter().copied().filter(is_blank)
    }

    /// The first of the splits worth most, with its worth.
    fn best_split(
        &self,
        knowledge: &Knowledge,
        allowed: impl Fn(&Split) -> bool,
    ) -> Option<(Split, f64)> {
        let weights: u64 = self.things.iter().map(|&thing| weight(knowledge, thing)).sum();
        let splits = self.splits.iter().filter(|split| split.separates() && allowed(split));
        let rated = splits.map(|split| (*split, split.worth(self.things.len(), weights)));
        rated.reduce(|best, next| if next.1 > best.1 { next } else { best })
    }

    /// The yes and no branches.
    fn divide(mut self, knowledge: &Knowledge, fork: Fork) -> [Self; 2] {
        let (yes, no): (Vec<_>, Vec<_>) =
            self.things.iter().partition(|&&thing| fork.is_yes_for(knowledge, thing));
        // Counting only the smaller side keeps a lopsided tree from taking cubic time.
        let yes_is_smaller = yes.len() < no.len();
        let (few, many) = if yes_is_smaller { (yes, no) } else { (no, yes) };
        let mut smaller = Self::new(knowledge, few, self.splits.iter().map(|split| split.question));
        self.things = many;
        self.splits.iter_mut().zip(&smaller.splits).for_each(|(all, part)| all.remove(part));
        for node in [&mut smaller, &mut self] {
            node.splits.retain(Split::separates);
            node.splits.shrink_to_fit();
        }
        if yes_is_smaller { [smaller, self] } else { [self, smaller] }
    }
}

//! The one rule for a tree that an undo or a redo rearranges (a *revert*): every thing has a known
//! answer to each question above it.
//!
//! An answer is known in three ways:
//!
//! - Most of the recorded answers to that question about that thing agree on it.
//! - The question names a thing, as "Is it a bat?" does, so it is yes for that thing and no for
//!   all others.
//! - The tree had the thing on that side already, and the revert does not weaken the recorded
//!   answers that put it there. This keeps a revert from moving things that it has nothing to do
//!   with.

use std::collections::{HashMap, HashSet};

use super::contents::{Base, Contents};
use crate::{
    Text,
    twenty::{
        Knowledge, NodeId, TooManyCells, Votes,
        grow::question_naming,
        knowledge::{QuestionId, ThingId},
        tree::{
            Spellings,
            rebuild::{Branch, Meaning, Sketch},
        },
        wording::question_key,
    },
};

/// A thing, a question above it, and the answer that leads to it.
type Filing = (ThingId, QuestionId, bool);

/// For each question node, the leaves beneath it whose answer to it is no longer known.
pub(super) type Strays = HashMap<NodeId, HashSet<NodeId>>;

/// A question on the path to a thing.
struct Above<Id> {
    id: Id,
    question: QuestionId,
    /// The question's normalised text, if it asks for a thing by name, as "Is it a bat?" does.
    naming: Option<String>,
}

impl<Id> Above<Id> {
    /// Whether `answer` holds for `thing` just because of what the question names.
    fn settles(&self, thing: &Text, answer: bool) -> bool {
        self.naming.as_ref().is_some_and(|key| !answer || *key == naming_key(thing))
    }
}

fn naming_key(thing: &Text) -> String {
    question_key(&question_naming(thing))
}

pub(super) struct Answers {
    /// The answers that a thing's place in the tree implies and that are trusted, although the
    /// evidence does not give them.
    filed: HashSet<Filing>,
    /// The normalised texts of the questions that ask for a thing by name, as "Is it a bat?" does.
    namings: HashSet<String>,
    headings: HashSet<QuestionId>,
}

impl Answers {
    pub(super) fn new(contents: &Contents, knowledge: &Knowledge) -> Self {
        let headings = contents.after.evidence.headings();
        Self {
            filed: HashSet::new(),
            namings: contents.leaves().map(|id| naming_key(contents.text(id))).collect(),
            headings: headings.iter().filter_map(|it| knowledge.find_question(it)).collect(),
        }
    }

    pub(super) fn is_naming(&self, question: &str) -> bool {
        self.namings.contains(&question_key(question))
    }

    fn above<Id>(&self, id: Id, text: &Text, question: QuestionId) -> Above<Id> {
        let key = question_key(text);
        Above { id, question, naming: self.namings.contains(&key).then_some(key) }
    }

    /// Checks the answers on the path to each thing in `base`. It notes those that still hold, and
    /// returns the leaves for which one does not.
    pub(super) fn review(
        &mut self,
        base: &Base,
        contents: &Contents,
        knowledge: &mut Knowledge,
    ) -> Result<Strays, TooManyCells> {
        let nodes = &base.moment.tree.nodes;
        let mut strays = Strays::new();
        // The knowledge at the time of `base` is slow to build, and most reverts never need it.
        let mut knowledge_then = None;
        let mut path = Vec::new();
        for (id, depth) in nodes.walk(nodes.root()) {
            path.truncate(depth);
            let text = contents.text(id);
            if nodes[id].is_question() {
                path.push(self.above(id, text, knowledge.question(text)));
            }
            if nodes[id].is_question() || !base.kept.contains(&id) {
                continue;
            }
            let thing = knowledge.thing(text);
            let below = path.iter().skip(1).map(|it| it.id).chain([id]);
            for (step, below) in path.iter().zip(below) {
                let Above { id: above, question, .. } = *step;
                let answer = nodes[above].child(true) == Some(below);
                let votes = knowledge.votes(thing, question);
                if votes.verdict() == Some(answer)
                    || step.settles(text, answer)
                    || !base.kept.contains(&above)
                {
                    continue;
                }
                // A tie leaves a thing where it is, and so does a blank in the table that it came from.
                let is_in_table = knowledge.is_in_table(thing) && self.headings.contains(&question);
                if votes.verdict().is_some() || (votes.count() == 0 && !is_in_table) {
                    let then = match &mut knowledge_then {
                        Some(then) => then,
                        none => none.insert(
                            base.moment.evidence.knowledge(&base.moment.tree, Spellings::Apart)?,
                        ),
                    };
                    let cell = (then.thing(&nodes[id].text), then.question(&nodes[above].text));
                    if support(then.votes(cell.0, cell.1), answer) > support(votes, answer) {
                        strays.entry(above).or_default().insert(id);
                        continue;
                    }
                }
                self.filed.insert((thing, question, answer));
            }
        }
        Ok(strays)
    }

    /// Where the evidence gives no answer, adds the one in `filed`, so that weaving can use it too.
    pub(super) fn add_to(&self, knowledge: &mut Knowledge) {
        for &(thing, question, answer) in &self.filed {
            let is_on_both_sides = self.filed.contains(&(thing, question, !answer));
            if knowledge.verdict(thing, question).is_none() && !is_on_both_sides {
                knowledge.add(thing, question, answer.into());
            }
        }
    }

    /// Whether every thing beneath `top` has a known answer to each question above it.
    pub(super) fn allow(&self, sketch: &Sketch, top: Branch) -> bool {
        let mut path = Vec::new();
        for (branch, depth) in sketch.walk(top) {
            path.truncate(depth);
            let text = &sketch.label(branch).text;
            match sketch.label(branch).meaning {
                Meaning::Question(question) => path.push(self.above(branch, text, question)),
                Meaning::Thing(thing) => {
                    let below = path.iter().skip(1).map(|it| it.id).chain([branch]);
                    let is_known = |(above, below): (&Above<Branch>, Branch)| {
                        let answer = sketch[above.id].children.is_some_and(|[_, yes]| yes == below);
                        sketch.knowledge.verdict(thing, above.question) == Some(answer)
                            || above.settles(text, answer)
                            || self.filed.contains(&(thing, above.question, answer))
                    };
                    if !path.iter().zip(below).all(is_known) {
                        return false;
                    }
                }
            }
        }
        true
    }
}

fn support(votes: Votes, answer: bool) -> u32 {
    if answer { votes.yes } else { votes.no }
}

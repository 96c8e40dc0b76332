//! Making one tree of two, in which true answers lead to every thing of both.
//!
//! A question may stand above a thing only if its answer for that thing is known. Each step looks for
//! such a question: the top question of either tree, or else any other. It divides both trees by
//! that, and weaves the two halves on each side.
//!
//! If there is no such question, a merge asks the user for the missing answers. Failing that, the
//! things that lack an answer are asked for by name. For example, weaving (bat, owl) with (cat, dog,
//! pig), which share no answers, gives "Is it a bat?", then "Is it an owl?", and then the second tree.

use std::collections::HashSet;

use super::sketch::{Branch, LabelId, Meaning, Sketch, pop_sides};
use crate::twenty::{
    grow::question_naming,
    knowledge::{QuestionId, ThingId},
    wording::asks_for,
};

/// When two leaves share no answers, the user answers for each thing the questions just above the
/// other, in the hope that one tells them apart. This is how many of those questions are tried.
const QUESTIONS_TRIED: usize = 2;

/// The answers that a merge would like to get from its user.
#[derive(Default)]
pub(crate) struct MissingAnswers {
    /// What the user has already said that they do not know.
    pub unknown: HashSet<(ThingId, QuestionId)>,
    /// The leaves and questions still to ask about. While there are any, the woven tree is
    /// incomplete.
    pub lacks: Vec<(Branch, LabelId)>,
}

/// The leaves of a branch, by their answers to one question.
#[derive(Default)]
struct Sides {
    no: HashSet<Branch>,
    yes: HashSet<Branch>,
    unknown: Vec<(Branch, ThingId)>,
}

type Pair = [Option<Branch>; 2];

/// Weaving keeps its own stack of these, since a deep tree would overflow the call stack.
enum Task {
    Weave(Pair),
    /// Puts a question above the last two results.
    Fork(LabelId),
}

impl Sketch {
    /// One tree with the things of both. The first one's questions are preferred.
    pub(crate) fn weave(
        &mut self,
        trees: Pair,
        mut missing: Option<&mut MissingAnswers>,
    ) -> Option<Branch> {
        let mut tasks = vec![Task::Weave(trees)];
        let mut done = Vec::new();
        while let Some(task) = tasks.pop() {
            match task {
                Task::Weave([Some(one), Some(other)]) => {
                    let steps = self.divide([one, other], missing.as_deref_mut());
                    tasks.extend(steps.into_iter().rev());
                }
                Task::Weave([one, other]) => done.push(one.or(other)),
                Task::Fork(label) => {
                    let sides = pop_sides(&mut done);
                    done.push(self.fork(label, sides));
                }
            }
        }
        done.pop().flatten()
    }

    /// The tasks that weave two trees, in order.
    fn divide(&mut self, trees: [Branch; 2], missing: Option<&mut MissingAnswers>) -> Vec<Task> {
        let mut options = Vec::new();
        for (host, guest) in [(0, 1), (1, 0)] {
            let Some(children) = self[trees[host]].children else { continue };
            let label = self[trees[host]].label;
            let sides = self.sides(trees[guest], label, self.is_naming(trees[host]));
            if sides.unknown.is_empty() {
                let mut halves = [children.map(Some); 2];
                halves[guest] = self.halves(trees[guest], &sides);
                return tasks(label, halves);
            }
            options.push((label, sides.unknown));
        }
        if let Some(label) = self.question_known_for_all(trees) {
            let halves = trees.map(|tree| self.halves(tree, &self.sides(tree, label, false)));
            return tasks(label, halves);
        }
        let fewest = options.into_iter().min_by_key(|(_, unknown)| unknown.len());
        if let Some(missing) = missing {
            let lacks = match &fewest {
                Some((label, unknown)) => self.worth_asking(missing, unknown, *label).collect(),
                None => Vec::from_iter(self.to_tell_apart(missing, trees)),
            };
            if !lacks.is_empty() {
                missing.lacks.extend(lacks);
                return vec![Task::Weave([None; 2])];
            }
        }
        let leaves = |(_, unknown): (_, Vec<(Branch, _)>)| unknown.iter().map(|it| it.0).collect();
        self.name(fewest.map_or(vec![trees[1]], leaves), trees)
    }

    /// Gives each of `named` a question such as "Is it a bat?", and weaves the rest beneath those.
    fn name(&mut self, named: Vec<Branch>, trees: [Branch; 2]) -> Vec<Task> {
        let set = HashSet::<_>::from_iter(named.iter().copied());
        let mut tasks =
            vec![Task::Weave(trees.map(|it| self.keep(it, |leaf| !set.contains(&leaf))))];
        for leaf in named.into_iter().rev() {
            let label = self.wording(&question_naming(&self.label(leaf).text));
            tasks.extend([Task::Weave([Some(leaf), None]), Task::Fork(label)]);
        }
        tasks
    }

    /// Whether a question only names the thing on its yes side, so that it is no for all others.
    pub(super) fn is_naming(&self, fork: Branch) -> bool {
        self[fork].children.is_some_and(|[_, yes]| {
            self[yes].children.is_none() && asks_for(&self.label(fork).text, &self.label(yes).text)
        })
    }

    /// Sorts the leaves beneath `top` by their answers to a question.
    fn sides(&self, top: Branch, question: LabelId, is_naming: bool) -> Sides {
        let asked = self[question].meaning;
        let mut sides = Sides::default();
        // Where the branch asks the same question itself, its own answer holds.
        let mut ahead = vec![(top, None)];
        while let Some((branch, answer)) = ahead.pop() {
            match (self[branch].children, self.label(branch).meaning) {
                (Some([no, yes]), meaning) if meaning == asked && answer.is_none() => {
                    ahead.extend([(no, Some(false)), (yes, Some(true))]);
                }
                (Some(children), _) => ahead.extend(children.map(|child| (child, answer))),
                (None, Meaning::Thing(thing)) => {
                    let known = answer.or_else(|| self.verdict(thing, question));
                    match known.or(is_naming.then_some(false)) {
                        Some(true) => _ = sides.yes.insert(branch),
                        Some(false) => _ = sides.no.insert(branch),
                        None => sides.unknown.push((branch, thing)),
                    }
                }
                (None, Meaning::Question(_)) => {}
            }
        }
        sides
    }

    /// The branch with only its no leaves, and with only its yes leaves.
    fn halves(&mut self, top: Branch, sides: &Sides) -> Pair {
        [&sides.no, &sides.yes].map(|side| match side.len() {
            0 => None,
            all if all == sides.no.len() + sides.yes.len() => Some(top),
            _ => self.keep(top, |leaf| side.contains(&leaf)),
        })
    }

    /// The question that divides the things of both `trees` most evenly, among those whose answer
    /// is known for every thing.
    fn question_known_for_all(&mut self, trees: [Branch; 2]) -> Option<LabelId> {
        let leaves = trees.iter().flat_map(|&tree| self.leaves(tree));
        let knowledge = &self.knowledge;
        let things = Vec::from_iter(leaves.map(|it| it.1));
        let (first, second) = things.split_at(self.leaves(trees[0]).count());
        let least_known = things.iter().min_by_key(|&&thing| knowledge.row(thing).len())?;
        let evenness = |question: QuestionId| {
            let answers = things.iter().map(|&it| knowledge.verdict(it, question).map(usize::from));
            let yes = answers.sum::<Option<usize>>()?;
            Some(yes.min(things.len() - yes)).filter(|&fewer| fewer > 0)
        };
        // Where a tree asks the question itself, its things are filed by that. If the known answers
        // say otherwise for one of them, the question may divide nothing, so it is passed over.
        let is_disputed = |question: QuestionId| {
            let mut parts = trees.iter().flat_map(|&tree| self.walk(tree));
            parts.any(|(it, _)| {
                self.label(it).meaning == Meaning::Question(question)
                    && self[it].children.into_iter().flatten().zip([false, true]).any(
                        |(side, yes)| {
                            self.leaves(side)
                                .any(|it| knowledge.verdict(it.1, question) != Some(yes))
                        },
                    )
            })
        };
        let questions = knowledge.row(*least_known).iter().map(|cell| cell.question);
        let mut rated = Vec::from_iter(questions.filter_map(|it| Some((evenness(it)?, it))));
        rated.sort_by_key(|&(fewer, question)| (!fewer, question));
        if let Some(favoured) = &self.favoured {
            // A question that divides neither tree leaves all their own questions in place.
            let divides = |question| {
                [first, second].iter().any(|things| {
                    let answer = knowledge.verdict(things[0], question);
                    things.iter().any(|&it| knowledge.verdict(it, question) != answer)
                })
            };
            rated.sort_by_cached_key(|&(_, it)| {
                (divides(it), !favoured.contains(&Meaning::Question(it)))
            });
        }
        let (_, best) = rated.into_iter().find(|&(_, question)| !is_disputed(question))?;
        Some(self.wording(&knowledge.question_text(best).clone()))
    }

    fn worth_asking(
        &self,
        missing: &MissingAnswers,
        leaves: &[(Branch, ThingId)],
        label: LabelId,
    ) -> impl Iterator<Item = (Branch, LabelId)> {
        let is_open = move |thing: ThingId| match self[label].meaning {
            Meaning::Question(question) => !missing.unknown.contains(&(thing, question)),
            Meaning::Thing(_) => false,
        };
        leaves.iter().filter(move |it| is_open(it.1)).map(move |it| (it.0, label))
    }

    /// The next answer to ask the user for, in search of a question on which two leaves differ.
    fn to_tell_apart(
        &self,
        missing: &MissingAnswers,
        [one, other]: [Branch; 2],
    ) -> Option<(Branch, LabelId)> {
        [(one, other), (other, one)].into_iter().find_map(|(asked, teller)| {
            let (_, thing, _) = self.leaves(asked).next()?;
            let (_, known, _) = self.leaves(teller).next()?;
            let above = std::iter::successors(self.label(teller).above, |&it| self[it].above);
            let mut open = above.take(QUESTIONS_TRIED).filter(|&it| {
                self.verdict(known, it).is_some() && self.verdict(thing, it).is_none()
            });
            open.find_map(|label| self.worth_asking(missing, &[(asked, thing)], label).next())
        })
    }

    fn verdict(&self, thing: ThingId, question: LabelId) -> Option<bool> {
        let Meaning::Question(question) = self[question].meaning else { return None };
        self.knowledge.verdict(thing, question)
    }
}

/// Weaves the no halves of two trees and their yes halves, and puts the question above them.
fn tasks(question: LabelId, [one, other]: [Pair; 2]) -> Vec<Task> {
    vec![Task::Weave([one[0], other[0]]), Task::Weave([one[1], other[1]]), Task::Fork(question)]
}

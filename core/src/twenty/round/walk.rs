//! Following a round's answers down the tree.
//!
//! Answers are matched to questions by their text and not by node, so the walk still works after
//! other players have changed the tree.

use std::collections::{HashMap, VecDeque};

use super::{Mode, Round, RoundEvent};
use crate::{
    Text,
    twenty::{
        NodeId, Testimony,
        tree::Nodes,
        wording::{asks_for, naming_question, question_key},
    },
};

/// The most prompts in a forgiving round's lesson, from "What were you thinking of?" to its end.
const MAX_LESSON_PROMPTS: usize = 5;
/// A lesson always ends by asking for a question and for its answer.
const CLOSING_PROMPTS: usize = 2;

/// Where a classic round stands: at the first question without an answer, or at a leaf.
/// If the path has the same question twice, it is asked twice.
pub(super) fn next_to_ask(round: &Round, nodes: &Nodes) -> NodeId {
    let mut answers = answers(round);
    descend(nodes, |node| answers.get_mut(&question_key(&nodes[node].text))?.pop_front())
}

/// How far down the player's answers take a new thing: to a leaf, or to a question without an answer.
///
/// Nothing is asked twice here. A question that comes again gets its last answer, and one that asks
/// for another thing by name gets no.
pub(super) fn place_for_lesson(round: &Round, nodes: &Nodes) -> NodeId {
    let mut answers = answers(round);
    for guess in round.wrong_guesses() {
        answers.entry(question_key(&naming_question(guess))).or_insert([false].into());
    }
    descend(nodes, |node| match answers.get_mut(&question_key(&nodes[node].text)) {
        Some(several) if several.len() > 1 => several.pop_front(),
        Some(last) => last.front().copied(),
        None => answer_by_name(round, nodes, node),
    })
}

/// The answer to "Is it a bat?", where its yes leads straight to the bat.
fn answer_by_name(round: &Round, nodes: &Nodes, question: NodeId) -> Option<bool> {
    nodes.leaf_named_by(question)?;
    Some(round.thing().is_some_and(|thing| asks_for(&nodes[question].text, thing)))
}

/// Whether the lesson may ask the question at `node`, to take the new thing further down.
///
/// A classic round has reached a leaf already, so it only meets the questions that others have
/// taught there meanwhile. A forgiving round may be a dozen questions from one, and stops short.
pub(super) fn may_ask(round: &Round, nodes: &Nodes, node: NodeId) -> bool {
    let lesson = round.replies.iter().skip_while(|it| !matches!(it, RoundEvent::Revealed(_)));
    let has_room = lesson.count() + CLOSING_PROMPTS < MAX_LESSON_PROMPTS;
    let key = question_key(&nodes[node].text);
    let was_asked = round.testimony().iter().any(|it| question_key(&it.0) == key);
    nodes[node].is_question() && (round.mode == Mode::Classic || (has_room && !was_asked))
}

/// The thing to tell the new one from, if its place is `node`.
///
/// At a leaf it is that leaf's. Elsewhere it is the guess that best fits all the answers, which is
/// the first of the last run of guesses.
pub(super) fn rival<'a>(round: &Round, nodes: &'a Nodes, node: NodeId) -> &'a Text {
    let runs = round.replies.split(|reply| !matches!(reply, RoundEvent::Guessed { .. }));
    let guessed = runs.rev().flatten().filter_map(|reply| match reply {
        RoundEvent::Guessed { thing, .. } => nodes.leaves_named(thing).next(),
        _ => None,
    });
    let beneath = nodes.walk(Some(node)).map(|(id, _)| id);
    let mut candidates = [node].into_iter().chain(guessed).chain(beneath);
    let leaf = candidates.find(|&id| !nodes[id].is_question()).expect("a branch has a leaf");
    &nodes[leaf].text
}

/// The first question on the path to `leaf` that the player answered the other way, and the answer
/// that leads to `leaf`.
pub(super) fn parting_from(round: &Round, nodes: &Nodes, leaf: NodeId) -> Option<(NodeId, bool)> {
    let answers = answers(round);
    nodes.path(leaf).into_iter().find(|&(question, taught)| {
        let said = answers.get(&question_key(&nodes[question].text));
        said.is_some_and(|said| said.back() == Some(&!taught))
    })
}

/// The branches that the player chose at each question, in order. "Don't know" chooses none.
fn answers(round: &Round) -> HashMap<String, VecDeque<bool>> {
    let mut answers = HashMap::<_, VecDeque<_>>::new();
    for Testimony(question, answer) in round.testimony() {
        answers.entry(question_key(&question)).or_default().extend(answer.leaning());
    }
    answers
}

/// Walks down from the root for as long as `answer` has an answer to the question at a node.
fn descend(nodes: &Nodes, mut answer: impl FnMut(NodeId) -> Option<bool>) -> NodeId {
    let mut node = nodes.root().expect("a loaded tree has a root");
    while nodes[node].is_question()
        && let Some(child) = answer(node).and_then(|it| nodes[node].child(it))
    {
        node = child;
    }
    node
}

//! Following a round's answers down the tree.
//!
//! Answers are matched to questions by their text and not by node, so the walk still works after
//! other players have changed the tree.

use std::collections::{HashMap, VecDeque};

use super::Round;
use crate::twenty::{
    NodeId, Testimony,
    tree::Nodes,
    wording::{naming_question, question_key},
};

/// Where a classic round stands: at the first question without an answer, or at a leaf.
/// If the path has the same question twice, it is asked twice.
pub(super) fn next_to_ask(round: &Round, nodes: &Nodes) -> NodeId {
    let mut answers = answers(round);
    descend(nodes, |key| answers.get_mut(key)?.pop_front())
}

/// Where a new thing belongs: beside a leaf, or beneath a question that must be asked first.
///
/// Nothing is asked twice here. A question that comes again gets its last answer, and after a wrong
/// guess of a bat, "Is it a bat?" gets no.
pub(super) fn place_for_lesson(round: &Round, nodes: &Nodes) -> NodeId {
    let mut answers = answers(round);
    for guess in round.wrong_guesses() {
        answers.entry(question_key(&naming_question(guess))).or_insert([false].into());
    }
    descend(nodes, |key| match answers.get_mut(key)? {
        several if several.len() > 1 => several.pop_front(),
        last => last.front().copied(),
    })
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

/// The branches that the player chose at each question, in order. "Don't know" goes with no.
fn answers(round: &Round) -> HashMap<String, VecDeque<bool>> {
    let mut answers = HashMap::<_, VecDeque<_>>::new();
    for Testimony(question, answer) in round.testimony() {
        answers
            .entry(question_key(&question))
            .or_default()
            .push_back(answer.leaning() == Some(true));
    }
    answers
}

/// Walks down from the root for as long as `answer` has an answer to the question with that key.
fn descend(nodes: &Nodes, mut answer: impl FnMut(&str) -> Option<bool>) -> NodeId {
    let mut node = nodes.root().expect("a loaded tree has a root");
    while nodes[node].is_question()
        && let Some(child) =
            answer(&question_key(&nodes[node].text)).and_then(|it| nodes[node].child(it))
    {
        node = child;
    }
    node
}

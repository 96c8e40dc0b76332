//! Following a round's answers down the tree.
//!
//! Answers are matched to questions by their text, so the walk holds however the tree has changed.

use std::collections::{HashMap, VecDeque};

use super::Round;
use crate::twenty::{
    NodeId, Testimony,
    tree::Nodes,
    wording::{naming_question, question_key},
};

/// Where a classic round stands: at the first question without an answer, or at a leaf.
/// A question that is on the way twice is asked twice.
pub(super) fn next_to_ask(round: &Round, nodes: &Nodes) -> NodeId {
    let mut answers = answers(round);
    descend(nodes, |key| answers.get_mut(key)?.pop_front())
}

/// Where a new thing belongs: at a leaf, or at a question that must be asked first.
/// Here no question is asked again, and a wrong guess is a no to "Is it a …?".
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

/// The first question on the way to `leaf` at which the player went the other way, with the leaf's answer.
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

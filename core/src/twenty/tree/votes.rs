//! Evidence in brief, as the events that bring or withdraw much of it hold it.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Name, Text,
    twenty::{Answer, Votes},
};

/// A question and what a player said to it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Testimony(pub Text, pub Answer);

/// A thing and a question, each by its place in a list of texts, and the votes for yes and for no.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Vote(pub u32, pub u32, pub u32, pub u32);

/// What one player has added to a tree.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Share {
    /// The player, if they said.
    pub player: Option<Name>,
    /// How many lessons they gave.
    pub lessons: u32,
    /// How many rounds they finished, those with a lesson included.
    pub rounds: u32,
    /// The questions that they brought in, by their places in a list of texts.
    pub questions: Vec<u32>,
    /// Their answers.
    pub votes: Vec<Vote>,
}

impl Vote {
    pub(super) fn new(((thing, question), votes): ((u32, u32), Votes)) -> Self {
        Self(thing, question, votes.yes, votes.no)
    }

    pub(super) fn parts(self) -> ((u32, u32), Votes) {
        ((self.0, self.1), Votes { yes: self.2, no: self.3 })
    }

    pub(super) fn fits(self, texts: &[Text]) -> bool {
        (self.0.max(self.1) as usize) < texts.len()
    }
}

/// Votes by thing and question, each a place in a list of texts.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct VotesByCell(BTreeMap<(u32, u32), Votes>);

impl VotesByCell {
    pub(super) fn add(&mut self, votes: impl IntoIterator<Item = Vote>) {
        for (cell, votes) in votes.into_iter().map(Vote::parts) {
            *self.0.entry(cell).or_default() += votes;
        }
    }

    pub(super) fn subtract(&mut self, votes: impl IntoIterator<Item = Vote>) {
        for (cell, less) in votes.into_iter().map(Vote::parts) {
            let Votes { yes, no } = self.0.remove(&cell).unwrap_or_default();
            let left = Votes { yes: yes.saturating_sub(less.yes), no: no.saturating_sub(less.no) };
            self.0.extend((left.count() > 0).then_some((cell, left)));
        }
    }

    pub(super) fn votes(&self) -> impl Iterator<Item = Vote> {
        self.0.iter().map(|(&cell, &votes)| Vote::new((cell, votes)))
    }
}

/// Texts, each once, numbered from 0.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Texts(pub IndexSet<Text>);

impl Texts {
    pub(super) fn place(&mut self, text: &Text) -> u32 {
        let known = self.0.get_index_of(text);
        known.unwrap_or_else(|| self.0.insert_full(text.clone()).0) as u32
    }

    pub(super) fn vote(&mut self, thing: &Text, question: &Text, votes: Votes) -> Vote {
        Vote::new(((self.place(thing), self.place(question)), votes))
    }

    /// A vote for each answer that leans one way.
    pub(super) fn votes(&mut self, thing: &Text, answers: &[Testimony]) -> Vec<Vote> {
        let vote = |Testimony(question, answer): &Testimony| {
            Some(self.vote(thing, question, answer.leaning()?.into()))
        };
        answers.iter().filter_map(vote).collect()
    }
}

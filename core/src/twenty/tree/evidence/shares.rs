//! Votes, which are yes or no answers to a question about a thing, in compact form. An event that
//! holds many lists each text once, and refers to it by index.

use std::{collections::BTreeMap, ops::Index};

use indexmap::IndexSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Name, Text,
    twenty::{Answer, Lesson, Votes},
};

/// A question and what a player said to it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Testimony(pub Text, pub Answer);

/// A thing and a question, each by its index in a list of texts, and then how many answers were yes
/// and how many no.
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
    /// The questions that they brought in, by their indices in a list of texts.
    pub questions: Vec<u32>,
    /// Their answers.
    pub votes: Vec<Vote>,
}

impl Vote {
    pub(crate) fn new(((thing, question), votes): ((u32, u32), Votes)) -> Self {
        Self(thing, question, votes.yes, votes.no)
    }

    pub(crate) fn parts(self) -> ((u32, u32), Votes) {
        ((self.0, self.1), Votes { yes: self.2, no: self.3 })
    }

    /// Whether both its indices lie within `texts`.
    pub(crate) fn fits(self, texts: &[Text]) -> bool {
        (self.0.max(self.1) as usize) < texts.len()
    }
}

/// Votes by thing and question, each an index into a list of texts.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct VotesByCell(BTreeMap<(u32, u32), Votes>);

impl VotesByCell {
    pub(crate) fn add(&mut self, votes: impl IntoIterator<Item = Vote>) {
        for (cell, votes) in votes.into_iter().map(Vote::parts) {
            *self.0.entry(cell).or_default() += votes;
        }
    }

    /// Takes votes away, and returns those that were not there.
    pub(crate) fn subtract(&mut self, votes: impl IntoIterator<Item = Vote>) -> Vec<Vote> {
        let excess = |more: Votes, less: Votes| {
            let votes = Votes {
                yes: more.yes.saturating_sub(less.yes),
                no: more.no.saturating_sub(less.no),
            };
            Some(votes).filter(|it| it.count() > 0)
        };
        let mut missing = Vec::new();
        for (cell, taken) in votes.into_iter().map(Vote::parts) {
            let held = self.0.remove(&cell).unwrap_or_default();
            self.0.extend(excess(held, taken).map(|left| (cell, left)));
            missing.extend(excess(taken, held).map(|short| Vote::new((cell, short))));
        }
        missing
    }

    pub(crate) fn votes(&self) -> impl Iterator<Item = Vote> {
        self.0.iter().map(|(&cell, &votes)| Vote::new((cell, votes)))
    }
}

/// Texts, each once, numbered from 0.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Texts(IndexSet<Text>);

impl Index<u32> for Texts {
    type Output = Text;

    fn index(&self, index: u32) -> &Text {
        &self.0[index as usize]
    }
}

impl Texts {
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn into_vec(self) -> Vec<Text> {
        self.0.into_iter().collect()
    }

    /// Renumbers an event's `votes`, which index its own `texts`, so that they index `self`.
    pub(crate) fn adopt(&mut self, texts: &[Text], votes: &[Vote]) -> Vec<Vote> {
        let mut indices = vec![None; texts.len()];
        let mut own = |at: u32| {
            *indices[at as usize].get_or_insert_with(|| self.index_of(&texts[at as usize]))
        };
        let votes = votes.iter().filter(|vote| vote.fits(texts));
        votes
            .map(|&Vote(thing, question, yes, no)| Vote(own(thing), own(question), yes, no))
            .collect()
    }

    /// The index of a text, which is added if it is new.
    pub(crate) fn index_of(&mut self, text: &Text) -> u32 {
        let known = self.0.get_index_of(text);
        known.unwrap_or_else(|| self.0.insert_full(text.clone()).0) as u32
    }

    pub(crate) fn vote(&mut self, thing: &Text, question: &Text, votes: Votes) -> Vote {
        Vote::new(((self.index_of(thing), self.index_of(question)), votes))
    }

    /// A yes or a no about `thing` for each of `answers`, except those that are "don't know".
    pub(crate) fn votes(&mut self, thing: &Text, answers: &[Testimony]) -> Vec<Vote> {
        let vote = |Testimony(question, answer): &Testimony| {
            Some(self.vote(thing, question, answer.leaning()?.into()))
        };
        answers.iter().filter_map(vote).collect()
    }

    /// The votes of a lesson's round, and one on its new question for each of its two things.
    pub(crate) fn lesson_votes(&mut self, lesson: &Lesson) -> Vec<Vote> {
        let Lesson { thing, question, answer, beside, answers, .. } = lesson;
        let mut votes = self.votes(thing, answers);
        votes.push(self.vote(thing, question, (*answer).into()));
        votes.push(self.vote(beside, question, (!answer).into()));
        votes
    }
}

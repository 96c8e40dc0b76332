//! Bringing a tree's [`Knowledge`] up to date with its newest rounds, which is far cheaper than
//! recalling all its evidence again.

use parlor_store::{Query, Seq, Version};

use super::{Texts, Vote};
use crate::{
    Name, Result, Stream,
    engine::{View, decode},
    twenty::{Knowledge, TreeEvent},
};

/// The most rounds that are read. They are read inside the engine, where others have to wait.
const MAX_ROUNDS: usize = 500;

/// The votes of some finished rounds and their lessons.
#[derive(Default)]
pub(crate) struct RecentRounds {
    texts: Texts,
    /// The indices in `texts` of the things that lessons added to the tree.
    new_things: Vec<u32>,
    /// Likewise for their questions.
    new_questions: Vec<u32>,
    votes: Vec<Vote>,
}

impl RecentRounds {
    /// The rounds after event `seq`, unless something else has happened to the tree since then.
    pub(crate) fn after(view: &View, tree: &Name, seq: Seq) -> Result<Option<Self>> {
        let mut rounds = Self::default();
        let query = Query::stream(Stream::Tree(tree.clone()).to_string()).after(seq);
        for (count, row) in view.rows(query).enumerate() {
            let row = row?;
            // Only a shipped tree is known before its first event, which is then just its copy.
            if row.version == Version(1) {
                continue;
            }
            let texts = &mut rounds.texts;
            match &decode(&row)?[..] {
                _ if count == MAX_ROUNDS => return Ok(None),
                [TreeEvent::Played { thing, answers, .. }] => {
                    rounds.votes.extend(thing.iter().flat_map(|it| texts.votes(it, answers)));
                }
                [TreeEvent::Learned(lesson) | TreeEvent::LearnedByName { lesson, .. }] => {
                    rounds.new_things.push(texts.index_of(&lesson.thing));
                    rounds.new_questions.push(texts.index_of(&lesson.question));
                    rounds.votes.extend(texts.lesson_votes(lesson));
                }
                _ => return Ok(None),
            }
        }
        Ok(Some(rounds))
    }

    pub(crate) fn lessons(&self) -> usize {
        self.new_things.len()
    }

    /// What is known once the rounds are added to what was known before them.
    ///
    /// It is `None` if only the whole evidence can tell. That is so for a thing that was removed and
    /// is now taught again, since its old votes come back with it.
    pub(crate) fn added_to(&self, earlier: &Knowledge) -> Option<Knowledge> {
        let text = |&index: &u32| &self.texts[index];
        if self.new_things.iter().chain(&self.new_questions).any(|it| earlier.has_dropped(text(it)))
        {
            return None;
        }
        let mut knowledge = earlier.clone();
        self.new_things.iter().for_each(|index| _ = knowledge.thing(text(index)));
        self.new_questions.iter().for_each(|index| _ = knowledge.question(text(index)));
        for vote in &self.votes {
            let ((thing, question), votes) = vote.parts();
            let thing = knowledge.find_thing(text(&thing))?;
            let question = knowledge.find_question(text(&question))?;
            knowledge.add(thing, question, votes);
        }
        Some(knowledge)
    }
}

//! Understanding a question in the player's own words.
//!
//! A wrong answer is far worse than none, so the matching is strict: every word must be accounted
//! for. What makes it understand much all the same is a long list of paraphrases.
//!
//! - `words` splits a line, and brings the many ways to word a question down to a few.
//! - `phrasebook` has the deck's questions and their paraphrases, in that plain form.
//! - `grammar` reads "not", "or", "that", sizes and letters, and `guesses` reads names.
//! - `repair` mends typos, and `suggest` finds the nearest known questions.

mod grammar;
mod guesses;
mod phrasebook;
mod repair;
mod suggest;
mod words;

use std::{cell::OnceCell, collections::HashMap};

use self::phrasebook::{PHRASEBOOK, Phrase};
use super::meaning::{Heard, Meaning};
use crate::twenty::{
    Knowledge,
    knowledge::{QuestionId, ThingId},
};

/// A longer line is no question that parlor knows.
const MAX_CHARS: usize = 200;

/// Understands questions about the things of one tree. It knows nothing of any secret.
pub(super) struct Listener<'a> {
    pub knowledge: &'a Knowledge,
    /// The tree's questions that are not the deck's, by their plain forms.
    own: HashMap<String, QuestionId>,
    /// The things by the letters of their names. Most questions do not need it.
    names: OnceCell<HashMap<String, Vec<ThingId>>>,
}

impl<'a> Listener<'a> {
    pub fn new(knowledge: &'a Knowledge) -> Self {
        let mut listener = Self { knowledge, own: HashMap::new(), names: OnceCell::new() };
        for question in knowledge.questions() {
            let text = knowledge.question_text(question);
            if listener.can_answer(question) && !PHRASEBOOK.is_the_decks(text) {
                listener.own.entry(words::plain_text(text)).or_insert(question);
            }
        }
        listener
    }

    /// Whether a question is worth a turn. Beside the deck, one from a lesson is not, since it has
    /// been answered for hardly any thing.
    pub fn can_answer(&self, question: QuestionId) -> bool {
        !self.knowledge.has_deck() || self.knowledge.passes(question) > 0
    }

    /// What the line means, if that is certain.
    pub fn hear(&self, line: &str) -> Option<Heard> {
        if line.chars().count() > MAX_CHARS {
            return None;
        }
        let typed = words::split(line);
        let mut heard = match self.knowledge.find_question(line).filter(|&it| self.can_answer(it)) {
            Some(question) => self.question(question),
            None => self.sentence(&typed).or_else(|| self.sentence(&repair::mended(&typed)?))?,
        };
        // "Is it orange?" is one of the deck's questions, but it also finds the orange.
        if heard.names.is_empty() {
            heard.names = self.things_spelt(&typed);
        }
        Some(heard)
    }

    fn question(&self, question: QuestionId) -> Heard {
        Heard::new(self.knowledge.question_text(question).as_str(), Meaning::Question(question))
    }

    /// The known question that these words are a way to ask.
    fn known_question(&self, typed: &[String]) -> Option<Heard> {
        words::readings(typed).iter().find_map(|plain| match self.own.get(plain) {
            Some(&question) => Some(self.question(question)),
            None => self.phrase(PHRASEBOOK.find(plain)?),
        })
    }

    /// What a phrase means in this tree, provided that the tree has the questions that it needs.
    fn phrase(&self, phrase: &Phrase) -> Option<Heard> {
        // A tree of the players' own may have the same question in other words.
        let is_same = |plain: &str| PHRASEBOOK.find(plain).is_some_and(|it| it.text == phrase.text);
        let own = self.own.iter().filter(|(plain, _)| is_same(plain)).map(|(_, &it)| it).min();
        if let Some(question) = own {
            return Some(self.question(question));
        }
        Some(Heard::new(&phrase.text, phrase.meaning(self.knowledge)?))
    }
}

//! The things that fit all that a player has been told, and the questions that would divide them.

use super::{Told, english::Listener};
use crate::twenty::{
    knowledge::{QuestionId, ThingId},
    names::letters,
    wording::{naming_question, thing_key, without_brackets},
};

/// A hint aims to leave one suspect in so many, which is worth two good questions.
const HINT_DIVIDES_BY: usize = 4;
/// The questions that say what kind of thing it is, the more telling first.
const KIND_QUESTIONS: [&str; 20] = [
    "Is it a made-up character?",
    "Is it a person?",
    "Is it an animal?",
    "Is it a kind of food?",
    "Can you drink it?",
    "Is it a plant?",
    "Is it a part of the body?",
    "Is it a vehicle?",
    "Is it a building?",
    "Is it a place?",
    "Is it a musical instrument?",
    "Is it a kind of clothing?",
    "Is it furniture?",
    "Is it a game?",
    "Is it a toy?",
    "Is it a weapon?",
    "Is it a tool?",
    "Is it a container?",
    "Is it a machine?",
    "Is it something that you do?",
];

pub(super) struct Suspects<'a> {
    listener: &'a Listener<'a>,
    things: Vec<ThingId>,
}

/// How many suspects have a clear yes to a question, and how many a clear no.
#[derive(Clone, Copy, Default)]
struct Split {
    yes: usize,
    no: usize,
}

impl<'a> Suspects<'a> {
    pub fn all(listener: &'a Listener<'a>) -> Self {
        Self { listener, things: listener.knowledge.things().collect() }
    }

    pub fn count(&self) -> usize {
        self.things.len()
    }

    /// Drops the things for which parlor would have answered otherwise.
    pub fn narrow(&mut self, told: &Told) {
        let Some(heard) = self.listener.hear(&told.heard) else { return };
        let knowledge = self.listener.knowledge;
        // A guess that did not end the game has ruled its thing out, even if the answer was yes.
        let fits = |thing| heard.meaning.verdict(knowledge, thing) == told.answer;
        self.things.retain(|&thing| fits(thing) && !heard.names.contains(&thing));
    }

    /// The question that divides the suspects most evenly, or else a guess.
    pub fn best_question(&self) -> Option<String> {
        let knowledge = self.listener.knowledge;
        let evenness = |(_, split): &(_, Split)| split.yes.min(split.no);
        let best = self.splits().filter(|it| evenness(it) > 0 && self.count() > 2);
        match best.min_by_key(|it| self.count() - evenness(it)) {
            Some((question, _)) => Some(knowledge.question_text(question).to_string()),
            None => self.things.first().map(|&it| naming_question(knowledge.thing_text(it))),
        }
    }

    /// A question with a yes for the secret, which the player has not been told about yet. It gives
    /// the secret's kind while most suspects are of another.
    pub fn hint(&self, secret: ThingId, told: &[Told]) -> String {
        let knowledge = self.listener.knowledge;
        let is_new = |text: &str| told.iter().all(|it| it.heard != text);
        let is_true = |question| knowledge.clear_verdict(secret, question) == Some(true);
        let mut known = Vec::from_iter(self.splits().filter(|&(question, _)| {
            is_true(question) && is_new(knowledge.question_text(question))
        }));
        let is_news = |kind: &&str| {
            let question = knowledge.find_question(kind);
            known.iter().any(|(it, split)| Some(*it) == question && split.no > split.yes)
        };
        if let Some(kind) = KIND_QUESTIONS.into_iter().find(is_news) {
            return kind.into();
        }
        known.sort_by_key(|(_, split)| split.yes.abs_diff(self.count() / HINT_DIVIDES_BY));
        let name = letters(without_brackets(&thing_key(knowledge.thing_text(secret))));
        let initial = String::from_iter(name.chars().take(1).flat_map(char::to_uppercase));
        let by_letter = format!("Does it start with {initial}?");
        // The first letter comes once no question rules out a suspect.
        let telling = known.iter().find(|(_, split)| split.no > 0);
        let best = telling.or(known.first().filter(|_| !is_new(&by_letter)));
        best.map_or(by_letter, |&(question, _)| knowledge.question_text(question).to_string())
    }

    fn splits(&self) -> impl Iterator<Item = (QuestionId, Split)> {
        let knowledge = self.listener.knowledge;
        let mut splits = vec![Split::default(); knowledge.questions().len()];
        for &thing in &self.things {
            for cell in knowledge.row(thing) {
                let split = &mut splits[cell.question.index()];
                match cell.votes.clear_verdict(knowledge.passes_over(thing, cell.question)) {
                    Some(true) => split.yes += 1,
                    Some(false) => split.no += 1,
                    None => {}
                }
            }
        }
        knowledge.questions().zip(splits).filter(|&(it, _)| self.listener.can_answer(it))
    }
}

//! The deck's questions, with all the ways to ask them, and the questions that follow from them.

use std::{
    collections::{HashMap, HashSet},
    sync::LazyLock,
};

use super::words::{expand, plain_text};
use crate::{
    Text,
    twenty::{
        Knowledge,
        ask::{meaning::Meaning, traits::Trait},
        deck::entries::{self, Entry},
    },
};

pub(super) static PHRASEBOOK: LazyLock<Phrasebook> = LazyLock::new(Phrasebook::read);

pub(super) struct Phrasebook {
    pub phrases: Vec<Phrase>,
    /// Each phrase's index, by each of its plain forms.
    by_form: HashMap<String, usize>,
    questions: HashSet<&'static Text>,
}

/// A question that parlor can answer from the deck.
pub(super) struct Phrase {
    /// How parlor words it.
    pub text: String,
    /// The plain forms of that and of its paraphrases.
    pub forms: Vec<String>,
    /// It holds if all the terms of any one of these lists hold.
    formula: Vec<Vec<Term>>,
}

/// One part of a formula.
enum Term {
    Question(&'static Text),
    Trait(&'static Trait),
    Not(Box<Self>),
    Perhaps(Box<Self>),
}

impl Phrasebook {
    fn read() -> Self {
        let own = |question: &'static Text| {
            Phrase::new(question.to_string(), vec![vec![Term::Question(question)]])
        };
        let mut phrases = Vec::from_iter(entries::questions().map(own));
        for entry in entries::read("paraphrases.txt") {
            let phrase = Phrase::read(entry);
            let index = phrases.iter().position(|it| it.text == phrase.text).unwrap_or_else(|| {
                phrases.push(phrase);
                phrases.len() - 1
            });
            phrases[index].forms.extend(expand(entry.right).iter().map(|it| plain_text(it)));
        }
        let forms = phrases
            .iter()
            .enumerate()
            .flat_map(|(index, phrase)| phrase.forms.iter().map(move |form| (form.clone(), index)));
        Self { by_form: forms.collect(), phrases, questions: entries::questions().collect() }
    }

    pub fn find(&self, plain: &str) -> Option<&Phrase> {
        self.by_form.get(plain).map(|&index| &self.phrases[index])
    }

    pub fn is_the_decks(&self, question: &Text) -> bool {
        self.questions.contains(question)
    }
}

impl Phrase {
    fn new(text: String, formula: Vec<Vec<Term>>) -> Self {
        Self { forms: vec![plain_text(&text)], text, formula }
    }

    /// Reads a question's tag, or a formula with its wording: `a & !b | ~c = Is it so?`.
    fn read(entry: Entry) -> Self {
        let (formula, text) = match entry.left.split_once(" = ") {
            Some(sides) => sides,
            None => (entry.left, entry.question(entry.left).as_str()),
        };
        let all = |terms: &str| Vec::from_iter(terms.split(" & ").map(|it| Term::read(entry, it)));
        Self::new(text.into(), formula.split(" | ").map(all).collect())
    }

    /// Its meaning, if the tree has all its questions.
    pub fn meaning(&self, knowledge: &Knowledge) -> Option<Meaning> {
        let term = |term: &Term| term.meaning(knowledge);
        let all =
            |terms: &Vec<Term>| terms.iter().map(term).collect::<Option<_>>().map(Meaning::All);
        match &self.formula[..] {
            [only] if only.len() == 1 => term(&only[0]),
            formula => formula.iter().map(all).collect::<Option<_>>().map(Meaning::Any),
        }
    }
}

impl Term {
    fn read(entry: Entry, tag: &str) -> Self {
        match tag.split_at_checked(1) {
            Some(("!", rest)) => Self::Not(Box::new(Self::read(entry, rest))),
            Some(("~", rest)) => Self::Perhaps(Box::new(Self::read(entry, rest))),
            _ => {
                Trait::tagged(tag).map_or_else(|| Self::Question(entry.question(tag)), Self::Trait)
            }
        }
    }

    fn meaning(&self, knowledge: &Knowledge) -> Option<Meaning> {
        Some(match self {
            Self::Question(question) => Meaning::Question(knowledge.find_question(question)?),
            Self::Trait(listed) => knowledge.has_deck().then_some(Meaning::Has(listed))?,
            Self::Not(part) => Meaning::Not(Box::new(part.meaning(knowledge)?)),
            Self::Perhaps(part) => Meaning::Perhaps(Box::new(part.meaning(knowledge)?)),
        })
    }
}

#[test]
fn no_wording_stands_for_two_questions() {
    let mut clashes = Vec::new();
    for phrase in &PHRASEBOOK.phrases {
        for form in &phrase.forms {
            let found = &PHRASEBOOK.find(form).unwrap().text;
            if *found != phrase.text || ["", "is", "isa", "you"].contains(&form.as_str()) {
                clashes.push(format!("{form}: {} {found}", phrase.text));
            }
        }
    }
    assert!(clashes.is_empty(), "{clashes:#?}");
}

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
        ask::meaning::Meaning,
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

/// One of the deck's questions, with the answer that is wanted.
struct Term {
    question: &'static Text,
    wanted: bool,
}

impl Phrasebook {
    fn read() -> Self {
        let own = |question: &'static Text| {
            Phrase::new(question.to_string(), vec![vec![Term { question, wanted: true }]])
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

    /// Reads `tag`, `!tag` or `a & !b | c = Is it so?`.
    fn read(entry: Entry) -> Self {
        let (formula, text) = entry.left.split_once(" = ").unwrap_or((entry.left, ""));
        let term = |tag: &str| Term {
            question: entry.question(tag.trim_start_matches('!')),
            wanted: !tag.starts_with('!'),
        };
        let all = |terms: &str| Vec::from_iter(terms.split(" & ").map(term));
        let formula = Vec::from_iter(formula.split(" | ").map(all));
        let text = match (text, &formula[0][0]) {
            ("", Term { question, wanted: true }) => question.to_string(),
            ("", Term { question, wanted: false }) => negated(question),
            (text, _) => text.into(),
        };
        Self::new(text, formula)
    }

    /// Its meaning, if the tree has all its questions.
    pub fn meaning(&self, knowledge: &Knowledge) -> Option<Meaning> {
        let term = |term: &Term| {
            let question = Meaning::Question(knowledge.find_question(term.question)?);
            Some(if term.wanted { question } else { Meaning::Not(Box::new(question)) })
        };
        let all =
            |terms: &Vec<Term>| terms.iter().map(term).collect::<Option<_>>().map(Meaning::All);
        match &self.formula[..] {
            [only] if only.len() == 1 => term(&only[0]),
            formula => formula.iter().map(all).collect::<Option<_>>().map(Meaning::Any),
        }
    }
}

/// A question with "not" after its subject: "Can it not fly?".
pub(super) fn negated(question: &str) -> String {
    let mut words = Vec::from_iter(question.split(' '));
    let is_subject = |word: &&str| ["it", "you", "people", "there", "child"].contains(word);
    words.insert(words.iter().take(3).position(is_subject).map_or(1, |at| at + 1), "not");
    words.join(" ")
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

//! The first-order chain at work on one word, in two languages.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Sample;
use crate::{
    Command, Error, Handle, Name, Result,
    lang::{FirstOrder, Identifier, Mode, Model, Term, display_name, queries::kept_model},
};

/// A longer word is cut to this many letters.
const MAX_LETTERS: usize = 16;
const MAX_LANGUAGES: usize = 10;
/// The map has at least this many letters, if the languages do.
const LETTERS_MAPPED: usize = 12;

/// Asks for a word's probability in two languages, as a product with a factor for each letter.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Multiply {
    /// The word. Of several, the first is taken, and only its first 16 letters.
    pub word: String,
    /// Two to ten languages that are in use, ship with parlor, or are the sample's. Of more than
    /// two, the first are taken whose chains have any of the word's steps.
    pub languages: Vec<Name>,
    /// A text to count as taught.
    pub sample: Option<Sample>,
}

/// A word multiplied out in two languages.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Multiplied {
    /// The letters of both maps, in alphabetical order: the word's, and their likeliest followers.
    pub letters: Vec<char>,
    /// One for each of the two languages, in the order that they were given.
    pub sides: Vec<Multiplication>,
}

/// A word's probability in one language.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Multiplication {
    /// The language's code, or the name that it was taught under.
    pub language: String,
    /// Its name for people.
    pub name: String,
    /// A factor for each letter of the word.
    pub terms: Vec<Term>,
    /// For each letter, the product of the factors so far. The last is the word's probability.
    pub products: Vec<f64>,
    /// The map of its chain.
    pub transitions: Transitions,
}

/// A first-order chain among some of its letters, with the probabilities in their order.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Transitions {
    /// The share of words that start with each letter.
    pub initial: Vec<f32>,
    /// A row for each letter, with the chance that each letter follows it.
    pub rows: Vec<Vec<f32>>,
}

impl Transitions {
    pub(super) fn among(letters: &[char], chain: &FirstOrder) -> Self {
        let row = |shares: Option<&HashMap<char, f64>>| {
            let share = |letter| shares?.get(letter).map(|&share| share as f32);
            letters.iter().map(|letter| share(letter).unwrap_or(0.0)).collect()
        };
        let rows = letters.iter().map(|letter| row(chain.transitions.get(letter))).collect();
        Self { initial: row(Some(&chain.initial)), rows }
    }
}

impl Command for Multiply {
    type Reply = Multiplied;

    fn run(self, engine: &Handle) -> Result<Multiplied> {
        if !(2..=MAX_LANGUAGES).contains(&self.languages.len()) {
            return Err(Error::Invalid(format!("give from 2 to {MAX_LANGUAGES} languages")));
        }
        let sampled = self.sample.map(|sample| sample.model(engine)).transpose()?;
        let model = |language: Name| match &sampled {
            Some(sampled) if *sampled.name == *language => Ok(sampled.clone()),
            _ => kept_model(engine, language),
        };
        let mut pair = Vec::new();
        let mut spare = self.languages.len() - 2;
        for language in self.languages {
            let model = model(language)?;
            let terms = terms(&model, &self.word)?;
            // The chain of Hindi has only zeros for a word in Latin letters, which shows nothing.
            if spare > 0 && terms.iter().all(|term| term.probability == 0.0) {
                spare -= 1;
                continue;
            }
            pair.push((model, terms));
            if pair.len() == 2 {
                break;
            }
        }
        let letters = letters_to_map(&pair[0].1, pair.iter().map(|(model, _)| model));
        let side = |(model, terms): (Model, Vec<Term>)| {
            let products = terms.iter().scan(1.0, |product, term| {
                *product *= term.probability;
                Some(*product)
            });
            Multiplication {
                language: model.name.to_string(),
                name: display_name(&model.name).into(),
                products: products.collect(),
                terms,
                transitions: Transitions::among(&letters, model.first_order()),
            }
        };
        let sides = pair.into_iter().map(side).collect();
        Ok(Multiplied { letters, sides })
    }
}

/// The factors that classic mode finds for the first word of `text`.
fn terms(model: &Model, text: &str) -> Result<Vec<Term>> {
    let identifier = Identifier::new(std::slice::from_ref(model), Mode::Classic);
    let explained = identifier.explain(text).map_err(|it| Error::Invalid(it.to_string()))?;
    let word = explained.words.into_iter().next();
    let word = word.ok_or_else(|| Error::Invalid("that has no word to multiply out".into()))?;
    Ok(word.terms.into_iter().flatten().take(MAX_LETTERS).collect())
}

/// The word's own letters, and then those that it most nearly had in their places.
fn letters_to_map<'a>(word: &[Term], models: impl Iterator<Item = &'a Model>) -> Vec<char> {
    let rows = models.map(Model::first_order).flat_map(|chain| {
        word.iter().filter_map(|term| match term.from {
            Some(from) => chain.transitions.get(&from),
            None => Some(&chain.initial),
        })
    });
    let mut letters = BTreeSet::from_iter(word.iter().map(|term| term.to));
    for letter in likeliest_letters(rows) {
        if letters.len() < LETTERS_MAPPED {
            letters.insert(letter);
        }
    }
    letters.into_iter().collect()
}

/// The letters in some rows of a chain, by the sum of their chances, highest first.
pub(super) fn likeliest_letters<'a>(
    rows: impl Iterator<Item = &'a HashMap<char, f64>>,
) -> Vec<char> {
    // Whole millionths add up to the same in any order of the rows, which floats would not.
    let mut sums = BTreeMap::<char, u64>::new();
    for (&letter, share) in rows.flatten() {
        *sums.entry(letter).or_default() += (share * 1e6) as u64;
    }
    let mut letters = Vec::from_iter(sums.keys().copied());
    letters.sort_by_key(|letter| std::cmp::Reverse(sums[letter]));
    letters
}

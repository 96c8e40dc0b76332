//! Trying a text out as a lesson, without teaching it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::chain::{Transitions, likeliest_letters};
use crate::{
    Command, Error, Handle, Name, Result,
    lang::{Counts, Learner, Model, display_name, known},
};

/// A sample's model is made anew for each query, so it is kept to about ten pages.
const MAX_SAMPLE_BYTES: usize = 30_000;
/// Enough for most alphabets.
const LETTERS_PREVIEWED: usize = 32;

/// A text that counts as a lesson for one query, and is then forgotten.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Sample {
    /// The language that it would be taught to, which may be a new one.
    pub language: Name,
    /// The text, of at most 30 kB.
    pub text: String,
}

impl Sample {
    fn counts(&self) -> Result<Counts> {
        if self.text.len() > MAX_SAMPLE_BYTES {
            let most = MAX_SAMPLE_BYTES / 1000;
            let rule = format!("a text to try out has at most {most} kB, which is about ten pages");
            return Err(Error::Invalid(rule));
        }
        Learner::counts_in(&self.text)
    }

    /// The model that its language would have after the lesson.
    pub(super) fn model(&self, engine: &Handle) -> Result<Model> {
        let counts = self.counts()?;
        let language = self.language.clone();
        engine.read(move |view| known::after_lesson(view, language, counts))
    }
}

/// Asks for the model that a text would make.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Preview {
    /// The text, and its language.
    pub sample: Sample,
}

/// A language as it would be after a lesson.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Previewed {
    /// The name that the log would keep it under: `de` for "German".
    pub language: String,
    /// Its name for people.
    pub name: String,
    /// How many words the sample has.
    pub words: u64,
    /// How many words it needs to compete with the shipped languages, if it has too few.
    pub words_needed: Option<u64>,
    /// The letters that are likeliest to come next, up to 32, in alphabetical order.
    pub letters: Vec<char>,
    /// Its first-order chain among those letters.
    pub transitions: Transitions,
}

impl Command for Preview {
    type Reply = Previewed;

    fn run(self, engine: &Handle) -> Result<Previewed> {
        let model = self.sample.model(engine)?;
        let chain = model.first_order();
        let rows = chain.transitions.values().chain([&chain.initial]);
        let mut letters = likeliest_letters(rows);
        letters.truncate(LETTERS_PREVIEWED);
        letters.sort_unstable();
        Ok(Previewed {
            language: model.name.to_string(),
            name: display_name(&model.name).into(),
            words: self.sample.counts()?.words(),
            words_needed: model.has_too_little_text().then_some(Counts::WORDS_TO_COMPETE),
            transitions: Transitions::among(&letters, chain),
            letters,
        })
    }
}

//! The commands that only read: which languages are in use, and which one a text is in.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError},
};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Explanation, FirstOrder, Guess, Identifier, Mode, Model, Options, Scope, Shipped, Span,
    Verdict, Word,
    known::{self, InUse},
};
use crate::{Command, Error, Handle, Listing, Name, Result, Seq};

/// No more identifiers than this are kept between commands.
const MAX_KEPT: usize = 64;
const MAX_TEXTS: usize = 100_000;

/// Asks for the languages in use, by name.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
pub struct List;

/// A language in use.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct LanguageInfo {
    /// The code or name that the identifier reports for texts in this language.
    pub language: Name,
    /// Its name in English, if parlor ships a language with this code.
    pub name: Option<&'static str>,
    /// Whether its model includes the letter counts that ship with parlor.
    pub shipped: bool,
    /// How many texts it has learned from.
    pub lessons: usize,
    /// Whether it has too little text to compete with the shipped languages.
    pub too_little_text: bool,
}

impl Command for List {
    type Reply = Listing<LanguageInfo>;

    fn run(self, engine: &Handle) -> Result<Self::Reply> {
        let described = |InUse { name, model, is_shipped, lessons }| LanguageInfo {
            name: Shipped::find(&name).map(|language| language.name),
            language: name,
            shipped: is_shipped,
            lessons,
            too_little_text: !is_shipped && model.has_too_little_text(),
        };
        Listing::gather(engine.read(known::all)?.into_iter().map(|it| it.map(described)))
    }
}

/// Asks for the code and the name of every language that ships with parlor.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
pub struct ListShipped;

impl Command for ListShipped {
    type Reply = &'static [Shipped];

    fn run(self, _: &Handle) -> Result<Self::Reply> {
        Ok(super::shipped())
    }
}

/// Asks for a language's first-order Markov chain: how likely each letter is after each other.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Chain {
    /// A language that is in use or ships with parlor.
    pub language: Name,
}

impl Command for Chain {
    type Reply = FirstOrder;

    fn run(self, engine: &Handle) -> Result<FirstOrder> {
        Ok(kept_model(engine, self.language)?.first_order().clone())
    }
}

/// The model of a language that is in use or ships, with any chains that it has compiled before.
pub(super) fn kept_model(engine: &Handle, language: Name) -> Result<Model> {
    let mut model = engine.read(move |view| known::model(view, &language))?;
    engine.local::<Mutex<Kept>>().lock().unwrap_or_else(PoisonError::into_inner).share(&mut model);
    Ok(model)
}

/// Asks for an identifier, which then works on any thread without the engine.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Load {
    /// How it chooses.
    pub mode: Mode,
    /// The languages to choose among, in use or shipped. Empty for all of those.
    pub only: Vec<Name>,
    /// Whether the languages in use lose their head start, and every language gets a score.
    pub all: bool,
}

/// The identifiers that earlier commands made, kept because making one is slow.
#[derive(Default)]
struct Kept {
    identifiers: HashMap<Load, Loaded>,
    /// The latest model of each name. A model keeps the chains that it has compiled, so a lesson
    /// in one language does not make the others compile again.
    models: HashMap<Arc<str>, Model>,
}

struct Loaded {
    /// The latest event at which the log is known to have had these models.
    at: Seq,
    models: Vec<Model>,
    identifier: Arc<Identifier>,
}

impl Load {
    fn options(&self) -> Result<Options> {
        let scope = match (self.only.is_empty(), self.all) {
            (true, false) => Scope::Favoured,
            (true, true) => Scope::All,
            (false, false) => Scope::Only,
            (false, true) => {
                return Err(Error::Invalid(
                    "choose among all languages or only some, not both".into(),
                ));
            }
        };
        Ok(Options { mode: self.mode, scope })
    }

    /// The identifier as it would be with `model` in use. Neither is kept.
    pub(super) fn with_model(&self, engine: &Handle, model: Model) -> Result<Arc<Identifier>> {
        let (_, mut models) = self.models(engine)?;
        let kept = engine.local::<Mutex<Kept>>();
        for model in &mut models {
            kept.lock().unwrap_or_else(PoisonError::into_inner).share(model);
        }
        // Of two models with one name, an identifier takes the first.
        models.insert(0, model);
        Ok(Arc::new(Identifier::new(&models, self.options()?)))
    }

    fn models(&self, engine: &Handle) -> Result<(Seq, Vec<Model>)> {
        let only = self.only.clone();
        engine.read(move |view| {
            let models: Result<_> = match &only[..] {
                [] => known::all(view)?.into_iter().map(|it| Ok(it?.model)).collect(),
                names => names.iter().map(|name| known::model(view, name)).collect(),
            };
            Ok((view.at(), models?))
        })
    }
}

impl Command for Load {
    type Reply = Arc<Identifier>;

    fn run(self, engine: &Handle) -> Result<Arc<Identifier>> {
        let head = engine.head()?;
        let kept = engine.local::<Mutex<Kept>>();
        let lock = || kept.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(loaded) = lock().identifiers.get(&self).filter(|loaded| loaded.at == head) {
            return Ok(loaded.identifier.clone());
        }
        let options = self.options()?;
        let (at, mut models) = self.models(engine)?;
        let same = lock().reuse(&self, &mut models);
        let identifier = same.unwrap_or_else(|| Arc::new(Identifier::new(&models, options)));
        lock().identifiers.insert(self, Loaded { at, models, identifier: identifier.clone() });
        Ok(identifier)
    }
}

impl Kept {
    /// Replaces each model that has not changed with the kept one. If none has changed, returns
    /// the kept identifier too.
    fn reuse(&mut self, load: &Load, models: &mut [Model]) -> Option<Arc<Identifier>> {
        if self.identifiers.len() > MAX_KEPT {
            self.identifiers.clear();
        }
        models.iter_mut().for_each(|model| self.share(model));
        let same = self.identifiers.get(load).filter(|loaded| loaded.models == models);
        same.map(|loaded| loaded.identifier.clone())
    }

    /// Replaces a model with the kept one if it has not changed, and else keeps it.
    fn share(&mut self, model: &mut Model) {
        match self.models.get(&model.name) {
            Some(kept) if kept == model => *model = kept.clone(),
            _ => drop(self.models.insert(model.name.clone(), model.clone())),
        }
    }
}

/// Asks for the language of a text. Nothing is recorded.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Identify {
    /// The text.
    pub text: String,
    /// How to choose.
    #[serde(default)]
    pub mode: Mode,
    /// The languages to choose among, in use or shipped. Empty for all of those.
    #[serde(default)]
    pub only: Vec<Name>,
    /// Whether to stop favouring the languages in use, and give every language a score.
    #[serde(default)]
    pub all: bool,
    /// Whether to explain the verdict word by word, which is refused for a text over 100 kB.
    #[serde(default = "yes")]
    pub words: bool,
    /// Whether to cut the text into stretches of one language.
    #[serde(default)]
    pub spans: bool,
}

fn yes() -> bool {
    true
}

/// A verdict, with as much detail as was asked for.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Identified {
    /// The verdict on the whole text.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// The words that were scored, in order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub words: Option<Vec<Word>>,
    /// The stretches of the text that are each in one language, in order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spans: Option<Vec<Span>>,
}

impl Identified {
    /// What `identifier` makes of `text`.
    pub fn by(identifier: &Identifier, text: &str, words: bool, spans: bool) -> Result<Self> {
        let (verdict, words) = if words {
            let explained = identifier.explain(text).map_err(|it| Error::Invalid(it.to_string()));
            explained.map(|Explanation { verdict, words }| (verdict, Some(words)))?
        } else {
            (identifier.identify(text), None)
        };
        Ok(Self { verdict, words, spans: spans.then(|| identifier.spans(text)) })
    }
}

impl Command for Identify {
    type Reply = Identified;

    fn run(self, engine: &Handle) -> Result<Identified> {
        let Self { text, mode, only, all, words, spans } = self;
        Identified::by(&*Load { mode, only, all }.run(engine)?, &text, words, spans)
    }
}

/// Asks for the languages of many texts, without scores. This is the fastest way through them.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct IdentifyMany {
    /// Up to 100,000 texts.
    pub texts: Vec<String>,
    /// How to choose.
    #[serde(default)]
    pub mode: Mode,
    /// The languages to choose among. If it is empty, all that are in use or ship with parlor.
    #[serde(default)]
    pub only: Vec<Name>,
    /// Whether to stop favouring the languages in use, so that all languages start equal.
    #[serde(default)]
    pub all: bool,
}

/// The language of one of many texts.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Guessed {
    /// `None` for a text with no letters, or in no known language.
    pub language: Option<String>,
    /// The chance that `language` is right, or 0 if there is none.
    pub confidence: f64,
    /// The ISO 15924 code of the text's script, such as `Latn` or `Hant`, if it has letters.
    pub script: Option<&'static str>,
}

impl Command for IdentifyMany {
    type Reply = Vec<Guessed>;

    fn run(self, engine: &Handle) -> Result<Vec<Guessed>> {
        let Self { texts, mode, only, all } = self;
        if texts.len() > MAX_TEXTS {
            return Err(Error::Invalid(format!("a request has at most {MAX_TEXTS} texts")));
        }
        let identifier = Load { mode, only, all }.run(engine)?;
        let mut guessed = Vec::new();
        identifier.for_each(texts.iter().map(String::as_str), |guess| {
            let Guess { language, confidence, script } = guess;
            guessed.push(Guessed { language: language.map(String::from), confidence, script });
        });
        Ok(guessed)
    }
}

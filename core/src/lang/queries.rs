//! Which languages are in use, and what they make of a text.

use std::{
    collections::BTreeSet,
    sync::{Arc, Mutex, PoisonError},
};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{DEFAULT_CODES, Explanation, FirstOrder, Identifier, Language, Mode, Model, Shipped};
use crate::{Command, Error, Handle, Listing, Name, Result, Stream, engine::View};

/// Asks for the languages in use, by name.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
pub struct List;

/// A language in use.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct LanguageInfo {
    /// What the identifier answers for it.
    pub language: Name,
    /// Its name in English, if parlor ships a language with this code.
    pub name: Option<&'static str>,
    /// Whether it knows the shipped counts.
    pub shipped: bool,
    /// The texts that it has learned from.
    pub lessons: usize,
    /// Whether it has too little text to compete with the shipped languages.
    pub too_little_text: bool,
}

impl Command for List {
    type Reply = Listing<LanguageInfo>;

    fn run(self, engine: &Handle) -> Result<Self::Reply> {
        engine.read(|view| {
            let found =
                names(view)?.into_iter().map(|name| Ok(in_use(view, &name)?.map(|it| it.0)));
            Listing::gather(found.filter_map(Result::transpose))
        })
    }
}

/// Asks for a language's first-order chain.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Chain {
    /// A language that is in use or ships with parlor.
    pub language: Name,
}

impl Command for Chain {
    type Reply = FirstOrder;

    fn run(self, engine: &Handle) -> Result<FirstOrder> {
        Ok(engine.read(move |view| known(view, &self.language))?.first_order())
    }
}

/// Asks for an identifier, which then works on any thread without the engine.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Load {
    /// How it chooses.
    pub mode: Mode,
    /// The languages to choose among, in use or shipped. Empty for those in use.
    pub only: Vec<Name>,
}

/// The identifier that was last asked for, which the next phrase is likely to need too.
#[derive(Default)]
struct Latest(Mutex<Option<Loaded>>);

struct Loaded {
    models: Vec<Model>,
    mode: Mode,
    identifier: Arc<Identifier>,
}

impl Command for Load {
    type Reply = Arc<Identifier>;

    fn run(self, engine: &Handle) -> Result<Arc<Identifier>> {
        let Self { mode, only } = self;
        let models: Vec<Model> = engine.read(move |view| {
            if !only.is_empty() {
                return BTreeSet::from_iter(only).iter().map(|name| known(view, name)).collect();
            }
            let found =
                names(view)?.into_iter().map(|name| Ok(in_use(view, &name)?.map(|it| it.1)));
            found.filter_map(Result::transpose).collect()
        })?;
        let latest = engine.local::<Latest>();
        let mut latest = latest.0.lock().unwrap_or_else(PoisonError::into_inner);
        latest.take_if(|latest| (&latest.models, latest.mode) != (&models, mode));
        let build =
            || Loaded { identifier: Arc::new(Identifier::new(&models, mode)), models, mode };
        Ok(latest.get_or_insert_with(build).identifier.clone())
    }
}

/// Asks for the language of a text, word by word. Nothing is recorded.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Identify {
    /// The text.
    pub text: String,
    /// How to choose.
    #[serde(default)]
    pub mode: Mode,
    /// The languages to choose among, in use or shipped. Empty for those in use.
    #[serde(default)]
    pub only: Vec<Name>,
}

impl Command for Identify {
    type Reply = Explanation;

    fn run(self, engine: &Handle) -> Result<Explanation> {
        Ok(Load { mode: self.mode, only: self.only }.run(engine)?.explain(&self.text))
    }
}

/// Every language that may be in use.
fn names(view: &View) -> Result<BTreeSet<Name>> {
    let defaults = DEFAULT_CODES.iter().filter_map(|code| code.parse().ok());
    Ok(defaults.chain(view.names(Language::PREFIX)?).collect())
}

fn known(view: &mut View, name: &Name) -> Result<Model> {
    let model = in_use(view, name)?.map(|it| it.1).or_else(|| Model::shipped(name));
    model.ok_or_else(|| Error::NotFound(format!("there is no language named “{name}”")))
}

pub(super) fn in_use(view: &mut View, language: &Name) -> Result<Option<(LanguageInfo, Model)>> {
    let stream = Stream::Language(language.clone());
    let (model, shipped, lessons) = if view.log().has_stream(&stream.to_string())? {
        let known = view.state::<Language>(&stream)?.lessons();
        let lessons = known.counts.len() - usize::from(known.has_shipped);
        let counts = Some(known.counts).filter(|counts| !counts.is_empty());
        (
            counts.map(|counts| Model::learned(language.text().clone(), counts)),
            known.has_shipped,
            lessons,
        )
    } else {
        // The state would say the same, but only after unpacking counts that are seldom needed.
        (Model::shipped(language).filter(|_| DEFAULT_CODES.contains(&&**language)), true, 0)
    };
    Ok(model.map(|model| {
        let name = Shipped::find(language).map(|language| language.name);
        let too_little_text = !shipped && model.has_too_little_text();
        (
            LanguageInfo { language: language.clone(), name, shipped, lessons, too_little_text },
            model,
        )
    }))
}

//! The languages in use, found by any of their names.

use std::collections::BTreeSet;

use super::{DEFAULT_CODES, Language, Model, Shipped, state::Knowledge};
use crate::{Error, Name, Result, Stream, engine::View};

/// A language in use.
pub(super) struct InUse {
    pub name: Name,
    pub model: Model,
    pub is_shipped: bool,
    pub lessons: usize,
}

/// Every language in use, in the order of their names. One that is damaged gives its error.
pub(super) fn all(view: &mut View) -> Result<Vec<Result<InUse>>> {
    let defaults = DEFAULT_CODES.iter().filter_map(|code| code.parse().ok());
    let names = BTreeSet::from_iter(defaults.chain(view.names(Language::PREFIX)?));
    Ok(names.iter().filter_map(|name| in_use(view, name).transpose()).collect())
}

/// The language in use that has exactly this name.
pub(super) fn in_use(view: &mut View, name: &Name) -> Result<Option<InUse>> {
    let found =
        |model, is_shipped, lessons| InUse { name: name.clone(), model, is_shipped, lessons };
    let shipped = Shipped::find(name);
    let Some(known) = logged(view, name)? else {
        // The state would say the same, but only after making counts that are seldom needed.
        let default = shipped.filter(|it| DEFAULT_CODES.contains(&it.code));
        return Ok(default.map(|it| found(it.into(), true, 0)));
    };
    if known.is_empty() {
        return Ok(None);
    }
    let is_shipped = known.copy.is_some();
    let lessons = known.lessons.len();
    let model = match (shipped, known.copy) {
        (Some(language), Some(copy)) => Model::extended(language, copy, known.lessons),
        (_, copy) => Model::learned(name, copy.into_iter().chain(known.lessons).collect()),
    };
    Ok(Some(found(model, is_shipped, lessons)))
}

/// What the log holds of a language, if it has a stream for it.
pub(super) fn logged(view: &mut View, name: &Name) -> Result<Option<Knowledge>> {
    let stream = Stream::Language(name.clone());
    if !view.log().has_stream(&stream.to_string())? {
        return Ok(None);
    }
    Ok(Some(view.state::<Language>(&stream)?.knowledge()))
}

/// The language in use that someone means: by its own name, or by any name of a shipped one.
pub(super) fn meant(view: &mut View, name: &Name) -> Result<Option<InUse>> {
    match (in_use(view, name)?, Shipped::named(name)) {
        (None, Some(shipped)) => in_use(view, &shipped.code.parse()?),
        (found, _) => Ok(found),
    }
}

/// The language that someone means, whether it is in use or only ships.
pub(super) fn model(view: &mut View, name: &Name) -> Result<Model> {
    let model = meant(view, name)?.map(|it| it.model).or_else(|| Model::shipped(name));
    model.ok_or_else(|| Error::NotFound(format!("there is no language named “{name}”")))
}

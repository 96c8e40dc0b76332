//! Finds the languages in use in the log, by any of their names, and makes their models.

use std::collections::BTreeSet;

use super::{Counts, DEFAULT_CODES, Language, Model, Shipped, state::Knowledge};
use crate::{Error, Name, Result, Stream, engine::View};

/// A language that was added or taught, or is one of those in use from the start.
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
        // Loading its state would give the same model, but would first make its counts, which is slow.
        let default = shipped.filter(|it| DEFAULT_CODES.contains(&it.code));
        return Ok(default.map(|it| found(it.into(), true, 0)));
    };
    if known.is_empty() {
        return Ok(None);
    }
    let is_shipped = shipped.is_some() || known.copy.is_some();
    let lessons = known.lessons.len();
    Ok(Some(found(model_of(name, known), is_shipped, lessons)))
}

fn model_of(name: &Name, known: Knowledge) -> Model {
    match (Shipped::find(name), known.copy) {
        (Some(language), Some(copy)) => Model::extended(language, copy, known.lessons),
        (_, copy) => Model::learned(name, copy.into_iter().chain(known.lessons).collect()),
    }
}

/// The model that the language which someone calls `name` would have after one more lesson.
pub(super) fn after_lesson(view: &mut View, name: Name, lesson: Counts) -> Result<Model> {
    let name = own_name(view, name)?;
    let mut known = logged(view, &name)?.unwrap_or_default();
    known.lessons.push(lesson);
    Ok(model_of(&name, known))
}

/// What the log holds of a language, if it has a stream for it.
pub(super) fn logged(view: &mut View, name: &Name) -> Result<Option<Knowledge>> {
    let stream = Stream::Language(name.clone());
    if !view.log().has_stream(&stream.to_string())? {
        return Ok(None);
    }
    Ok(Some(view.state::<Language>(&stream)?.knowledge()))
}

/// The name under which the log keeps the language that someone calls `name`: `de` for "German".
///
/// A taught language that is in use keeps its name, even if that is also a shipped language's. A tag
/// such as `de-CH` is a name of its own, so that a variety can be taught apart from its language.
pub(super) fn own_name(view: &mut View, name: Name) -> Result<Name> {
    match Shipped::called(&name) {
        Some(shipped) if shipped.code != &*name && in_use(view, &name)?.is_none() => {
            Ok(shipped.code.parse()?)
        }
        _ => Ok(name),
    }
}

/// The language that someone means, whether it is in use or only ships.
pub(super) fn model(view: &mut View, name: &Name) -> Result<Model> {
    if let Some(found) = in_use(view, name)? {
        return Ok(found.model);
    }
    let shipped = Shipped::named(name)
        .ok_or_else(|| Error::NotFound(format!("there is no language named “{name}”")))?;
    Ok(in_use(view, &shipped.code.parse()?)?.map_or_else(|| shipped.into(), |found| found.model))
}

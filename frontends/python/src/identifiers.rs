//! The identifier for each value of `only`.
//!
//! Making one takes far longer than identifying a text, so they are kept between calls.

use std::{
    collections::BTreeMap,
    sync::{Arc, LazyLock, Mutex, PoisonError},
};

use parlor_identifier::{Identifier, Model, Scope, shipped};
use pyo3::{exceptions::PyValueError, prelude::*};

const MAX_KEPT: usize = 256;

/// The identifier for calls without `only`.
pub static OF_ALL: LazyLock<Arc<Identifier>> = LazyLock::new(|| Identifier::shipped().into());

/// The identifier that chooses among the languages in `only`, or among all if that is None.
pub fn among(only: Option<&Bound<PyAny>>) -> PyResult<Arc<Identifier>> {
    static KEPT: Mutex<BTreeMap<Vec<String>, Arc<Identifier>>> = Mutex::new(BTreeMap::new());

    let Some(only) = only else { return Ok(OF_ALL.clone()) };
    let names = names(only)?;
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(identifier) = kept.get(&names) {
        return Ok(identifier.clone());
    }
    let models = names.iter().map(|name| model(name)).collect::<PyResult<Vec<_>>>()?;
    if kept.len() == MAX_KEPT {
        kept.clear();
    }
    Ok(kept.entry(names).or_insert(Identifier::new(&models, Scope::Only).into()).clone())
}

/// A string is read as `--only` reads it, so "en" is English and not "e" and "n".
fn names(only: &Bound<PyAny>) -> PyResult<Vec<String>> {
    let names: Vec<String> = match only.extract::<&str>() {
        Ok(listed) => listed.split(',').map(|name| name.trim().into()).collect(),
        Err(_) => only.try_iter()?.map(|name| name?.extract()).collect::<PyResult<_>>()?,
    };
    if names.is_empty() {
        return Err(PyValueError::new_err("only names no language; pass None to allow all"));
    }
    Ok(names)
}

fn model(name: &str) -> PyResult<Model> {
    Model::shipped(name).ok_or_else(|| {
        let codes = Vec::from_iter(shipped().iter().map(|it| it.code)).join(" ");
        PyValueError::new_err(format!("there is no language {name:?}; there are {codes}"))
    })
}

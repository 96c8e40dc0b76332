//! The Python package `parlor_identifier`.
//!
//! It only converts between Python's values and those of the crate `parlor-identifier`, which
//! holds all the rules. The doc comments on what is exported are its docstrings, and
//! `parlor_identifier.pyi` has its types.

mod answers;
mod arrow;
mod identifiers;
mod texts;

use pyo3::{exceptions::PyOSError, prelude::*};
use rayon::{ThreadPoolBuilder, prelude::*};

use self::{
    answers::{Guess, Guesses},
    texts::{Column, Text},
};

/// A thread takes this many texts at a time, which is some milliseconds of work.
const TEXTS_AT_ONCE: usize = 2_048;

/// Names the language of a text.
///
/// `only` narrows the choice to some languages, by their codes or names, as in ["en", "Spanish"].
/// A text in any other then gets no language.
#[pyfunction]
#[pyo3(signature = (text, only = None))]
fn identify(text: Text, only: Option<&Bound<PyAny>>) -> PyResult<Guess> {
    Ok(match only {
        None => Guess::lasting(identifiers::OF_ALL.guess(&text)),
        Some(_) => identifiers::among(only)?.guess(&text).into(),
    })
}

/// Names the language of each text in a list, or in a pandas, polars or Arrow column.
///
/// A gap (None, NaN or NA) gets no language. It works on every core, and lets other Python threads
/// run meanwhile. `only` is as for `identify`.
#[pyfunction]
#[pyo3(signature = (texts, only = None))]
fn identify_many(
    py: Python,
    texts: &Bound<PyAny>,
    only: Option<&Bound<PyAny>>,
) -> PyResult<Guesses> {
    let identifier = identifiers::among(only)?;
    let column = Column::read(texts)?;
    py.detach(|| {
        let texts = column.texts();
        let mut guesses = vec![Guess::default(); texts.len()];
        let fill = |(texts, guesses): (&[&str], &mut [Guess])| {
            let mut places = guesses.iter_mut();
            identifier.for_each(texts.iter().copied(), |guess| {
                *places.next().expect("each text gets one answer") = guess.into();
            });
        };
        if texts.len() <= TEXTS_AT_ONCE {
            fill((&texts, &mut guesses));
        } else {
            // Rayon's global pool would hang in a process that `multiprocessing` has forked.
            let pool = ThreadPoolBuilder::new().build();
            let pool = pool.map_err(|cause| PyOSError::new_err(cause.to_string()))?;
            let shares = texts.par_chunks(TEXTS_AT_ONCE).zip(guesses.par_chunks_mut(TEXTS_AT_ONCE));
            pool.install(|| shares.for_each(fill));
        }
        Ok(Guesses(guesses))
    })
}

/// Cuts a text into stretches of one language, as (start, end, language).
///
/// `text[start:end]` runs from the start of a word to the end of a word. `only` is as for
/// `identify`.
#[pyfunction]
#[pyo3(signature = (text, only = None))]
fn spans(text: Text, only: Option<&Bound<PyAny>>) -> PyResult<Vec<(usize, usize, Option<String>)>> {
    // The crate counts bytes and Python counts characters. The offsets come in order.
    let mut bytes = 0;
    let mut characters = 0;
    let mut index_of = |offset: usize| {
        characters += text[bytes..offset].chars().count();
        bytes = offset;
        characters
    };
    let spans = identifiers::among(only)?.spans(&text).into_iter();
    Ok(spans
        .map(|it| (index_of(it.start), index_of(it.end), it.language.as_deref().map(String::from)))
        .collect())
}

/// Names the language of a text or of a whole column, among 75.
///
/// >>> identify("Wo ist der Bahnhof?").language
/// 'de'
#[pymodule(name = "parlor_identifier")]
mod module {
    #[pymodule_export]
    use super::{Guess, Guesses, identify, identify_many, spans};
}

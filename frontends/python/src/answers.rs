//! The classes that the package answers with.

use std::collections::HashMap;

use parlor_identifier::{Shipped, display_name};
use pyo3::{prelude::*, types::PyString};

/// The language of one text.
#[pyclass(frozen, eq, module = "parlor_identifier")]
#[derive(Clone, Default, PartialEq)]
pub struct Guess {
    /// Its code, such as "de". None if the text has no letters, or is in no known language.
    #[pyo3(get)]
    language: Option<&'static str>,
    /// The chance that the language is right, or 0 if there is none.
    #[pyo3(get)]
    confidence: f64,
    /// The ISO 15924 code of the text's script, such as "Latn" or "Hant".
    #[pyo3(get)]
    script: Option<&'static str>,
}

impl Guess {
    /// Quicker than `from`, for a guess by an identifier that is never dropped.
    pub fn lasting(guess: parlor_identifier::Guess<'static>) -> Self {
        Self { language: guess.language, confidence: guess.confidence, script: guess.script }
    }
}

impl From<parlor_identifier::Guess<'_>> for Guess {
    fn from(guess: parlor_identifier::Guess) -> Self {
        let language = guess.language.and_then(Shipped::find).map(|shipped| shipped.code);
        Self::lasting(parlor_identifier::Guess { language, ..guess })
    }
}

#[pymethods]
impl Guess {
    /// Its name in English, such as "German".
    #[getter]
    fn name(&self) -> Option<&'static str> {
        self.language.map(display_name)
    }

    fn __repr__(&self) -> String {
        let shown = |code: Option<&str>| code.map_or("None".into(), |code| format!("'{code}'"));
        let language = shown(self.language);
        let script = shown(self.script);
        format!("Guess(language={language}, confidence={:.3}, script={script})", self.confidence)
    }
}

/// The languages of many texts. Each list has an item for each text, as in `Guess`.
#[pyclass(frozen, module = "parlor_identifier")]
pub struct Guesses(pub Vec<Guess>);

#[pymethods]
impl Guesses {
    /// Each text's language, or None.
    #[getter]
    fn languages<'py>(&self, py: Python<'py>) -> Vec<Option<Bound<'py, PyString>>> {
        shared_strings(py, self.0.iter().map(|guess| guess.language))
    }

    /// The chance that each language is right.
    #[getter]
    fn confidences(&self) -> Vec<f64> {
        self.0.iter().map(|guess| guess.confidence).collect()
    }

    /// Each text's script, or None.
    #[getter]
    fn scripts<'py>(&self, py: Python<'py>) -> Vec<Option<Bound<'py, PyString>>> {
        shared_strings(py, self.0.iter().map(|guess| guess.script))
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn __repr__(&self) -> String {
        format!("<Guesses for {} texts>", self.0.len())
    }
}

/// Makes one Python string for each code, however many rows have it.
fn shared_strings<'py>(
    py: Python<'py>,
    codes: impl Iterator<Item = Option<&'static str>>,
) -> Vec<Option<Bound<'py, PyString>>> {
    let mut made = HashMap::new();
    let mut string = |code| made.entry(code).or_insert_with(|| PyString::new(py, code)).clone();
    codes.map(|code| code.map(&mut string)).collect()
}

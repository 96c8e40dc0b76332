//! Reading Python's values as texts. A gap reads as the empty text, which has no language.

use std::ops::Deref;

use arrow_array::ArrayRef;
use pyo3::{
    exceptions::PyTypeError,
    intern,
    prelude::*,
    pybacked::PyBackedStr,
    types::{PyFloat, PyInt, PyString},
};

use crate::arrow;

/// A `str`, which is not copied, or a gap.
pub struct Text(Option<PyBackedStr>);

impl<'py> FromPyObject<'_, 'py> for Text {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if value.is_instance_of::<PyString>() {
            // Half of a surrogate pair is left where a program cut a message short. It becomes one
            // "?", so that every other character keeps its index.
            let mended = |_| {
                let bytes = value.call_method1("encode", ("utf-8", "replace"))?;
                bytes.call_method0("decode")?.extract()
            };
            return Ok(Self(Some(value.extract().or_else(mended)?)));
        }
        // pandas marks a gap with NaN or NA, and reads a message such as "42" as a number.
        let kind = value.get_type().name()?;
        let is_number = value.is_instance_of::<PyFloat>() || value.is_instance_of::<PyInt>();
        if value.is_none() || is_number || kind == "NAType" {
            return Ok(Self(None));
        }
        Err(PyTypeError::new_err(format!("a text must be a str or None, not {kind}")))
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        self.0.as_deref().unwrap_or_default()
    }
}

/// Many texts, which can be read without the GIL.
pub enum Column {
    Arrow(Vec<ArrayRef>),
    Objects(Vec<Text>),
}

impl Column {
    pub fn read(texts: &Bound<PyAny>) -> PyResult<Self> {
        // Iterating over either would work, and give its letters or its headings.
        if texts.is_instance_of::<PyString>() {
            return Err(PyTypeError::new_err("this takes many texts; identify takes one"));
        }
        if texts.get_type().hasattr(intern!(texts.py(), "columns"))? {
            return Err(PyTypeError::new_err("this takes one column, and not a whole table"));
        }
        match arrow::chunks(texts) {
            Some(chunks) => Ok(Self::Arrow(chunks)),
            None => texts
                .try_iter()?
                .map(|it| it?.extract())
                .collect::<PyResult<_>>()
                .map(Self::Objects),
        }
    }

    pub fn texts(&self) -> Vec<&str> {
        match self {
            Self::Arrow(chunks) => {
                chunks.iter().filter_map(|it| arrow::texts(it)).flatten().collect()
            }
            Self::Objects(texts) => texts.iter().map(Text::deref).collect(),
        }
    }
}

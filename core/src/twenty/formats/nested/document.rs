//! The lists, objects and texts of a JSON or YAML file.
//!
//! They are kept in one flat list and refer to each other by index. So even a very deep file needs
//! no recursion, and a YAML alias needs no copy. Each value knows its line, for messages.

use crate::{
    FileError,
    twenty::formats::limits::{MAX_NESTING, MAX_VALUES, past},
};

enum Data {
    Null,
    Text(Box<str>),
    /// A number or a boolean, as it was written.
    Literal(Box<str>),
    /// Each member is a key and the index of a value. In a list the keys are empty.
    Collection {
        is_object: bool,
        members: Vec<(Box<str>, usize)>,
    },
}

/// What a JSON or YAML file holds. It is built by adding its values in the order of the file.
#[derive(Default)]
pub struct Document {
    /// Each value with its line.
    values: Vec<(usize, Data)>,
    /// The collections that are not yet closed, outermost first.
    open: Vec<usize>,
    /// The key of the value that is added next.
    key: Option<Box<str>>,
}

impl Document {
    pub fn root(&self) -> Value<'_> {
        self.value(0)
    }

    pub fn value(&self, index: usize) -> Value<'_> {
        Value { document: self, index }
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    /// The collection that is being added to.
    pub fn innermost(&self) -> Option<Value<'_>> {
        self.open.last().map(|&index| self.value(index))
    }

    pub fn awaits_key(&self) -> bool {
        self.key.is_none() && self.innermost().is_some_and(Value::is_object)
    }

    pub fn key(&mut self, key: &str) {
        self.key = Some(key.into());
    }

    /// Adds a text, with spaces for its line breaks.
    pub fn text(&mut self, line: usize, text: &str) -> Result<(), FileError> {
        let pieces = Vec::from_iter(text.trim().lines().map(str::trim));
        self.add(line, Data::Text(pieces.join(" ").into()))
    }

    /// Adds a value that stood without quotes, and so may be null, a number or a boolean.
    pub fn unquoted(&mut self, line: usize, text: &str) -> Result<(), FileError> {
        let is = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
        if is(&["", "~", "null", "none"]) {
            self.add(line, Data::Null)
        } else if is(&["true", "false"]) || text.parse().is_ok_and(f64::is_finite) {
            self.add(line, Data::Literal(text.into()))
        } else {
            self.text(line, text)
        }
    }

    pub fn open(&mut self, line: usize, is_object: bool) -> Result<(), FileError> {
        if self.open.len() == MAX_NESTING {
            return Err(past(MAX_NESTING, "levels of nesting", line));
        }
        self.add(line, Data::Collection { is_object, members: Vec::new() })?;
        self.open.push(self.values.len() - 1);
        Ok(())
    }

    pub fn close(&mut self) {
        self.open.pop();
    }

    /// Adds an earlier value again, without a copy. A value that is still open, such as a node's
    /// parent, is added as null, so that no value ever holds itself.
    pub fn repeat(&mut self, line: usize, index: usize) -> Result<(), FileError> {
        if self.open.binary_search(&index).is_ok() {
            return self.add(line, Data::Null);
        }
        self.attach(index);
        Ok(())
    }

    fn add(&mut self, line: usize, data: Data) -> Result<(), FileError> {
        if self.values.len() == MAX_VALUES {
            return Err(past(MAX_VALUES, "values", line));
        }
        self.attach(self.values.len());
        self.values.push((line, data));
        Ok(())
    }

    fn attach(&mut self, index: usize) {
        let key = self.key.take().unwrap_or_default();
        if let Some(&parent) = self.open.last()
            && let (_, Data::Collection { members, .. }) = &mut self.values[parent]
        {
            members.push((key, index));
        }
    }
}

/// One value of a [`Document`].
#[derive(Clone, Copy)]
pub struct Value<'a> {
    document: &'a Document,
    pub index: usize,
}

impl<'a> Value<'a> {
    fn data(self) -> &'a Data {
        &self.document.values[self.index].1
    }

    pub fn line(self) -> usize {
        self.document.values[self.index].0
    }

    pub fn refuse(self, cause: &str) -> FileError {
        FileError::at(self.line(), cause)
    }

    pub fn is_object(self) -> bool {
        matches!(self.data(), Data::Collection { is_object: true, .. })
    }

    pub fn is_list(self) -> bool {
        matches!(self.data(), Data::Collection { is_object: false, .. })
    }

    /// Whether it is null, or a text or a collection with nothing in it.
    pub fn is_empty(self) -> bool {
        self.scalar().is_none() && self.members().len() == 0
    }

    /// A text that is not empty.
    pub fn text(self) -> Option<&'a str> {
        self.scalar().filter(|_| matches!(self.data(), Data::Text(_)))
    }

    /// A number or a boolean.
    pub fn literal(self) -> Option<&'a str> {
        self.scalar().filter(|_| matches!(self.data(), Data::Literal(_)))
    }

    /// A text that is not empty, a number or a boolean.
    pub fn scalar(self) -> Option<&'a str> {
        match self.data() {
            Data::Text(text) | Data::Literal(text) if !text.is_empty() => Some(text),
            _ => None,
        }
    }

    /// What an object or a list holds, each with its key.
    pub fn members(
        self,
    ) -> impl ExactSizeIterator<Item = (&'a str, Self)> + DoubleEndedIterator + Clone {
        let members = match self.data() {
            Data::Collection { members, .. } => &members[..],
            _ => &[],
        };
        members.iter().map(move |(key, index)| (&**key, self.document.value(*index)))
    }

    pub fn only_member(self) -> Option<(&'a str, Self)> {
        self.members().next().filter(|_| self.members().len() == 1)
    }

    pub fn values(self) -> impl ExactSizeIterator<Item = Self> + DoubleEndedIterator + Clone {
        self.members().map(|(_, value)| value)
    }
}

//! Puts values together in the order of their file. It does not recurse, so no depth of nesting
//! can overflow the stack.

use itertools::Itertools;

use super::{MAX_NESTING, MAX_VALUES, Value};
use crate::{FileError, file_error::check_limit};

#[derive(Default)]
pub struct Builder {
    /// The lists and objects whose ends are still to come, outermost first.
    pub open: Vec<Open>,
    values: usize,
}

pub struct Open {
    line: usize,
    pub is_object: bool,
    /// In an object, keys and values alternate.
    items: Vec<Value>,
}

impl Open {
    pub fn awaits_value(&self) -> bool {
        self.is_object && self.items.len() % 2 == 1
    }

    pub fn close(self) -> Value {
        let items = self.items.into_iter();
        let member = |(key, value): (Value, _)| (key.scalar().unwrap_or("").into(), value);
        match self.is_object {
            true => Value::object(self.line, items.tuples().map(member).collect()),
            false => Value::list(self.line, items.map(|it| (String::new(), it)).collect()),
        }
    }
}

impl Builder {
    pub fn begin(&mut self, line: usize, is_object: bool) -> Result<(), FileError> {
        self.open.push(Open { line, is_object, items: Vec::new() });
        check_limit(self.open.len(), MAX_NESTING, "levels of nesting", line)
    }

    /// Adds a key or a value. If nothing is open, it is the whole document, and is handed back.
    pub fn add(&mut self, item: Value) -> Result<Option<Value>, FileError> {
        check_limit(self.values, MAX_VALUES, "values", item.line)?;
        let Some(parent) = self.open.last_mut() else { return Ok(Some(item)) };
        parent.items.push(item);
        self.values += usize::from(!parent.awaits_value());
        Ok(None)
    }
}

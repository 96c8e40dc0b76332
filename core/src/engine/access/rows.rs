//! Reading many rows: an iterator that fetches them a page at a time, and a list that keeps what
//! could be read when some of them are damaged.

use std::vec;

use parlor_store::{Damage, Log, Query, Row};
use schemars::JsonSchema;
use serde::Serialize;

use crate::Result;

type Page = Vec<Result<Row, Damage>>;
type Fetch<'a> = Box<dyn FnMut(&mut Query) -> Result<Page> + 'a>;

/// The rows of a query. It goes on after a damaged row, and ends after any other error.
pub(crate) struct Rows<'a> {
    query: Option<Query>,
    fetch: Fetch<'a>,
    page: vec::IntoIter<Result<Row, Damage>>,
}

impl<'a> Rows<'a> {
    pub(in crate::engine) fn new(
        query: Query,
        fetch: impl FnMut(&mut Query) -> Result<Page> + 'a,
    ) -> Self {
        Self { query: Some(query), fetch: Box::new(fetch), page: Vec::new().into_iter() }
    }

    pub(crate) fn of(log: &'a Log, query: Query) -> Self {
        Self::new(query, |query| Ok(log.page(query)?))
    }
}

impl Iterator for Rows<'_> {
    type Item = Result<Row>;

    fn next(&mut self) -> Option<Result<Row>> {
        loop {
            if let Some(row) = self.page.next() {
                return Some(row.map_err(Into::into));
            }
            let mut query = self.query.take().filter(|query| !query.is_done())?;
            match (self.fetch)(&mut query) {
                Ok(page) => {
                    self.page = page.into_iter();
                    self.query = Some(query);
                }
                Err(error) => return Some(Err(error)),
            }
        }
    }
}

/// A list drawn from many streams. Damage to one does not hide the others.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Listing<T> {
    /// All that could be read.
    pub items: Vec<T>,
    /// What is wrong with the rest.
    pub damage: Vec<String>,
}

impl<T> Listing<T> {
    /// Collects the items, and notes any damage. Any other error fails the whole listing.
    pub(crate) fn gather(found: impl IntoIterator<Item = Result<T>>) -> Result<Self> {
        let mut listing = Self { items: Vec::new(), damage: Vec::new() };
        for item in found {
            match item {
                Ok(item) => listing.items.push(item),
                Err(error) if error.is_damage() => listing.damage.push(error.to_string()),
                Err(error) => return Err(error),
            }
        }
        Ok(listing)
    }
}

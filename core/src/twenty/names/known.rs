//! A thing's names, in the forms in which they are compared with what a player types.

use std::sync::{Arc, OnceLock};

use super::Spelling;
use crate::twenty::{
    deck::other_names,
    wording::{thing_key, without_brackets, without_determiner},
};

#[derive(Debug)]
pub(in crate::twenty) struct KnownName {
    pub key: String,
    /// Of the key, without its brackets or a leading "my".
    pub spelling: Spelling,
}

impl KnownName {
    fn new(name: &str) -> Self {
        let key = thing_key(name);
        Self { spelling: Spelling::of(without_determiner(without_brackets(&key))), key }
    }
}

/// Keeps one thing's names once they have been worked out. Doing that for a whole tree takes ten
/// times as long as searching them, and a search may hold the write lock.
#[derive(Debug, Clone, Default)]
pub(in crate::twenty) struct KeptNames(OnceLock<Arc<[KnownName]>>);

impl KeptNames {
    /// The thing's own name, and the other names that the deck has for it.
    pub(super) fn of(&self, thing: &str) -> (&KnownName, &[KnownName]) {
        let names = self.0.get_or_init(|| {
            let own = KnownName::new(thing);
            let others = other_names::of(&own.key).iter().map(|name| KnownName::new(name));
            [own].into_iter().chain(others).collect()
        });
        (&names[0], &names[1..])
    }
}

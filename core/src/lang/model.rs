//! A language that an identifier can name.

use super::{Counts, FirstOrder, Shipped};
use crate::Text;

/// The counts of every shipped language stand for more words than this.
pub(super) const FEWEST_SHIPPED_WORDS: u64 = 200_000;

/// A name and the counts behind it. Nothing is unpacked until a table has to be compiled.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Model {
    /// What an identifier answers for this language.
    pub name: Text,
    source: Source,
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum Source {
    Shipped(&'static Shipped),
    Lessons(Vec<Counts>),
}

impl Model {
    /// The shipped language with this code.
    pub fn shipped(code: &str) -> Option<Self> {
        Some(Self { name: Text::new(code).ok()?, source: Source::Shipped(Shipped::find(code)?) })
    }

    /// A language that knows the sum of its lessons.
    ///
    /// Shipped counts are those of a text in which the rarest known word came once, so a lesson on
    /// top of them makes its new words known without drowning the rest.
    pub fn learned(name: Text, lessons: Vec<Counts>) -> Self {
        Self { name, source: Source::Lessons(lessons) }
    }

    /// All that the language knows.
    pub fn counts(&self) -> Counts {
        match &self.source {
            Source::Shipped(language) => language.counts(),
            Source::Lessons(lessons) => Counts::sum(lessons),
        }
    }

    /// How many words it was taught from.
    pub fn words(&self) -> u64 {
        match &self.source {
            Source::Shipped(language) => language.counts().words(),
            Source::Lessons(lessons) => {
                lessons.iter().map(Counts::words).fold(0, u64::saturating_add)
            }
        }
    }

    /// Whether it was taught from fewer than [`Counts::WORDS_TO_COMPETE`] words.
    pub fn has_too_little_text(&self) -> bool {
        matches!(self.source, Source::Lessons(_)) && self.words() < Counts::WORDS_TO_COMPETE
    }

    /// The classic chain.
    pub fn first_order(&self) -> FirstOrder {
        FirstOrder::new(&self.counts())
    }

    /// Whether this is a shipped language, with or without lessons on top, or as well taught.
    pub(super) fn is_established(&self) -> bool {
        match &self.source {
            Source::Shipped(_) => true,
            Source::Lessons(_) => {
                Shipped::find(&self.name).is_some() && self.words() >= FEWEST_SHIPPED_WORDS
            }
        }
    }

    /// Feeds `hasher` all that a compiled table depends on.
    pub(super) fn hash_into(&self, hasher: &mut blake3::Hasher) {
        let (kind, parts) = match &self.source {
            Source::Shipped(language) => ("shipped", vec![language.compressed]),
            Source::Lessons(lessons) => ("lessons", lessons.iter().map(Counts::bytes).collect()),
        };
        for part in [kind.as_bytes(), self.name.as_bytes()].into_iter().chain(parts) {
            hasher.update(&(part.len() as u64).to_le_bytes()).update(part);
        }
        hasher.update(&u64::MAX.to_le_bytes());
    }
}

//! A language that an identifier can name: a shipped one, a taught one, or a shipped one with
//! lessons on top.

use std::sync::{Arc, OnceLock};

use crate::{
    Counts, FirstOrder, Shipped,
    scoring::{lessons::LessonChain, taught},
};

/// A language's name and what is known of it. Its Markov chains are made when they are first
/// needed, and its clones share them.
#[derive(Debug, Clone)]
pub struct Model {
    /// The code or name that an identifier reports for texts in this language.
    pub name: Arc<str>,
    pub(crate) shipped: Option<&'static Shipped>,
    /// The shipped counts as they were when the language was added. The first-order chain uses them
    /// in place of this release's.
    copy: Option<Counts>,
    lessons: Vec<Counts>,
    chains: Arc<Chains>,
}

#[derive(Debug, Default)]
struct Chains {
    first_order: OnceLock<FirstOrder>,
    lessons: OnceLock<Arc<LessonChain>>,
}

impl Model {
    /// The shipped language with this code, or with any [other name](Shipped::named).
    pub fn shipped(code: &str) -> Option<Self> {
        Shipped::named(code).map(Self::from)
    }

    /// A language that knows the sum of its `lessons`. If `name` is the code of a shipped language,
    /// they add to that language.
    pub fn learned(name: &str, lessons: Vec<Counts>) -> Self {
        let shipped = Shipped::find(name);
        Self { name: name.into(), shipped, copy: None, lessons, chains: Arc::default() }
    }

    /// A shipped language with lessons on top, which make their words known without drowning the
    /// rest. `copy` is its shipped counts from when it was added, which the first-order chain goes
    /// on using.
    pub fn extended(language: &'static Shipped, copy: Counts, lessons: Vec<Counts>) -> Self {
        Self { copy: Some(copy), ..Self::learned(language.code, lessons) }
    }

    /// All that the language knows.
    pub fn counts(&self) -> Counts {
        let shipped = self.copy.clone().or_else(|| self.shipped.map(Shipped::counts));
        Counts::sum(&Vec::from_iter(shipped.into_iter().chain(self.lessons.iter().cloned())))
    }

    /// Whether this is a language that does not ship, and was taught fewer than
    /// [`Counts::WORDS_TO_COMPETE`] words.
    pub fn has_too_little_text(&self) -> bool {
        let words = self.lessons.iter().map(Counts::words).fold(0, u64::saturating_add);
        let is_alone = || self.lesson_chain().and_then(|it| taught::twin(it, &self.name)).is_none();
        self.shipped.is_none() && words < Counts::WORDS_TO_COMPETE && is_alone()
    }

    /// The first-order, unsmoothed chain that classic mode uses.
    pub fn first_order(&self) -> &FirstOrder {
        self.chains.first_order.get_or_init(|| {
            let shipped = self.shipped.filter(|_| self.copy.is_none()).map(Shipped::grams);
            let counted = self.copy.iter().chain(&self.lessons).flat_map(Counts::grams);
            FirstOrder::new(shipped.into_iter().flatten().chain(counted))
        })
    }

    /// The smoothed chain of its lessons, unless it is only shipped.
    pub(crate) fn lesson_chain(&self) -> Option<&Arc<LessonChain>> {
        let compile = || Arc::new(LessonChain::new(Counts::sum(&self.lessons)));
        let is_taught = self.shipped.is_none() || !self.lessons.is_empty();
        is_taught.then(|| self.chains.lessons.get_or_init(compile))
    }
}

impl From<&'static Shipped> for Model {
    fn from(language: &'static Shipped) -> Self {
        Self::learned(language.code, Vec::new())
    }
}

impl PartialEq for Model {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, self.shipped, &self.copy, &self.lessons)
            == (&other.name, other.shipped, &other.copy, &other.lessons)
    }
}

impl Eq for Model {}

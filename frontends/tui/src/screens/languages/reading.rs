//! The languages in use, and what they make of the text so far.

use std::{ops::Range, sync::Arc};

use parlor_core::{
    Handle, Name, Result,
    lang::{Explanation, Identifier, LanguageInfo, List, Load, Score},
};
use ratatui::style::Color;

use crate::paint::theme;

pub(super) struct Roster {
    pub identifier: Arc<Identifier>,
    /// In the identifier's order.
    pub languages: Vec<LanguageInfo>,
}

impl Roster {
    pub(super) fn load(engine: &Handle) -> Result<Self> {
        let engine = engine.at(engine.head()?)?;
        let (identifier, listed) = (engine.call(Load::default())?, engine.call(List)?.items);
        let info = |code| listed.iter().find(|info| info.language.text() == code).cloned();
        Ok(Self { languages: identifier.languages().iter().filter_map(info).collect(), identifier })
    }

    pub(super) fn index_of(&self, code: &str) -> Option<usize> {
        self.languages.iter().position(|info| *info.language == *code)
    }

    pub(super) fn code(&self, index: usize) -> &Name {
        &self.languages[index].language
    }

    pub(super) fn name(&self, index: usize) -> &str {
        self.languages[index].name.unwrap_or(self.code(index))
    }

    pub(super) fn colour(index: usize) -> Color {
        theme::SERIES[index % theme::SERIES.len()]
    }
}

/// A text, identified. Languages are indexes into the roster.
#[derive(Default)]
pub(super) struct Reading {
    text: String,
    pub language: Option<usize>,
    /// How sure the identifier is of each language, from 0 to 1. Empty if there are no words.
    pub shares: Vec<f64>,
    /// Each word's bytes, and the language that it suggests.
    words: Vec<(Range<usize>, usize)>,
}

impl Reading {
    pub(super) fn of(text: String, identifier: &Identifier) -> Self {
        let Explanation { verdict, words, .. } = identifier.explain(&text);
        let is_named = |code| Some(code) == verdict.language.as_ref();
        let language = identifier.languages().iter().position(is_named);
        let share = |score: &Score| if language.is_some() { score.share } else { 0.0 };
        let shares = verdict.scores.iter().filter(|_| !words.is_empty()).map(share).collect();
        // A word in an unknown script has a favourite too, by a hair.
        let known = words.iter().filter(|word| identifier.language(&word.folded).is_some());
        let words = known.filter_map(|word| Some((word.range.clone(), word.favourite()?)));
        Self { words: words.collect(), text, language, shares }
    }

    /// The word that holds byte `at` of `text`, unless it has been edited since the reading.
    pub(super) fn word_at(&self, text: &str, at: usize) -> Option<&(Range<usize>, usize)> {
        let word = self.words.get(self.words.partition_point(|(bytes, _)| bytes.end <= at))?;
        let is_as_read = || text.get(word.0.clone()) == self.text.get(word.0.clone());
        (word.0.contains(&at) && is_as_read()).then_some(word)
    }
}

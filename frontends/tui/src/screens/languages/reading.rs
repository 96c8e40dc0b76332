//! What the identifier makes of the text so far. Languages are places in the roster.

use std::ops::Range;

use parlor_core::lang::{Identifier, Verdict};
use ratatui::style::Color;

use super::roster::Roster;
use crate::paint::theme;

/// No screen has room for more words than this, and the last ones are those being typed.
const MAX_WORDS: usize = 60;
/// A language with a smaller share than this would be shown as 0%.
pub(super) const LEAST_SHARE: f64 = 0.005;

#[derive(Default)]
pub(super) struct Reading {
    text: String,
    pub language: Option<usize>,
    /// How sure the identifier is of each language, from 0 to 1. Empty if there are no words.
    pub shares: Vec<f64>,
    /// The stretches that are in a known language.
    spans: Vec<(Range<usize>, usize)>,
    /// Each word, and the languages that it suggests by itself, likeliest first.
    pub words: Vec<(String, Vec<(usize, f64)>)>,
}

impl Reading {
    pub(super) fn of(text: String, identifier: &Identifier) -> Self {
        let place = |code: &str| identifier.languages().iter().position(|own| **own == *code);
        let shares_of = |verdict: Verdict| verdict.scores.into_iter().map(|score| score.share);
        let suggestions = |word: &str| {
            let shares = shares_of(identifier.identify_among_all(word)).enumerate();
            let mut likely = Vec::from_iter(shares.filter(|&(_, share)| share >= LEAST_SHARE));
            likely.sort_by(|a, b| b.1.total_cmp(&a.1));
            (word.to_owned(), likely)
        };
        let words = identifier.explain(&text).map(|it| it.words).unwrap_or_default();
        let words = &words[words.len().saturating_sub(MAX_WORDS)..];
        let verdict = identifier.identify_among_all(&text);
        let spans = identifier.spans(&text).into_iter();
        Self {
            language: verdict.language.as_deref().and_then(place),
            shares: shares_of(verdict).filter(|_| !words.is_empty()).collect(),
            spans: spans.filter_map(|it| Some((it.start..it.end, place(&it.language?)?))).collect(),
            words: words.iter().map(|word| suggestions(&text[word.range.clone()])).collect(),
            text,
        }
    }

    pub(super) fn share(&self, language: usize) -> f64 {
        self.shares.get(language).copied().unwrap_or_default()
    }

    /// The span that holds byte `at` of `text`, unless it has been edited since the reading.
    pub(super) fn span_at(&self, text: &str, at: usize) -> Option<&(Range<usize>, usize)> {
        let span = self.spans.get(self.spans.partition_point(|(bytes, _)| bytes.end <= at))?;
        let is_as_read = || text.get(span.0.start..at) == self.text.get(span.0.start..at);
        (span.0.contains(&at) && is_as_read()).then_some(span)
    }

    /// Whether the text, or a stretch of it, is in this language.
    pub(super) fn has(&self, language: usize) -> bool {
        self.language == Some(language) || self.spans.iter().any(|&(_, own)| own == language)
    }

    /// A colour for each language. Those in use keep theirs, and those in the text get the next.
    pub(super) fn colours(&self, roster: &Roster) -> Vec<Color> {
        let mut colours = vec![None; roster.len()];
        let mut series = theme::SERIES.into_iter().cycle();
        let in_text = self.spans.iter().map(|&(_, language)| language).chain(self.language);
        for language in roster.in_use.iter().map(|&(place, _)| place).chain(in_text) {
            colours[language] = colours[language].or_else(|| series.next());
        }
        colours.into_iter().map(|colour| colour.unwrap_or(theme::MUTED)).collect()
    }
}

//! A verdict with its runners-up, and what each word says about them.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Sample;
use crate::{
    Command, Error, Handle, Result,
    lang::{Explanation, Identifier, Load, Score, Span, display_name},
};

/// The winner and its runners-up, unless a mixed text has more languages than this.
const LEADERS: usize = 4;
/// A language that is not in use is a runner-up only with at least this share. Far below it, the
/// next best for any English text are those that borrow its words, which tells nobody anything.
const LEAST_SHARE: f64 = 0.002;
const MAX_RIVALS: usize = 6;
const WORDS_LISTED: usize = 40;

/// Asks for the language of a text, with the runners-up and each word's say.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Weigh {
    /// The text, of at most 100 kB.
    pub text: String,
    /// Another text, to count as taught.
    pub sample: Option<Sample>,
}

/// A verdict, and how close it was.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Weighed {
    /// The name of the language for people, or none if the text is in no known language.
    pub name: Option<String>,
    /// The chance that this language is right.
    pub confidence: f64,
    /// Up to six languages, likeliest first. The sample's language is always among them.
    pub rivals: Vec<Rival>,
    /// The first 40 words.
    pub words: Vec<WeighedWord>,
    /// How many more words counted.
    pub more_words: usize,
    /// The stretches of the text that are each in one language, in order.
    pub spans: Vec<Span>,
}

/// One of the likeliest languages of a text.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Rival {
    /// Its code, or the name that it was taught under.
    pub language: Arc<str>,
    /// Its name for people.
    pub name: String,
    /// The chance that the text is in this language, if it is in any.
    pub share: f64,
}

/// What one word says by itself.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct WeighedWord {
    /// The word as it was scored.
    pub word: String,
    /// Its pull towards each of the rivals: shares that add up to about 1, or all 0 if it fits none.
    pub pulls: Vec<f64>,
}

impl Command for Weigh {
    type Reply = Weighed;

    fn run(self, engine: &Handle) -> Result<Weighed> {
        let sampled = self.sample.map(|sample| sample.model(engine)).transpose()?;
        let identifier = match sampled.clone() {
            Some(model) => Load::default().with_model(engine, model)?,
            None => Load::default().run(engine)?,
        };
        let spans = identifier.spans(&self.text);
        let pinned = sampled.iter().map(|model| &model.name);
        let pinned = pinned.chain(spans.iter().flat_map(|span| &span.language));
        let rivals = rivals(&identifier, &self.text, pinned);
        let is_rival = |language: &str| rivals.iter().any(|it| *it.language == *language);
        let explained = identifier.explain_among(&self.text, is_rival);
        let Explanation { verdict, words } =
            explained.map_err(|it| Error::Invalid(it.to_string()))?;
        let column = |it: &Rival| verdict.scores.iter().position(|s| s.language == it.language);
        let columns = Vec::from_iter(rivals.iter().filter_map(column));
        let listed = words.iter().take(WORDS_LISTED).map(|word| WeighedWord {
            word: word.folded.clone(),
            pulls: columns.iter().map(|&column| word.pulls[column]).collect(),
        });
        Ok(Weighed {
            words: listed.collect(),
            more_words: words.len().saturating_sub(WORDS_LISTED),
            name: verdict.name,
            confidence: verdict.confidence,
            rivals,
            spans,
        })
    }
}

/// The leaders and as many of the `pinned` languages as there is room for, likeliest first.
fn rivals<'a>(
    identifier: &Identifier,
    text: &str,
    pinned: impl Iterator<Item = &'a Arc<str>>,
) -> Vec<Rival> {
    let in_use = identifier.identify(text).scores;
    let is_contender = |score: &&Score| {
        score.share >= LEAST_SHARE || in_use.iter().any(|it| it.language == score.language)
    };
    let verdict = identifier.identify_among_all(text);
    let mut ranked = verdict.scores;
    // Far behind the winner, every share is rounded to zero.
    let log = |score: &Score| score.log_probability.unwrap_or(f64::NEG_INFINITY);
    ranked.sort_by(|a, b| b.share.total_cmp(&a.share).then(log(b).total_cmp(&log(a))));
    let mut chosen = Vec::from_iter(verdict.language);
    let mut choose = |language: &Arc<str>, room| {
        if chosen.len() < room && !chosen.contains(language) {
            chosen.push(language.clone());
        }
    };
    pinned.for_each(|language| choose(language, MAX_RIVALS));
    ranked.iter().filter(is_contender).for_each(|score| choose(&score.language, LEADERS));
    ranked.retain(|score| chosen.contains(&score.language));
    let rival = |Score { language, share, .. }| Rival {
        name: display_name(&language).into(),
        language,
        share,
    };
    ranked.into_iter().map(rival).collect()
}

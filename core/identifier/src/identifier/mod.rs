//! [`Identifier`], the crate's entry point. It picks the scorer that the options ask for, and turns
//! the scorer's numbered candidates and integer scores into named languages and probabilities.

use std::{borrow::Cow, iter::once, sync::Arc};

use crate::{
    DEFAULT_CODES, Explanation, Guess, Mode, Model, Options, Scope, Score, Span, Verdict, Word,
    cleaning::{self, noise},
    display_name, letters,
    scoring::{
        Outcome,
        classic::{self, Classic, Product},
        contest::{Candidate, Contest},
        glance::{Glance, Wanted},
        reading::{self, Selection},
        spans::Spanner,
    },
    script, shipped,
};

/// Names the language of texts. Share one between threads; it never changes.
///
/// ```
/// let identifier = parlor_identifier::Identifier::shipped();
/// assert_eq!(identifier.identify("Wo ist der Bahnhof?").code(), "de");
/// ```
pub struct Identifier {
    names: Vec<Arc<str>>,
    /// For each of `names`, whether every verdict lists that language's score.
    is_listed: Vec<bool>,
    scorer: Scorer,
}

enum Scorer {
    Smoothed(Contest, Box<Glance>),
    Classic(Classic),
}

/// A text is longer than [`Identifier::MAX_EXPLAINED_BYTES`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("a text over {} kB is not explained word by word", Identifier::MAX_EXPLAINED_BYTES / 1000)]
pub struct TooLongToExplain;

impl Identifier {
    /// The longest text that [`explain`](Self::explain) takes.
    pub const MAX_EXPLAINED_BYTES: usize = 100_000;

    /// An identifier of every shipped language, with a higher prior for English, French, German,
    /// Italian and Spanish.
    pub fn shipped() -> Self {
        let models: Vec<_> = DEFAULT_CODES.into_iter().filter_map(Model::shipped).collect();
        Self::new(&models, Scope::Favoured)
    }

    /// An identifier of `models`, and of as many shipped languages as the [`Scope`] adds.
    /// Of two models with one name, the first is used.
    pub fn new(models: &[Model], options: impl Into<Options>) -> Self {
        let Options { mode, scope } = options.into();
        let is_classic = matches!(mode, Mode::Classic | Mode::ClassicClosest);
        let must_name = matches!(mode, Mode::Closest | Mode::ClassicClosest);
        let mut models = models.to_vec();
        if is_classic && scope == Scope::All {
            models.extend(shipped().iter().map(Model::from));
        }
        models.sort_by(|a, b| a.name.cmp(&b.name));
        models.dedup_by(|a, b| a.name == b.name);
        let (names, scorer) = if is_classic {
            let chains = Vec::from_iter(models.iter().map(Model::first_order));
            let names = models.iter().map(|model| model.name.clone()).collect();
            (names, Scorer::Classic(Classic::new(&chains, must_name)))
        } else {
            let contest = Contest::new(&models, scope, must_name);
            let glance = Box::new(Glance::new(&contest));
            (contest.names.clone(), Scorer::Smoothed(contest, glance))
        };
        let is_listed =
            |name: &Arc<str>| scope == Scope::All || models.iter().any(|it| it.name == *name);
        Self { is_listed: names.iter().map(is_listed).collect(), names, scorer }
    }

    /// The languages it can name, sorted. A tie goes to the first.
    pub fn languages(&self) -> &[Arc<str>] {
        &self.names
    }

    /// The same language as [`identify`](Self::identify) names, but found faster.
    pub fn language(&self, text: &str) -> Option<&str> {
        self.guess(text).language
    }

    /// The language of `text`, with the confidence but without the scores.
    pub fn guess(&self, text: &str) -> Guess<'_> {
        self.named(self.outcome(text))
    }

    /// Calls `answer` with the language and the confidence of each text in turn. This is the
    /// fastest way through many texts.
    pub fn for_each<'a, 't>(
        &'a self,
        texts: impl IntoIterator<Item = &'t str>,
        mut answer: impl FnMut(Guess<'a>),
    ) {
        self.outcomes(&mut texts.into_iter(), Wanted::Everything, &mut |outcome| {
            answer(self.named(outcome))
        });
    }

    /// Calls `answer` with the [`language`](Self::language) of each line of `text` in turn.
    pub fn for_each_line<'a>(&'a self, text: &str, mut answer: impl FnMut(Option<&'a str>)) {
        let unended = (!text.is_empty() && !text.ends_with('\n')).then_some(text.len());
        let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain(unended);
        let mut lines =
            ends.scan(0, |start, end| Some(&text[std::mem::replace(start, end + 1)..end]));
        self.outcomes(&mut lines, Wanted::Language, &mut |outcome| {
            answer(self.named(outcome).language)
        });
    }

    /// The language of `text`, with the confidence and the scores.
    pub fn identify(&self, text: &str) -> Verdict {
        self.judge(text, |language| self.is_listed[language]).verdict
    }

    /// As [`identify`](Self::identify), with a score for every language that it can name.
    pub fn identify_among_all(&self, text: &str) -> Verdict {
        self.judge(text, |_| true).verdict
    }

    /// The verdict on `text`, and each word's part in it.
    pub fn explain(&self, text: &str) -> Result<Explanation, TooLongToExplain> {
        self.explain_for(text, |language| self.is_listed[language])
    }

    /// As [`explain`](Self::explain), with the scores of the languages that `is_wanted` picks.
    pub fn explain_among(
        &self,
        text: &str,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<Explanation, TooLongToExplain> {
        self.explain_for(text, |language| is_wanted(&self.names[language]))
    }

    fn explain_for(
        &self,
        text: &str,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Result<Explanation, TooLongToExplain> {
        if text.len() > Self::MAX_EXPLAINED_BYTES {
            return Err(TooLongToExplain);
        }
        let Judged { verdict, mut columns, text } = self.judge(text, is_wanted);
        let mut words = Vec::new();
        match &self.scorer {
            Scorer::Smoothed(contest, _) => contest.read(&text, Selection::ALL, |word| {
                let gain = |Column { lane, borrowed }: &mut Column| {
                    let loan = i64::from(word.shipped.loan()).min(*borrowed);
                    *borrowed -= loan;
                    i64::from(word.gain(*lane)) + loan
                };
                let gains = Vec::from_iter(columns.iter_mut().map(gain));
                let gains = gains.iter().copied();
                let score = |gain| Some(reading::log_probability(gain, word.worst_cost()));
                words.push(Word {
                    range: word.place.clone(),
                    folded: word.folded.into(),
                    scores: gains.clone().map(score).collect(),
                    pulls: reading::pulls(gains),
                    terms: Vec::new(),
                });
            }),
            Scorer::Classic(chains) => {
                letters::for_each_word(&text, &mut String::new(), |range, folded| {
                    let products = chains.products(folded);
                    words.push(Word {
                        range,
                        folded: folded.into(),
                        scores: products.iter().map(Product::log).collect(),
                        pulls: classic::chances(&products),
                        terms: (0..products.len()).map(|it| chains.terms(folded, it)).collect(),
                    });
                });
            }
        }
        Ok(Explanation { verdict, words })
    }

    /// The stretches of `text` that are each in one language, in order.
    pub fn spans(&self, text: &str) -> Vec<Span> {
        let text = noise::blanked(text);
        let spans = match &self.scorer {
            Scorer::Smoothed(contest, _) => {
                let mut spanner = Spanner::new(&text, &contest.candidates);
                contest.read(&text, Selection::ALL, |word| {
                    spanner.push(word.place.clone(), word.folded, word.gains());
                });
                spanner.finish()
            }
            Scorer::Classic(chains) => {
                let candidate = |it| Candidate {
                    language: Some(it),
                    handicap: Some(0),
                    ..Candidate::default()
                };
                let candidates = Vec::from_iter((0..self.names.len()).map(candidate));
                let mut spanner = Spanner::new(&text, &candidates);
                letters::for_each_word(&text, &mut String::new(), |place, word| {
                    spanner.push(place, word, classic::gains(&chains.products(word)));
                });
                spanner.finish()
            }
        };
        let span = |(bytes, language): (std::ops::Range<usize>, Option<usize>)| Span {
            start: bytes.start,
            end: bytes.end,
            language: language.map(|it| self.names[it].clone()),
            name: language.map(|it| display_name(&self.names[it]).into()),
        };
        spans.into_iter().map(span).collect()
    }

    fn named(&self, Outcome { language, confidence, script, .. }: Outcome) -> Guess<'_> {
        Guess { language: language.map(|index| &*self.names[index]), confidence, script }
    }

    fn outcomes(
        &self,
        texts: &mut dyn Iterator<Item = &str>,
        wanted: Wanted,
        answer: &mut dyn FnMut(Outcome),
    ) {
        match &self.scorer {
            Scorer::Smoothed(contest, glance) => glance.for_each(contest, texts, wanted, answer),
            Scorer::Classic(chains) => {
                for text in texts.map(noise::blanked) {
                    let script = script::commonest(&text);
                    answer(Outcome { script, ..chains.judge(&chains.products(&text)) });
                }
            }
        }
    }

    fn outcome(&self, text: &str) -> Outcome {
        let mut found = Outcome::default();
        self.outcomes(&mut once(text), Wanted::Everything, &mut |outcome| found = outcome);
        found
    }

    /// The verdict with the scores of the languages that are wanted, and of the one that is named.
    fn judge<'t>(&self, text: &'t str, is_wanted: impl Fn(usize) -> bool) -> Judged<'t> {
        let outcome = self.outcome(text);
        let mut scores = Vec::new();
        let mut columns = Vec::new();
        let mut push = |language: usize, log_probability, share| {
            scores.push(Score { language: self.names[language].clone(), log_probability, share });
        };
        let text = match &self.scorer {
            Scorer::Smoothed(contest, _) => {
                let text = cleaning::own_words(text);
                let totals = contest.totals(&text, Selection::ALL);
                // The shares are probabilities, like the confidence, so they use the same words.
                let body = outcome.body.clone().map(|it| contest.totals(&text[it], Selection::ALL));
                let mut shares = vec![0.0; self.names.len()];
                let keep = |language: usize, share| shares[language] = share;
                contest.judge_with_chances(body.as_ref().unwrap_or(&totals), keep);
                for (language, lane) in contest.best_lanes(&totals).into_iter().enumerate() {
                    if is_wanted(language) || outcome.language == Some(language) {
                        let candidate = &contest.candidates[lane];
                        let gain = totals.gain(lane, candidate);
                        let log = reading::log_probability(gain, totals.worst_cost);
                        push(language, Some(log), shares[language]);
                        columns.push(Column { lane, borrowed: totals.borrowed(lane, candidate) });
                    }
                }
                text
            }
            Scorer::Classic(chains) => {
                let text = noise::blanked(text);
                let mut products = chains.products(&text);
                products.resize(self.names.len(), Product::default());
                for (language, share) in classic::chances(&products).into_iter().enumerate() {
                    push(language, products[language].log(), share);
                }
                text
            }
        };
        let Outcome { language, confidence, script, .. } = outcome;
        let language = language.map(|index| self.names[index].clone());
        let name = language.as_deref().map(|it| display_name(it).into());
        Judged { verdict: Verdict { language, name, confidence, script, scores }, columns, text }
    }
}

/// A verdict, with what is needed to explain it.
struct Judged<'t> {
    verdict: Verdict,
    /// One for each of the verdict's scores.
    columns: Vec<Column>,
    /// The text, with spaces in place of all that did not count.
    text: Cow<'t, str>,
}

/// The lane (the position in the vector of scores) that a score came from, and how many of its
/// points are for words in Latin letters that the language borrowed.
struct Column {
    lane: usize,
    borrowed: i64,
}

#[cfg(test)]
mod tests;

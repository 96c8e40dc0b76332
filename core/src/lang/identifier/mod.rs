//! Naming the language of a text.

mod confidence;

use std::path::PathBuf;

use etcetera::BaseStrategy;

use super::{
    DEFAULT_CODES, Explanation, FirstOrder, Model, Score, Verdict, Word,
    classic::Product,
    spelling,
    table::{Strangers, Table},
};
use crate::Text;

/// How a language is chosen.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// By the smoothed chain, and none for a text in no known language.
    #[default]
    Default,
    /// By the smoothed chain, and one for any text that has letters.
    Closest,
    /// By the first-order chain, and none if every product is zero.
    Classic,
    /// By the first-order chain; if every product is zero, the one with the fewest zero terms.
    ClassicClosest,
}

/// How an [`Identifier`] is made. A [`Mode`] converts into it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Options {
    /// How a language is chosen.
    pub mode: Mode,
    /// Where compiled tables are kept between runs: by default, in the platform's cache folder.
    pub cache: Option<PathBuf>,
}

impl Default for Options {
    fn default() -> Self {
        Mode::Default.into()
    }
}

impl From<Mode> for Options {
    fn from(mode: Mode) -> Self {
        let folders = etcetera::choose_base_strategy().ok();
        Self { mode, cache: folders.map(|folders| folders.cache_dir().join("parlor")) }
    }
}

/// Names the language of texts. Share one between threads; it never changes.
///
/// ```no_run
/// let identifier = parlor_core::lang::Identifier::shipped();
/// assert_eq!(identifier.identify("Wo ist der Bahnhof?").code(), "de");
/// ```
pub struct Identifier {
    languages: Vec<Text>,
    scorer: Scorer,
    strangers: Strangers,
}

enum Scorer {
    Smoothed(Table),
    Classic(Vec<FirstOrder>),
}

impl Identifier {
    /// An identifier of English, French, German, Italian and Spanish.
    pub fn shipped() -> Self {
        let models: Vec<_> = DEFAULT_CODES.into_iter().filter_map(Model::shipped).collect();
        Self::new(&models, Options::default())
    }

    /// An identifier of `models`. Unless their table is cached, this takes a few seconds.
    /// Of two models with one name, the first is used.
    pub fn new(models: &[Model], options: impl Into<Options>) -> Self {
        let Options { mode, cache } = options.into();
        let mut models = models.to_vec();
        models.sort_by(|a, b| a.name.cmp(&b.name));
        models.dedup_by(|a, b| a.name == b.name);
        let scorer = match mode {
            Mode::Default | Mode::Closest => {
                Scorer::Smoothed(Table::open(&models, cache.as_deref()))
            }
            Mode::Classic | Mode::ClassicClosest => {
                Scorer::Classic(models.iter().map(Model::first_order).collect())
            }
        };
        let strangers = match mode {
            Mode::Default | Mode::Classic => Strangers::TurnedAway,
            Mode::Closest | Mode::ClassicClosest => Strangers::Named,
        };
        Self { languages: models.into_iter().map(|model| model.name).collect(), scorer, strangers }
    }

    /// The languages it can name, sorted. A tie goes to the first.
    pub fn languages(&self) -> &[Text] {
        &self.languages
    }

    /// The language that [`identify`](Self::identify) names, always, but found faster.
    pub fn language(&self, text: &str) -> Option<&Text> {
        let winner = match &self.scorer {
            Scorer::Smoothed(table) => table.choose(text, self.strangers),
            Scorer::Classic(chains) => self.classic(chains, text).0,
        };
        winner.map(|index| &self.languages[index])
    }

    /// Calls `answer` with the [`language`](Self::language) of each line of `text` in turn. This is
    /// the fastest way through many short texts.
    pub fn for_each_line<'a>(&'a self, text: &str, mut answer: impl FnMut(Option<&'a Text>)) {
        let Scorer::Smoothed(table) = &self.scorer else {
            return text.lines().for_each(|line| answer(self.language(line)));
        };
        let mut name = |winner: Option<usize>| answer(winner.map(|index| &self.languages[index]));
        table.choose_by_line(text, self.strangers, &mut name);
    }

    /// The language of `text`, with the confidence and every score.
    pub fn identify(&self, text: &str) -> Verdict {
        let (winner, logs, shares) = match &self.scorer {
            Scorer::Smoothed(table) => {
                let tally = table.tally(text);
                let logs = (0..self.languages.len()).map(|lane| Some(tally.log_probability(lane)));
                let logs = Vec::from_iter(logs);
                let shares = confidence::smoothed(&logs, tally.words);
                (table.winner(&tally, self.strangers), logs, shares)
            }
            Scorer::Classic(chains) => {
                let (winner, logs) = self.classic(chains, text);
                let shares = confidence::classic(&logs);
                (winner, logs, shares)
            }
        };
        let score = |(index, language): (usize, &Text)| Score {
            language: language.clone(),
            log_probability: logs[index],
            share: shares[index],
        };
        Verdict {
            language: winner.map(|index| self.languages[index].clone()),
            confidence: winner.map_or(0.0, |index| shares[index]),
            scores: self.languages.iter().enumerate().map(score).collect(),
        }
    }

    /// The verdict on `text`, and each word's part in it.
    pub fn explain(&self, text: &str) -> Explanation {
        let mut words = Vec::new();
        spelling::for_each_word(text, |range, folded| {
            let (pulls, scores, terms) = match &self.scorer {
                Scorer::Smoothed(table) => {
                    let tally = table.tally_of_word(folded);
                    let lanes = 0..self.languages.len();
                    let scores =
                        Vec::from_iter(lanes.map(|lane| Some(tally.log_probability(lane))));
                    (confidence::smoothed(&scores, 1), scores, Vec::new())
                }
                Scorer::Classic(chains) => {
                    let score = |chain: &FirstOrder| {
                        chain.terms(folded).fold(Product::default(), Product::times).log()
                    };
                    let scores = Vec::from_iter(chains.iter().map(score));
                    let terms = chains.iter().map(|chain| chain.terms(folded).collect());
                    (confidence::classic(&scores), scores, terms.collect())
                }
            };
            words.push(Word { range, folded: folded.into(), scores, pulls, terms });
        });
        Explanation { verdict: self.identify(text), words }
    }

    /// The winner by the classic chain, and the log of each language's product.
    fn classic(&self, chains: &[FirstOrder], text: &str) -> (Option<usize>, Vec<Option<f64>>) {
        let mut products = vec![Product::default(); chains.len()];
        let mut has_words = false;
        spelling::for_each_word(text, |_, word| {
            has_words = true;
            for (product, chain) in products.iter_mut().zip(chains) {
                *product = chain.terms(word).fold(*product, Product::times);
            }
        });
        let better =
            |best, next: usize| if products[next].beats(products[best]) { next } else { best };
        let may_win =
            |&best: &usize| self.strangers == Strangers::Named || products[best].log().is_some();
        let winner = (0..chains.len()).reduce(better).filter(|best| has_words && may_win(best));
        (winner, products.into_iter().map(Product::log).collect())
    }
}

#[cfg(test)]
mod tests;

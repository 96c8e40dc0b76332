//! Naming the language of a text.

use std::path::PathBuf;

use etcetera::BaseStrategy;

use super::{
    DEFAULT_CODES, Explanation, FirstOrder, Model, Score, Verdict, Word, classic::Product,
    gram::Gram, spelling, table::smoothing, verdict::shares,
};
use crate::Text;

/// How a language is chosen.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Deserialize)]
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
pub struct Identifier {
    languages: Vec<Text>,
    classic: Vec<FirstOrder>,
    smoothed: Vec<foldhash::HashMap<Gram, f32>>,
}

impl Identifier {
    /// An identifier of English, French, German, Italian and Spanish.
    pub fn shipped() -> Self {
        let models: Vec<_> = DEFAULT_CODES.into_iter().filter_map(Model::shipped).collect();
        Self::new(&models, Options::default())
    }

    /// An identifier of `models`. Unless their table is cached, this takes a second or so.
    pub fn new(models: &[Model], options: impl Into<Options>) -> Self {
        let Options { mode, .. } = options.into();
        let mut models = models.to_vec();
        models.sort_by(|a, b| a.name.cmp(&b.name));
        models.dedup_by(|a, b| a.name == b.name);
        let mut identifier = Self {
            languages: models.iter().map(|model| model.name.clone()).collect(),
            classic: vec![],
            smoothed: vec![],
        };
        for model in &models {
            if matches!(mode, Mode::Classic | Mode::ClassicClosest) {
                identifier.classic.push(model.first_order());
            } else {
                let mut chain = foldhash::HashMap::default();
                for (gram, weight) in smoothing::weights(&model.counts()) {
                    *chain.entry(gram).or_default() += weight;
                }
                identifier.smoothed.push(chain);
            }
        }
        identifier
    }

    /// The languages it can name, sorted. A tie goes to the first.
    pub fn languages(&self) -> &[Text] {
        &self.languages
    }

    /// The language that [`identify`](Self::identify) names, found faster.
    pub fn language(&self, text: &str) -> Option<&Text> {
        let language = self.identify(text).language?;
        self.languages.iter().find(|name| **name == language)
    }

    /// The language of `text`, with the confidence and every score.
    pub fn identify(&self, text: &str) -> Verdict {
        self.explain(text).verdict
    }

    /// The verdict on `text`, and each word's part in it.
    pub fn explain(&self, text: &str) -> Explanation {
        let mut words = Vec::new();
        let mut logs = vec![Some(0.0); self.languages.len()];
        spelling::for_each_word(text, |range, folded| {
            let classic = self
                .classic
                .iter()
                .map(|chain| chain.terms(folded).fold(Product::default(), Product::times).log());
            let smoothed = self.smoothed.iter().map(|chain| {
                let grams = Gram::all_in(folded)
                    .flat_map(|gram| (0..=gram.len()).map(move |length| gram.ending(length)));
                Some(-f64::from(
                    grams.chain([Gram::START]).filter_map(|gram| chain.get(&gram)).sum::<f32>(),
                ))
            });
            let mut word = Word::new(range, folded, classic.chain(smoothed).collect());
            word.terms = self.classic.iter().map(|chain| chain.terms(folded).collect()).collect();
            for (log, score) in logs.iter_mut().zip(&word.scores) {
                *log = log.zip(*score).map(|(log, score)| log + score);
            }
            words.push(word);
        });
        let best = Word::new(0..0, "", logs.clone()).favourite().filter(|_| !words.is_empty());
        let confidence = best.map_or(0.0, |best| shares(&logs)[best]);
        let scores = self.languages.iter().cloned().zip(logs);
        let scores =
            scores.map(|(language, log_probability)| Score { language, log_probability }).collect();
        let language = best.map(|best| self.languages[best].clone());
        Explanation { verdict: Verdict { language, confidence, scores }, words }
    }
}

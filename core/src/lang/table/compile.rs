//! From models to a table.

use std::{panic::resume_unwind, thread};

use super::{
    super::{Counts, Model, Shipped},
    Layout, Table,
    bank::{Bank, LANES},
    chains::Chains,
    guards,
    image::Image,
    lexicon::Lexicon,
    smoothing::{self, Letters, Weights},
    vocabulary,
};

/// The lexicon takes this many words from each language, and fewer when there are many. A guard,
/// whose words only make it quicker to turn a text down, gives half as many.
const WORDS_PER_LANGUAGE: usize = 60_000;
const WORDS_IN_ALL: usize = 600_000;
/// How many of a taught language's words are tried on the guards.
const WORDS_TRIED: usize = 2_000;

/// What one language or guard brings to a table.
struct Ingredients {
    chain: Weights,
    words: Vec<(String, f64)>,
    letters: Letters,
}

impl Table {
    pub(super) fn compile(models: &[Model], guards: &[&Shipped]) -> Self {
        let _span = tracing::info_span!("compile", languages = models.len()).entered();
        let quota = WORDS_PER_LANGUAGE.min(WORDS_IN_ALL / models.len().max(1));
        let sources = models.iter().map(|model| (model.counts(), quota));
        let sources: Vec<_> =
            sources.chain(guards.iter().map(|guard| (guard.counts(), quota / 2))).collect();
        let (mut image, mut banks) = (Image::default(), Vec::new());
        let (mut vocabularies, mut letters) = (Vec::new(), Letters::default());
        // A bank at a time, since unpacked chains take far more memory than the table does.
        let mut waiting = Vec::new();
        for group in sources.chunks(LANES) {
            for ingredients in prepare_all(group) {
                if vocabularies.len() < models.len() {
                    letters.add(ingredients.letters);
                }
                vocabularies.push(ingredients.words);
                waiting.push(ingredients.chain);
            }
            if waiting.len() == LANES {
                banks.push(Bank::build(&std::mem::take(&mut waiting), &mut image));
            }
        }
        waiting.push(letters.chain());
        banks.push(Bank::build(&waiting, &mut image));

        let chains = Chains { banks, languages: models.len(), lanes: sources.len() + 1 };
        let guards = models.iter().zip(&vocabularies);
        let guards =
            guards.map(|(model, words)| guards_of(model, words, &chains, &image)).collect();
        let words: Vec<&str> = vocabularies.iter().flatten().map(|(word, _)| &**word).collect();
        let lexicon = Lexicon::build(&words, &chains, &mut image);
        Self { image, layout: Layout { chains, lexicon, guards } }
    }
}

/// Prepares each source on a thread of its own, since someone is waiting for a first answer.
fn prepare_all(sources: &[(Counts, usize)]) -> Vec<Ingredients> {
    let prepare = |(counts, quota): &(Counts, usize)| {
        let grams = counts.grams();
        let words = vocabulary::likeliest(&grams, *quota);
        Ingredients { chain: smoothing::chain(&grams), words, letters: Letters::of(&grams) }
    };
    thread::scope(|scope| {
        let threads: Vec<_> =
            sources.iter().map(|source| scope.spawn(move || prepare(source))).collect();
        threads
            .into_iter()
            .map(|thread| thread.join().unwrap_or_else(|panic| resume_unwind(panic)))
            .collect()
    })
}

/// The lanes of the guards that may overrule `model`, whose likeliest words are `words`.
fn guards_of(model: &Model, words: &[(String, f64)], chains: &Chains, image: &Image) -> Vec<usize> {
    let lanes = chains.languages..chains.lanes;
    if model.is_established() {
        return lanes.collect();
    }
    let mut totals = vec![0.0; lanes.len()];
    for (word, chance) in words.iter().take(WORDS_TRIED) {
        for (total, &cost) in totals.iter_mut().zip(&chains.costs(image, word)[lanes.clone()]) {
            *total += chance * f64::from(cost);
        }
    }
    guards::strangers(&totals).map(|guard| lanes.start + guard).collect()
}

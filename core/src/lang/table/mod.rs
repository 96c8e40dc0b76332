//! The smoothed chains of some languages, compiled for speed and cached between runs.

mod bank;
mod cache;
mod chains;
mod compile;
mod guards;
mod image;
mod lexicon;
mod perfect;
mod reading;
mod smoothing;
mod tally;
#[cfg(test)]
mod tests;
mod vocabulary;

use std::path::Path;

use serde::{Deserialize, Serialize};

use self::{
    chains::Chains,
    image::Image,
    lexicon::Lexicon,
    reading::Reading,
    tally::{MAX_GAIN, MAX_LOSS, Tally},
};
use super::Model;

/// The most by which one word of usual length counts against a language, in nats.
pub const MAX_WORD_LOSS: f64 = MAX_LOSS as f64 / tally::POINTS_PER_NAT as f64;

/// Part of the cache key. Change it whenever the same counts would compile to other bytes.
const LAYOUT_VERSION: usize = 4;
/// How far a guard must lead a language to overrule it, in points, after one word, two and more.
/// A word or two are more likely a loan than a sign of another language.
const GUARD_MARGINS: [i64; 3] = [39, 30, 20];

pub struct Table {
    image: Image,
    layout: Layout,
}

#[derive(Serialize, Deserialize)]
struct Layout {
    chains: Chains,
    lexicon: Lexicon,
    /// For each language, the lanes of the guards that may overrule it.
    guards: Vec<Vec<usize>>,
}

/// Whether a text may be found to be in none of the languages.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strangers {
    TurnedAway,
    Named,
}

impl Table {
    /// The table of `models`, from the folder `cache` if it is there. Lanes follow their order.
    pub fn open(models: &[Model], cache: Option<&Path>) -> Self {
        let guards = guards::choose(models);
        let Some(folder) = cache else { return Self::compile(models, &guards) };
        let mut hasher = blake3::Hasher::new();
        // In native form, since a table suits only machines with the same word size and byte order.
        hasher.update(&LAYOUT_VERSION.to_ne_bytes()).update(env!("CARGO_PKG_VERSION").as_bytes());
        models.iter().for_each(|model| model.hash_into(&mut hasher));
        for guard in &guards {
            hasher.update(guard.compressed);
        }
        let key = hasher.finalize();
        cache::load(folder, key).unwrap_or_else(|| {
            let table = Self::compile(models, &guards);
            if let Err(error) = cache::store(folder, key, &table) {
                tracing::info!(%error, "the language table could not be cached");
            }
            table
        })
    }

    /// The tally of every word of `text`.
    pub fn tally(&self, text: &str) -> Tally {
        let mut reading = Reading::new(self);
        reading.read(text, |_| ());
        reading.into_tally()
    }

    /// The tally of one folded word.
    pub fn tally_of_word(&self, word: &str) -> Tally {
        let mut tally = Tally::new(self.layout.chains.lanes);
        self.add_word(word, &mut tally);
        tally
    }

    /// The language that a tally speaks for.
    pub fn winner(&self, tally: &Tally, strangers: Strangers) -> Option<usize> {
        self.judge(tally, 0, strangers).0
    }

    /// The [`winner`](Self::winner) of one text's tally, from only as many words as settle it.
    pub fn choose(&self, text: &str, strangers: Strangers) -> Option<usize> {
        let mut reading = Reading::new(self);
        reading.read(text, |_| ());
        reading.settle(strangers)
    }

    /// As [`choose`](Self::choose) for each line of `text`.
    pub fn choose_by_line(
        &self,
        text: &str,
        strangers: Strangers,
        answer: &mut dyn FnMut(Option<usize>),
    ) {
        let mut reading = Reading::new(self);
        reading.read(text, |reading| answer(reading.settle(strangers)));
        if !text.is_empty() && !text.ends_with('\n') {
            answer(reading.settle(strangers));
        }
    }

    /// The winner so far, and whether no `unread` short words could change that.
    #[inline]
    fn judge(&self, tally: &Tally, unread: i64, strangers: Strangers) -> (Option<usize>, bool) {
        let pulls = &tally.pulls[..];
        let (mut leader, mut first, mut second) = (0, i64::MIN, i64::MIN);
        for (language, &pull) in pulls[..self.layout.chains.languages].iter().enumerate() {
            leader = std::hint::select_unpredictable(pull > first, language, leader);
            (first, second) = (first.max(pull), second.max(first.min(pull)));
        }
        if self.layout.chains.languages == 0 {
            return (None, true);
        }
        let is_clear = first.saturating_sub(second) > unread * MAX_LOSS;
        if strangers == Strangers::Named {
            return if tally.words > 0 { (Some(leader), is_clear) } else { (None, false) };
        }
        let lead_over_guards = |language: usize| {
            let guards = self.layout.guards[language].iter();
            pulls[language].saturating_sub(guards.fold(i64::MIN, |best, &it| best.max(pulls[it])))
        };
        let lead = lead_over_guards(leader);
        if tally.is_legible && lead >= -GUARD_MARGINS[tally.words.clamp(1, 3) as usize - 1] {
            let is_safe = lead >= unread * (MAX_LOSS + MAX_GAIN) - GUARD_MARGINS[2];
            return (Some(leader), is_clear & is_safe);
        }
        let is_lost = |language| lead_over_guards(language) < -unread * MAX_LOSS - GUARD_MARGINS[0];
        (None, (0..self.layout.chains.languages).all(is_lost))
    }

    fn add_word(&self, word: &str, tally: &mut Tally) {
        let Layout { chains, lexicon, .. } = &self.layout;
        if !lexicon.add_word(&self.image, word, tally) {
            chains.add_word(&self.image, word, tally);
        }
    }
}

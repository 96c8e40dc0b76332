//! The smoothed chains of some languages, compiled for speed and cached between runs.
//!
//! A text is scored in two passes. The lexicon answers for its common words at a lookup each. The
//! rest go through the chains letter by letter, unless they can no longer change the answer.

mod bank;
mod cache;
mod chains;
mod compile;
mod guards;
mod image;
mod lexicon;
mod perfect;
mod smoothing;
mod tally;
mod vocabulary;

use std::path::Path;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use self::{
    chains::Chains,
    image::Image,
    lexicon::{Lexicon, Lookup},
    tally::{MAX_GAIN, MAX_LOSS, Tally},
};
use super::{Model, spelling};

/// Part of the cache key. Change it whenever the same counts would compile to other bytes.
const LAYOUT_VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), " layout 1");
/// How far a guard must lead a language to overrule it, in points.
const GUARD_MARGIN: i64 = 30;
/// No more tokens than this are put off, however long the text.
const MAX_PUT_OFF: usize = 1 << 16;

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

type PutOff<'text> = SmallVec<[&'text str; 16]>;

impl Table {
    /// The table of `models`, from the folder `cache` if it is there. Lanes follow their order.
    pub fn open(models: &[Model], cache: Option<&Path>) -> Self {
        let guards = guards::choose(models);
        let Some(folder) = cache else { return Self::compile(models, &guards) };
        let mut hasher = blake3::Hasher::new();
        hasher.update(LAYOUT_VERSION.as_bytes()).update(&1usize.to_ne_bytes());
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
        let (mut tally, mut put_off) = (self.blank_tally(), PutOff::new());
        let mut lookup = Lookup::new();
        self.layout.lexicon.begin(&self.image, text, &mut lookup);
        self.add_common_words(&mut lookup, &mut tally, &mut put_off);
        put_off.iter().for_each(|token| self.add_text(token, &mut tally));
        tally
    }

    /// The tally of one folded word.
    pub fn tally_of_word(&self, word: &str) -> Tally {
        let mut tally = self.blank_tally();
        self.add_word(word, &mut tally);
        tally
    }

    /// The language that a tally speaks for.
    pub fn winner(&self, tally: &Tally, strangers: Strangers) -> Option<usize> {
        let (language, _) = self.leader(tally, strangers)?;
        let is_overruled = || self.lead_over_guards(language, tally) < 0;
        (strangers == Strangers::Named || !is_overruled()).then_some(language)
    }

    /// The [`winner`](Self::winner) of one text's tally, from only as many words as settle it.
    pub fn choose(&self, text: &str, strangers: Strangers) -> Option<usize> {
        let mut lookup = Lookup::new();
        self.layout.lexicon.begin(&self.image, text, &mut lookup);
        self.settle(&mut lookup, strangers)
    }

    /// As [`choose`](Self::choose) for each text. One is settled while memory fetches the next.
    pub fn choose_each(
        &self,
        texts: &mut dyn Iterator<Item = &str>,
        strangers: Strangers,
        answer: &mut dyn FnMut(Option<usize>),
    ) {
        let (mut this, mut next) = (&mut Lookup::new(), &mut Lookup::new());
        let Some(first) = texts.next() else { return };
        self.layout.lexicon.begin(&self.image, first, this);
        for text in texts {
            self.layout.lexicon.begin(&self.image, text, next);
            answer(self.settle(this, strangers));
            (this, next) = (next, this);
        }
        answer(self.settle(this, strangers));
    }

    fn settle(&self, lookup: &mut Lookup, strangers: Strangers) -> Option<usize> {
        let (mut tally, mut put_off) = (self.blank_tally(), PutOff::new());
        self.add_common_words(lookup, &mut tally, &mut put_off);
        let mut unread: i64 = put_off.iter().map(|token| tally::most_short_words(token)).sum();
        for token in &put_off {
            if let Some((language, lead)) = self.leader(&tally, strangers)
                && lead > unread * MAX_LOSS
                && (strangers == Strangers::Named
                    || self.lead_over_guards(language, &tally) >= unread * (MAX_LOSS + MAX_GAIN))
            {
                return Some(language);
            }
            self.add_text(token, &mut tally);
            unread -= tally::most_short_words(token);
        }
        self.winner(&tally, strangers)
    }

    /// The first of the likeliest languages and its lead over the next, if there is text to go by.
    #[inline]
    fn leader(&self, tally: &Tally, strangers: Strangers) -> Option<(usize, i64)> {
        let (mut leader, mut first, mut second) = (0, i64::MIN, i64::MIN);
        for (language, &pull) in tally.pulls[..self.layout.chains.languages].iter().enumerate() {
            leader = std::hint::select_unpredictable(pull > first, language, leader);
            (first, second) = (first.max(pull), second.max(first.min(pull)));
        }
        let has_text =
            if strangers == Strangers::Named { tally.words > 0 } else { tally.is_legible };
        (has_text && first > i64::MIN).then_some((leader, first.saturating_sub(second)))
    }

    #[inline]
    fn lead_over_guards(&self, language: usize, tally: &Tally) -> i64 {
        let pulls = &tally.pulls[..];
        let guards = self.layout.guards[language].iter().map(|&lane| pulls[lane]);
        guards.max().map_or(i64::MAX, |guard| pulls[language] + GUARD_MARGIN - guard)
    }

    #[inline]
    fn blank_tally(&self) -> Tally {
        Tally::new(self.layout.chains.lanes)
    }

    /// Reads a begun text to its end. Adds the tokens that the lexicon knows, and puts off the rest.
    #[inline]
    fn add_common_words<'text>(
        &self,
        lookup: &mut Lookup<'text>,
        tally: &mut Tally,
        put_off: &mut PutOff<'text>,
    ) {
        let lexicon = &self.layout.lexicon;
        loop {
            lexicon.finish(&self.image, lookup, tally, |token| put_off.push(token));
            if !lookup.scanner.tangle.is_empty() {
                self.add_text(lookup.scanner.tangle, tally);
            }
            if lookup.scanner.rest.is_empty() {
                return;
            }
            if put_off.len() > MAX_PUT_OFF {
                put_off.drain(..).for_each(|token| self.add_text(token, tally));
            }
            lexicon.begin(&self.image, lookup.scanner.rest, lookup);
        }
    }

    fn add_text(&self, text: &str, tally: &mut Tally) {
        spelling::for_each_word(text, |_, word| self.add_word(word, tally));
    }

    fn add_word(&self, word: &str, tally: &mut Tally) {
        let Layout { chains, lexicon, .. } = &self.layout;
        if !lexicon.add_word(&self.image, word, tally) {
            chains.add_word(&self.image, word, tally);
        }
    }
}

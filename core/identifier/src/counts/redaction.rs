//! Taking a secret, such as a pupil's name, out of a lesson's counts.
//!
//! Grams overlap, so a word can be pieced together from them: `^zolta`, `zoltan`, `oltan$`. Deleting
//! only the grams that hold the whole secret would leave the others to give it away. So each word
//! that has the secret in it is followed from gram to gram, as a path, and subtracted whole. Other
//! words that share some of those grams keep their counts.

use std::collections::BTreeMap;

use foldhash::HashMap;

use crate::{
    gram::{END, Gram, ORDER, START},
    letters::{self, MAX_WORD_BYTES},
};

/// The grams that are left, or `None` if nothing spelt the secret.
pub fn without(grams: Vec<(Gram, u64)>, secret: &str) -> Option<Vec<(Gram, u64)>> {
    let mut words = Vec::new();
    letters::for_each_word(secret, &mut String::new(), |_, word| words.push(word.to_owned()));
    let mut paths = Paths::new(&grams);
    let before_closing_dot = words.last().filter(|_| secret.ends_with('.'));
    let patterns = words.iter().map(|word| pattern(word, Some(word) == before_closing_dot));
    let sightings = Vec::from_iter(words.iter().map(|word| paths.sightings(&whole(word))));
    let phrases = sightings.iter().copied().min()?;
    for ((word, pattern), sightings) in words.iter().zip(patterns).zip(sightings) {
        // A short, common word in the secret, like the "e" of "Zoltan e Rui", gives nothing away
        // and is needed by its language. It is subtracted only as often as the whole secret came.
        if word.chars().count() <= 3 && sightings / 10 > phrases {
            paths.subtract(&whole(word), phrases);
        } else {
            paths.subtract(&pattern, u64::MAX);
            paths.cut_loose_ends(word, &pattern);
        }
    }
    let left = Vec::from_iter(paths.counts.into_iter().filter(|&(_, count)| count > 0));
    (left != grams).then_some(left)
}

/// The symbols to search for. A word is sought inside longer ones too, unless it is so short that
/// it would be in most, or is closed by a dot: "Ann." leaves "Anna" alone. A word in a script
/// without spaces is always sought inside longer ones.
fn pattern(word: &str, is_closed: bool) -> Vec<char> {
    let has_no_spaces = word.starts_with(|c| c >= '\u{2E80}');
    let is_telling = has_no_spaces || (word.chars().count() >= 3 && !is_closed);
    if is_telling { word.chars().collect() } else { whole(word) }
}

fn whole(word: &str) -> Vec<char> {
    [START].into_iter().chain(word.chars()).chain([END]).collect()
}

struct Paths {
    counts: BTreeMap<Gram, u64>,
    /// The grams that can follow each context, and those that can come before it.
    after: HashMap<Gram, Vec<Gram>>,
    before: HashMap<Gram, Vec<Gram>>,
}

impl Paths {
    fn new(grams: &[(Gram, u64)]) -> Self {
        let counts = grams.iter().copied().collect();
        let mut paths = Self { counts, after: Default::default(), before: Default::default() };
        for &(gram, _) in grams {
            paths.after.entry(gram.context()).or_default().push(gram);
            paths.before.entry(gram.ending(ORDER - 1)).or_default().push(gram);
        }
        paths
    }

    fn count(&self, gram: Gram) -> u64 {
        self.counts.get(&gram).copied().unwrap_or(0)
    }

    /// The most words that can have had all the grams of `path`.
    fn flow(&self, path: &[Gram]) -> u64 {
        path.iter().map(|&gram| self.count(gram)).min().unwrap_or(0)
    }

    /// Each run of grams that might spell `pattern`.
    fn spelling(&self, pattern: &[char]) -> Vec<Vec<Gram>> {
        let (head, rest) = pattern.split_at(pattern.len().min(ORDER));
        let head = head.iter().copied().fold(Gram::EMPTY, Gram::then);
        let path = |&first: &Gram| {
            let others = rest.iter().scan(first, |gram, &symbol| {
                *gram = gram.then(symbol);
                Some(*gram)
            });
            [first].into_iter().chain(others).collect()
        };
        self.counts.keys().filter(|gram| gram.ending(head.len()) == head).map(path).collect()
    }

    fn sightings(&self, pattern: &[char]) -> u64 {
        self.spelling(pattern).iter().map(|path| self.flow(path)).fold(0, u64::saturating_add)
    }

    /// Subtracts up to `most` words that hold `pattern`.
    fn subtract(&mut self, pattern: &[char], mut most: u64) {
        for middle in self.spelling(pattern) {
            while most > 0 && self.flow(&middle) > 0 {
                let word = self.completed(&middle);
                let times = self.flow(&word).min(most);
                most -= times;
                for gram in word {
                    self.counts.entry(gram).and_modify(|it| *it = it.saturating_sub(times));
                }
            }
        }
    }

    /// `middle` extended to a whole word. Where several grams could come next, it takes the one
    /// whose count is nearest to that of `middle`, since a word adds the same to all its grams.
    fn completed(&self, middle: &[Gram]) -> Vec<Gram> {
        let flow = self.flow(middle);
        let nearest = |choices: Option<&Vec<Gram>>| {
            let open = choices?.iter().copied().filter(|&gram| self.count(gram) > 0);
            open.min_by_key(|&gram| self.count(gram).abs_diff(flow))
        };
        let earlier = |gram: &Gram| nearest(self.before.get(&gram.context()));
        let later = |gram: &Gram| nearest(self.after.get(&gram.ending(ORDER - 1)));
        let start = std::iter::successors(earlier(&middle[0]), earlier).take(MAX_WORD_BYTES);
        let end = std::iter::successors(middle.last().and_then(later), later).take(MAX_WORD_BYTES);
        start.chain(middle.iter().copied()).chain(end).collect()
    }

    /// Cleans up what subtracting missed: a very large lesson keeps only some grams of a rare word,
    /// and [`completed`](Self::completed) can guess wrongly. Any gram that still holds `pattern`,
    /// or that starts `word` and has no continuation, is shortened to its last two symbols.
    fn cut_loose_ends(&mut self, word: &str, pattern: &[char]) {
        let pattern = String::from_iter(pattern);
        let holds_pattern = |gram: &Gram| gram.len() > 2 && gram.to_string().contains(&pattern);
        for gram in Vec::from_iter(self.counts.keys().copied().filter(holds_pattern)) {
            self.shorten(gram);
        }
        for gram in Vec::from_iter(Gram::all_in(word)).into_iter().rev() {
            let mut followers = self.after.get(&gram.ending(ORDER - 1)).into_iter().flatten();
            if gram.len() > 2 && gram.last() != END && followers.all(|&it| self.count(it) == 0) {
                self.shorten(gram);
            }
        }
    }

    fn shorten(&mut self, gram: Gram) {
        let count = self.counts.remove(&gram).unwrap_or(0);
        let pair = self.counts.entry(gram.ending(2)).or_default();
        *pair = pair.saturating_add(count);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::{Counts, counter::counts_of};

    #[test]
    fn only_the_words_that_spell_the_secret_go() {
        let lesson = "Bob keeps quartzite, bobcats and quiet quarters in Boston";
        let left = counts_of(lesson).without("BOB").without("Quartzite");
        assert_eq!(left, counts_of("keeps and quiet quarters in Boston"));
        assert_eq!(counts_of(lesson).without("absent 42"), counts_of(lesson));
    }

    #[test]
    fn a_closing_dot_spares_longer_words() {
        assert_eq!(
            counts_of("Ann met Anna and Joann").without("Ann."),
            counts_of("met Anna and Joann")
        );
    }

    #[test]
    fn an_everyday_word_in_a_name_loses_only_that_sighting() {
        let rest = "pão e vinho e ".repeat(20);
        let lesson = counts_of(&format!("{rest} Zoltan e Rui, Zoltan"));
        assert_eq!(lesson.without("Zoltan e Rui"), counts_of(&rest));
    }

    #[test]
    fn a_name_of_two_letters_is_sought_only_as_a_word_unless_its_script_has_no_spaces() {
        assert_eq!(counts_of("Li likes lilies").without("Li"), counts_of("likes lilies"));
        assert_eq!(counts_of("我是王芳。你好").without("王芳"), counts_of("你好"));
    }

    #[test]
    fn the_start_of_a_word_whose_end_was_pruned_goes_too() {
        let grams = counts_of("zoltan").grams().into_iter().filter(|(gram, _)| gram.len() < 6);
        let left = Counts::from_grams(grams.collect()).without("Zoltan");
        assert!(left.grams().iter().all(|(gram, _)| gram.len() == 2), "{:?}", left.grams());
    }

    proptest! {
        #[test]
        fn no_gram_spells_the_secret_afterwards(text in "([ab]{1,12} ){1,9}", secret in "[ab]{3,5}") {
            let left = counts_of(&text).without(&secret);
            prop_assert_eq!(left.validate(), Ok(()));
            prop_assert!(left.grams().iter().all(|(gram, _)| !gram.to_string().contains(&secret)));
        }
    }
}

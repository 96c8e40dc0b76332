//! Mending typos in a question.
//!
//! parlor has no dictionary, so a word that it does not know may well be a real one. It mends only
//! what is very unlikely to be: "flyy" and "aminal", but not "bitter" into "butter". Common words that
//! would still pass for typos, as "thick" would for "tick", are listed in `lookalikes.txt`.

use std::{collections::HashMap, sync::LazyLock};

use super::words;
use crate::twenty::{
    ask::kinds,
    deck::entries::{self, Entry},
    names::Spelling,
};

/// The words of the grammar that the deck's files may lack.
const GRAMMAR: &str = "not or either than then smaller same size start begin end first last letter \
    hint what whats";

static VOCABULARY: LazyLock<HashMap<String, Spelling>> = LazyLock::new(|| {
    let lists = ["rewrites.txt", "paraphrases.txt", "lookalikes.txt"].map(entries::read);
    let wording = |entry: &Entry| entry.left.split_once(" = ").map_or("", |(_, wording)| wording);
    let lists = lists.iter().flatten().flat_map(|entry| [wording(entry), entry.right]);
    let deck = entries::questions().chain(entries::names()).map(|text| text.as_str());
    let all = lists.chain(deck).chain(kinds::names()).chain([GRAMMAR]).flat_map(words::split);
    all.map(|word| (word.clone(), Spelling::of(&word))).collect()
});

/// The words with their typos mended, if there are any.
pub(super) fn mended(typed: &[String]) -> Option<Vec<String>> {
    let mended = Vec::from_iter(typed.iter().map(|word| meant(word).unwrap_or(word).to_owned()));
    (mended != typed).then_some(mended)
}

pub(super) fn is_known(word: &str) -> bool {
    VOCABULARY.contains_key(word) || VOCABULARY.contains_key(&words::singular(word))
}

fn meant(word: &str) -> Option<&'static str> {
    if is_known(word) {
        return None;
    }
    let typed = Spelling::of(word);
    let near = VOCABULARY.iter().filter(|(_, known)| typed.is_surely(known));
    let distance = |known| typed.distance_to(known).unwrap_or(usize::MAX);
    near.map(|(word, known)| (distance(known), word.as_str())).min().map(|(_, word)| word)
}

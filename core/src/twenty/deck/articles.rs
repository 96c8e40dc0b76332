//! How the deck's things stand in a sentence.

use std::{collections::HashMap, sync::LazyLock};

pub(super) const THINGS: &str = include_str!("../../../data/things/things.txt");

/// The deck's own wording of a name that is given without an article: "a German shepherd",
/// "the moon", "scissors". Capitals count, and a thing's other names are not known.
pub fn as_spoken(name: &str) -> Option<&'static str> {
    static SPOKEN: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
        let lines = THINGS.lines().filter(|line| !line.is_empty() && !line.starts_with(['#', '[']));
        let spoken = lines.map(|line| line.split_once('=').map_or(line, |(name, _)| name).trim());
        spoken.map(|spoken| (without(&["a ", "an ", "the "], spoken), spoken)).collect()
    });
    SPOKEN.get(name).copied()
}

pub(super) fn without<'a>(articles: &[&str], spoken: &'a str) -> &'a str {
    articles.iter().find_map(|article| spoken.strip_prefix(article)).unwrap_or(spoken)
}

#[test]
fn a_name_gets_the_article_that_the_deck_gives_it() {
    let spoken = ["German shepherd", "moon", "scissors", "Batman", "batman"].map(as_spoken);
    let wanted = ["a German shepherd", "the moon", "scissors", "Batman"].map(Some);
    assert_eq!((&spoken[..4], spoken[4]), (&wanted[..], None));
}

//! How the deck's things stand in a sentence.

use super::catalogue::CATALOGUE;

/// The deck's own wording of a name that is given without an article: "a German shepherd",
/// "the moon", "scissors". Capitals count, and a thing's other names are not known.
pub fn as_spoken(name: &str) -> Option<&'static str> {
    Some(CATALOGUE.things[CATALOGUE.find(name)?].spoken)
}

#[test]
fn a_name_gets_the_article_that_the_deck_gives_it() {
    let spoken = ["German shepherd", "moon", "scissors", "Batman", "batman"].map(as_spoken);
    let wanted = ["a German shepherd", "the moon", "scissors", "Batman"].map(Some);
    assert_eq!((&spoken[..4], spoken[4]), (&wanted[..], None));
}

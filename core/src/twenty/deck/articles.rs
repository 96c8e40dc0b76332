//! Looks up which article the deck gives a thing. That is more reliable than the rules in
//! `wording`, which serve for all other names.

use super::catalogue::CATALOGUE;

/// The name as it stands in a sentence, if it is one of the deck's things: "moon" gives "the moon",
/// and "scissors" gives "scissors". Letter case must match, and synonyms are not looked up.
pub fn as_spoken(name: &str) -> Option<&'static str> {
    Some(CATALOGUE.things[CATALOGUE.find(name)?].spoken)
}

#[test]
fn a_name_gets_the_article_that_the_deck_gives_it() {
    let spoken = ["German shepherd", "moon", "scissors", "Batman", "batman"].map(as_spoken);
    let wanted = ["a German shepherd", "the moon", "scissors", "Batman"].map(Some);
    assert_eq!((&spoken[..4], spoken[4]), (&wanted[..], None));
}

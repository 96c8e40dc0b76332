//! The little English that the game needs: articles, and when two texts mean the same.

use unicode_normalization::UnicodeNormalization;

const ARTICLES: [&str; 3] = ["a ", "an ", "the "];
const DETERMINERS: [&str; 6] = ["my ", "your ", "his ", "her ", "our ", "some "];
const SILENT_H: [&str; 4] = ["hour", "heir", "honest", "hono"];
const VOWEL_SAID_AS_CONSONANT: [&str; 15] = [
    "eu", "ewe", "one ", "one-", "uk", "unic", "unif", "unio", "unit", "univ", "ura", "uri", "use",
    "ute", "ufo",
];

/// What two wordings of one question share: all but case, spacing and the closing mark.
pub(super) fn question_key(question: &str) -> String {
    let words = question.trim_end_matches(['?', ' ']).split_whitespace().collect::<Vec<_>>();
    let key = words.join(" ").to_lowercase();
    if key.is_ascii() { key } else { key.replace('’', "'").nfc().collect() }
}

/// What two names of one thing share: as for questions, and a leading article does not count.
pub(super) fn thing_key(thing: &str) -> String {
    let key = question_key(thing);
    ARTICLES.iter().find_map(|article| key.strip_prefix(article)).map(String::from).unwrap_or(key)
}

/// The thing as it stands in a sentence: "a shark", "an otter", "Yoda", "the moon".
pub(super) fn with_article(thing: &str) -> String {
    let starts_with_any = |starts: &[&str]| starts.iter().any(|start| thing.starts_with(start));
    let is_name = !thing.starts_with(char::is_lowercase);
    if is_name || starts_with_any(&ARTICLES) || starts_with_any(&DETERMINERS) {
        return thing.to_owned();
    }
    let vowel = thing.nfd().next().is_some_and(|letter| "aeiou".contains(letter));
    let said_as_vowel = (vowel && !starts_with_any(&VOWEL_SAID_AS_CONSONANT))
        || starts_with_any(&SILENT_H)
        || thing.starts_with("x-");
    format!("{} {thing}", if said_as_vowel { "an" } else { "a" })
}

/// The question that tells a thing from others with the same answers.
pub(super) fn naming_question(thing: &str) -> String {
    format!("Is it {}?", with_article(thing))
}

/// A guess, as it is asked.
pub(super) fn guess_question(thing: &str) -> String {
    format!("Are you thinking of {}?", with_article(thing))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn articles_follow_the_sound() {
        for wanted in ["a shark", "an otter", "an hourglass", "a unicorn", "an umbrella", "a ewe"] {
            assert_eq!(with_article(wanted.split_once(' ').unwrap().1), wanted);
        }
    }

    #[test]
    fn names_and_things_with_an_article_get_none() {
        for thing in ["Yoda", "4-LOM", "the moon", "an apple", "my cat", "猫"] {
            assert_eq!(with_article(thing), thing);
        }
    }

    #[test]
    fn keys_ignore_how_a_text_was_typed() {
        assert_eq!(question_key("Can  it FLY ?"), question_key("can it fly"));
        assert_eq!(thing_key("A Cafe\u{301}"), thing_key("café"));
        assert_ne!(thing_key("ant"), thing_key("an t"));
    }
}

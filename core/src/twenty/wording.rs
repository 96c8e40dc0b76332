//! The little English that Twenty Questions needs: articles, plurals, and the sentences that name a
//! thing.
//!
//! It also makes *keys*. A key is a text with the differences removed that do not change its
//! meaning, so "A Seal" and "seal" have the same key, and count as the same thing.

use unicode_normalization::UnicodeNormalization;

use super::deck::{articles::as_spoken, other_names::usual_name};
use crate::{fold_case, text::after};

const ARTICLES: [&str; 3] = ["a ", "an ", "the "];
const DETERMINERS: [&str; 6] = ["my ", "your ", "his ", "her ", "our ", "some "];
const TITLES: [&str; 6] = ["mr ", "mrs ", "ms ", "miss ", "dr ", "sir "];
/// How a player may start the sentence in which they name their thing.
const LEAD_INS: [&str; 9] = [
    "it's ",
    "it’s ",
    "its ",
    "it is ",
    "it was ",
    "i was thinking of ",
    "i am thinking of ",
    "i'm thinking of ",
    "i thought of ",
];
const SILENT_H: [&str; 4] = ["hour", "heir", "honest", "hono"];
const VOWEL_SAID_AS_CONSONANT: [&str; 15] = [
    "eu", "ewe", "one ", "one-", "uk", "unic", "unif", "unio", "unit", "univ", "ura", "uri", "use",
    "ute", "ufo",
];

/// Mass nouns, which take no article. The deck says so itself for its own things.
const UNCOUNTED: &str = "aluminium beef brass bronze clothing cocoa cola darkness dandruff denim \
    equipment fleece furniture jewellery jewelry lead light linen luggage mail marble moisture \
    mucus mutton nylon oxygen petrol plaster pork rubbish salami seafood silverware sleet snot soil \
    spam sunlight sunshine sweat tea tobacco traffic trash veal venison weather wifi yoghurt";
/// Nouns that take no article alone, but do in a compound: "glass", but "a wine glass".
const ALSO_COUNTED: &str =
    "bark cloth fire glass hair light marble night paper pepper skin time war wind wire wood";
const IRREGULAR_PLURALS: [(&str, &str); 13] = [
    ("mice", "mouse"),
    ("lice", "louse"),
    ("geese", "goose"),
    ("teeth", "tooth"),
    ("feet", "foot"),
    ("children", "child"),
    ("people", "person"),
    ("oxen", "ox"),
    ("women", "woman"),
    ("cacti", "cactus"),
    ("fungi", "fungus"),
    ("octopi", "octopus"),
    ("men", "man"),
];
/// Pairs of a plural's ending and the singular's ending that replaces it.
const PLURAL_ENDINGS: [(&str, &str); 5] =
    [("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe")];

/// The key by which questions are compared. It ignores letter case, spacing and a final `?`.
pub(super) fn question_key(question: &str) -> String {
    let words = question.trim_end_matches(['?', ' ']).split_whitespace().collect::<Vec<_>>();
    fold_case(&words.join(" "))
}

/// The key by which things are compared. It is like [`question_key`], and ignores a leading article
/// too.
pub(super) fn thing_key(thing: &str) -> String {
    let key = question_key(thing);
    ARTICLES.iter().find_map(|article| key.strip_prefix(article)).map(String::from).unwrap_or(key)
}

/// A key without a leading "my" or the like.
pub(super) fn without_determiner(key: &str) -> &str {
    DETERMINERS.iter().find_map(|word| key.strip_prefix(word)).unwrap_or(key)
}

/// A name without the brackets that say which of two things it is: "Pluto (the dog)" gives "Pluto".
pub(super) fn without_brackets(name: &str) -> &str {
    name.split_once(" (").filter(|_| name.ends_with(')')).map_or(name, |(name, _)| name)
}

/// The thing as it stands in a sentence: "a shark", "an otter", "Yoda", "the moon".
pub(super) fn with_article(thing: &str) -> String {
    if let Some(spoken) = as_spoken(thing) {
        return spoken.to_owned();
    }
    let starts_with_any = |starts: &[&str]| starts.iter().any(|start| thing.starts_with(start));
    let is_name = !thing.starts_with(char::is_lowercase) || starts_with_any(&TITLES);
    if is_name || starts_with_any(&ARTICLES) || starts_with_any(&DETERMINERS) || is_uncounted(thing)
    {
        return thing.to_owned();
    }
    let vowel = thing.nfd().next().is_some_and(|letter| "aeiou".contains(letter));
    let said_as_vowel = (vowel && !starts_with_any(&VOWEL_SAID_AS_CONSONANT))
        || starts_with_any(&SILENT_H)
        || thing.starts_with("x-");
    format!("{} {thing}", if said_as_vowel { "an" } else { "a" })
}

/// Whether the name takes no article, as a plural ("scissors") or a mass noun ("sea water").
fn is_uncounted(thing: &str) -> bool {
    // The noun that decides comes before any "of": "a pair of scissors".
    let phrase = thing.split(" of ").next().unwrap_or(thing);
    let noun = phrase.rsplit(' ').next().unwrap_or(phrase);
    let is_in = |list: &str| list.split(' ').any(|word| word == noun);
    if noun != thing && is_in(ALSO_COUNTED) {
        return false;
    }
    let looks_plural = noun.len() > 3 && noun.ends_with('s') && !has_singular_ending(noun);
    let is_irregular = IRREGULAR_PLURALS.iter().any(|&(plural, _)| plural == noun);
    as_spoken(noun)
        .map_or(looks_plural || is_irregular || is_in(UNCOUNTED), |spoken| spoken == noun)
}

fn has_singular_ending(noun: &str) -> bool {
    ["ss", "us", "is", "lens", "atlas", "canvas", "thermos", "'s"]
        .iter()
        .any(|it| noun.ends_with(it))
}

/// Whether the key is one of the deck's things or synonyms. Such a word is not a misspelling of
/// another, however alike they look.
pub(super) fn is_common_noun(key: &str) -> bool {
    as_spoken(key).is_some() || usual_name(key).is_some()
}

/// The words that `key` could be the plural of: "wolves" gives "wolf", among others. A thing of the
/// deck, such as "glasses", is not taken for a plural.
pub(super) fn singulars(key: &str) -> Vec<String> {
    if as_spoken(key).is_some() || key.ends_with("ss") {
        return Vec::new();
    }
    let endings = PLURAL_ENDINGS.iter().chain(&IRREGULAR_PLURALS);
    let singular = |(plural, singular): &(&str, &str)| {
        let stem = key.strip_suffix(plural)?;
        // Only some stems add "es": "foxes" is the plural of "fox", but "planes" is not of "plan".
        let takes_es = *plural != "es" || stem.ends_with(['s', 'x', 'z', 'h', 'o']);
        takes_es.then(|| format!("{stem}{singular}"))
    };
    endings.filter_map(singular).collect()
}

/// The name in a sentence such as "It's a cat!".
pub(super) fn name_in(sentence: &str) -> &str {
    let name = LEAD_INS.into_iter().find_map(|start| after(sentence, start)).unwrap_or(sentence);
    name.trim_end_matches(['.', '!', ' '])
}

/// Tidies a question that a player typed: "is it red" becomes "Is it red?".
pub(super) fn as_question(typed: &str) -> String {
    let mut letters = typed.trim_end_matches(['.', '!', ' ']).chars();
    let capital = letters.next().into_iter().flat_map(char::to_uppercase);
    let mark = if typed.contains(['?', '？', '؟']) || typed.ends_with(';') { "" } else { "?" };
    capital.chain(letters).chain(mark.chars()).collect()
}

/// The question that asks for a thing by name, where no other question tells it from the rest.
pub(super) fn naming_question(thing: &str) -> String {
    format!("Is it {}?", with_article(thing))
}

/// Whether `question` is the [`naming_question`] of `thing`, however the two are typed.
pub(super) fn asks_for(question: &str, thing: &str) -> bool {
    question_key(question) == question_key(&naming_question(thing))
}

/// The question that checks whether the player misspelt this known thing.
pub(super) fn meaning_question(thing: &str) -> String {
    format!("Do you mean {}?", with_article(thing))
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
        for thing in ["Yoda", "4-LOM", "the moon", "an apple", "my cat", "mrs patel", "猫"] {
            assert_eq!(with_article(thing), thing);
        }
    }

    #[test]
    fn plurals_and_stuffs_get_none() {
        let bare = ["scissors", "water", "sea water", "garden shears", "tweezers", "beef", "mice"];
        let counted =
            ["a pair of scissors", "a shot glass", "a minibus", "a kettle", "a zoom lens"];
        for wanted in bare.into_iter().chain(counted) {
            assert_eq!(with_article(wanted.trim_start_matches("a ")), wanted);
        }
    }

    #[test]
    fn a_plural_leads_to_its_singular() {
        for (plural, singular) in
            [("dogs", "dog"), ("foxes", "fox"), ("wolves", "wolf"), ("firemen", "fireman")]
        {
            assert!(singulars(plural).contains(&singular.into()), "{plural}");
        }
        assert_eq!((singulars("glasses"), singulars("planes")), (vec![], vec!["plane".into()]));
    }

    #[test]
    fn a_question_gets_its_capital_and_one_mark() {
        let typed = ["is it red", "Is it red?", "is it red!", "赤いですか？"];
        assert_eq!(
            typed.map(as_question),
            ["Is it red?", "Is it red?", "Is it red?", "赤いですか？"]
        );
    }

    #[test]
    fn keys_ignore_how_a_text_was_typed() {
        assert_eq!(question_key("Can  it FLY ?"), question_key("can it fly"));
        assert_eq!(thing_key("A Cafe\u{301}"), thing_key("café"));
        assert_ne!(thing_key("ant"), thing_key("an t"));
    }
}

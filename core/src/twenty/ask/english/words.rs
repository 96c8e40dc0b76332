//! From a typed line to its words, and from those to a plain form that many wordings share.
//!
//! "Would you usually find it in a kitchen?" and "is it kept in the kitchen" both become
//! `is in kitchen`. Small words that change the meaning stay: `you eat` is not `eat`.

use std::{cmp::Reverse, collections::HashMap, sync::LazyLock};

use crate::{fold_case, twenty::deck::entries};

/// The words that a question starts with, unless the player has left out "is it".
const OPENERS: &str =
    "is are was were am can could do does did has have had would will might may should it";
/// Contractions, each with the word that it negates.
const NEGATIONS: [(&str, &str); 10] = [
    ("isnt", "is"),
    ("arent", "are"),
    ("wasnt", "was"),
    ("doesnt", "does"),
    ("dont", "do"),
    ("cant", "can"),
    ("cannot", "can"),
    ("couldnt", "could"),
    ("wouldnt", "would"),
    ("hasnt", "has"),
];
/// Starts of a plain form, each with a start that means nearly the same. Where parlor does not know
/// "Is it used in the kitchen?", it may know "Is it in the kitchen?".
const LOOSER_STARTS: [(&str, &str); 11] = [
    ("is used in ", "is in "),
    ("is used in ", "is for "),
    ("is used on ", "is on "),
    ("is used as ", "is a "),
    ("is about ", "is for "),
    ("isa thing ", "is "),
    ("live in ", "is in "),
    ("is to ", "you "),
    ("is easy to ", "you "),
    ("is small enough to ", "you "),
    ("is big enough to ", "you "),
];
/// No line needs more rewrites than this, so a cycle among the rules cannot hang.
const MAX_REWRITES: usize = 100;

struct Rewrite {
    from: Vec<String>,
    to: Vec<String>,
}

/// The rewrites by their first word, the longest first.
static REWRITES: LazyLock<HashMap<String, Vec<Rewrite>>> = LazyLock::new(|| {
    let stems = |text: &str| Vec::from_iter(text.split_whitespace().map(singular));
    let mut rewrites = HashMap::<_, Vec<_>>::new();
    for entry in entries::read("rewrites.txt") {
        for from in expand(entry.right) {
            let rewrite = Rewrite { from: stems(&from), to: stems(entry.left) };
            rewrites.entry(rewrite.from[0].clone()).or_default().push(rewrite);
        }
    }
    rewrites.values_mut().for_each(|all| all.sort_by_key(|it| Reverse(it.from.len())));
    rewrites
});

/// Every phrase of a list such as `is {big|large}; weigh a lot`.
pub(super) fn expand(list: &str) -> Vec<String> {
    let expand_one = |pattern: &str| match pattern.split_once('{') {
        Some((before, rest)) => {
            let (choices, after) = rest.split_once('}').expect("a brace is closed");
            choices.split('|').flat_map(|it| expand(&format!("{before}{it}{after}"))).collect()
        }
        None => vec![pattern.to_owned()],
    };
    list.split(';').filter(|it| !it.is_empty()).flat_map(expand_one).collect()
}

/// Whether the words start as a whole question does, and not as "a dog?" does.
pub(super) fn has_opener(words: &[String]) -> bool {
    words.first().is_some_and(|first| is_in(OPENERS, first))
}

pub(super) fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|it| it == word)
}

/// The words of a line, in lower case and without marks or contractions.
pub(super) fn split(line: &str) -> Vec<String> {
    let line = fold_case(line).replace('\'', "");
    let mut words = Vec::new();
    for word in line.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()) {
        match NEGATIONS.iter().find(|(negation, _)| *negation == word) {
            // "Isn't it red?" expects a yes for a red thing.
            Some(&(_, verb)) if words.is_empty() => words.push(verb),
            Some(&(_, verb)) => words.extend([verb, "not"]),
            None if word == "its" && words.is_empty() => words.extend(["is", "it"]),
            None => words.push(word),
        }
    }
    words.strip_suffix(&["or", "not"]).unwrap_or(&words).iter().map(|&it| it.into()).collect()
}

pub(super) fn plain_text(text: &str) -> String {
    plain(&split(text))
}

/// The plain form of some words. The leftmost rewrite that fits is made, until none fits.
pub(super) fn plain(words: &[String]) -> String {
    let mut words = Vec::from_iter(words.iter().map(|word| singular(word)));
    for _ in 0..MAX_REWRITES {
        let rewrite_at = |start: usize| {
            let mut rewrites = REWRITES.get(&words[start])?.iter();
            Some((start, rewrites.find(|it| words[start..].starts_with(&it.from))?))
        };
        let Some((start, rewrite)) = (0..words.len()).find_map(rewrite_at) else { break };
        words.splice(start..start + rewrite.from.len(), rewrite.to.iter().cloned());
    }
    if let [is, purpose, verb, ..] = &mut words[..]
        && [is.as_str(), purpose.as_str()] == ["is", "for"]
    {
        *verb = verb_stem(verb);
    }
    words.join(" ")
}

/// The plain forms that some words may stand for, the most literal first. They allow for a missing
/// "is it", and for other ways to put the same.
pub(super) fn readings(words: &[String]) -> Vec<String> {
    let mut readings = vec![plain(words)];
    if !has_opener(words) {
        readings.insert(0, plain(&[&["is".into()], words].concat()));
    }
    let others = Vec::from_iter(readings.iter().flat_map(|it| rewordings(it)));
    readings.extend(others.iter().map(|it| plain_text(it)));
    readings
}

/// Other ways to put a plain form. Most are no English, and match nothing.
fn rewordings(plain: &str) -> Vec<String> {
    let looser =
        |(start, other): &(&str, &str)| Some(format!("{other}{}", plain.strip_prefix(start)?));
    let mut found = Vec::from_iter(LOOSER_STARTS.iter().filter_map(looser));
    match &Vec::from_iter(plain.split(' '))[..] {
        // "Is it a soft thing?"
        ["isa", quality @ .., "thing"] => found.push(format!("is {}", quality.join(" "))),
        // "Is it sport related?"
        ["is", topic @ .., "related"] => found.push(format!("is about {}", topic.join(" "))),
        // "Is it for cutting things?" or "Is it for cleaning purposes?"
        ["is", "for", purpose, "thing" | "something" | "purpose" | "reason"] => {
            found.push(format!("is for {purpose}"));
        }
        // "Is it made of cloth material?"
        ["is", "madeof", material, "material"] => found.push(format!("is madeof {material}")),
        // "Do you paint with it?"
        ["you", verb, "with"] => found.push(format!("is for {verb}")),
        // "Does it have buttons on it?"
        ["have", part @ .., "on" | "in" | "inside"] => {
            found.push(format!("have {}", part.join(" ")));
        }
        // "Is it kicked?" is "Do you kick it?", and "Is it baked?" is "Do you bake it?".
        ["is", verb, rest @ ..] if verb.ends_with("ed") => {
            let stems = ["ed", "d"].iter().filter_map(|ending| verb.strip_suffix(ending));
            found.extend(stems.map(|stem| format!("you {stem} {}", rest.join(" "))));
        }
        _ => {}
    }
    // "Is it mammal?"
    found.extend(plain.strip_prefix("is ").map(|noun| format!("isa {noun}")));
    found
}

/// A word without the "s" of a plural or of a verb. It need not be a real word.
pub(super) fn singular(word: &str) -> String {
    let ends_with_any = |endings: &[&str]| endings.iter().any(|it| word.ends_with(it));
    match word.strip_suffix('s') {
        _ if word.len() <= 3 || ends_with_any(&["ss", "us", "is"]) => word.into(),
        Some(_) if word.len() > 4 && word.ends_with("ies") && word != "movies" => {
            format!("{}y", &word[..word.len() - 3])
        }
        Some(_) if ends_with_any(&["sses", "xes", "ches", "shes", "goes"]) => {
            word[..word.len() - 2].into()
        }
        stem => stem.unwrap_or(word).into(),
    }
}

/// What "cut" and "cutting" have in common, and "write" and "writing".
fn verb_stem(verb: &str) -> String {
    let stem = verb.strip_suffix("ing").unwrap_or(verb).trim_end_matches('e');
    let mut letters = Vec::from_iter(stem.chars());
    letters.dedup();
    letters.into_iter().collect()
}

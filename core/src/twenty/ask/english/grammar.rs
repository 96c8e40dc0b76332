//! The shapes of question that no list could hold: those with "not", "or" or "that", comparisons of
//! size, and questions about letters.

use std::cmp::Ordering;

use super::{
    Listener, PHRASEBOOK,
    words::{self, is_in, plain},
};
use crate::twenty::{
    ask::{
        meaning::{Heard, Meaning},
        sizes,
    },
    deck::other_names::usual_name,
    wording::{singulars, thing_key, with_article, without_determiner},
};

const COMPARISONS: [(&str, Ordering); 12] = [
    ("bigger than", Ordering::Greater),
    ("larger than", Ordering::Greater),
    ("bigger then", Ordering::Greater),
    ("smaller than", Ordering::Less),
    ("smaller then", Ordering::Less),
    ("littler than", Ordering::Less),
    ("fit in", Ordering::Less),
    ("fit inside", Ordering::Less),
    ("as big as", Ordering::Equal),
    ("as small as", Ordering::Equal),
    ("same size as", Ordering::Equal),
    ("size of", Ordering::Equal),
];
/// The words that may come before a comparison or a letter without changing what is asked.
const PADDING: &str = "is it its he she they are was the does do can could would will you name word \
    thing your secret about roughly around usually much a bit any letter with in";
/// The words that may come before the other thing of a comparison: "an average dog".
const ORDINARY: &str = "a an the average typical standard normal regular";
/// The words that can join two questions that must both hold.
const LINKS: &str = "and but that which who with where you people found used made worn kept eaten for \
    from in";

impl Listener<'_> {
    /// A whole question, which may join two simple ones.
    pub(super) fn sentence(&self, words: &[String]) -> Option<Heard> {
        self.clause(words).or_else(|| self.either(words)).or_else(|| self.both(words))
    }

    /// A simple question, or one with a "not" right after its subject.
    fn clause(&self, words: &[String]) -> Option<Heard> {
        self.simple(words).or_else(|| {
            let at = words.iter().position(|word| word == "not")?;
            let is_early = ["", "is", "you"].contains(&plain(&words[..at]).as_str());
            let heard = self.simple(&[&words[..at], &words[at + 1..]].concat());
            let heard = heard.filter(|it| is_early && !matches!(it.meaning, Meaning::Not(_)))?;
            Some(Heard::new(negated(&heard.text), Meaning::Not(Box::new(heard.meaning))))
        })
    }

    fn simple(&self, words: &[String]) -> Option<Heard> {
        letter(words)
            .or_else(|| self.known_question(words))
            .or_else(|| self.size(words))
            .or_else(|| self.guess(words))
    }

    /// The second half of a question, which may borrow its start from the first: in "Does it have
    /// fur or scales?", "scales" stands for "Does it have scales?".
    fn second_half(&self, first: &[String], second: &[String]) -> Option<Heard> {
        let with_start = |length| self.clause(&[&first[..length], second].concat());
        // Without any start, "Does it have legs or sand?" could end in a guess of sand.
        let shortest = usize::from(words::has_opener(first) && !words::has_opener(second));
        (shortest..first.len()).rev().filter(|_| !second.is_empty()).find_map(with_start)
    }

    /// "Is it red or green?"
    fn either(&self, words: &[String]) -> Option<Heard> {
        let words = Vec::from_iter(words.iter().filter(|&word| word != "either").cloned());
        // With a "not", it is unclear how far that reaches.
        if words.iter().any(|word| word == "not") {
            return None;
        }
        cuts(&words, "or").find_map(|(first, _, second)| {
            let mut halves = vec![self.clause(first)?, self.second_half(first, second)?];
            for half in &mut halves {
                half.names.extend(self.things_spelt(&words::split(&half.text)));
            }
            // "Does it have magic or superpowers?" asks one thing twice.
            if halves[0].text == halves[1].text {
                return halves.into_iter().next();
            }
            let meaning = Meaning::Any(halves.iter().map(|it| it.meaning.clone()).collect());
            let text = joined(&halves[0], "or", &halves[1]);
            Some(Heard { halves, ..Heard::new(text, meaning) })
        })
    }

    /// "Is it an animal that flies?", "Is it a tool used for cutting?", "Is it small and red?" or
    /// "Is it a red fruit?"
    fn both(&self, words: &[String]) -> Option<Heard> {
        let by_link = cuts(words, LINKS).find_map(|(first, link, second)| {
            let one = self.simple(first)?;
            let other = match link {
                "and" | "but" => self.second_half(first, second)?,
                // The other links need a noun: "Is it used with hands?" does not ask if it has any.
                _ if !plain(first).starts_with("isa ") => return None,
                _ => self.about_noun(link, &second.join(" "))?,
            };
            Some([one, other])
        });
        let [one, other] = by_link.or_else(|| self.noun_with_adjective(words))?;
        if one.text == other.text {
            return Some(one);
        }
        let text = joined(&one, "and", &other);
        Some(Heard::new(text, Meaning::All(vec![one.meaning, other.meaning])))
    }

    /// What follows a noun and its link, as a question of its own.
    fn about_noun(&self, link: &str, rest: &str) -> Option<Heard> {
        let question = match link {
            "that" | "which" | "who" => format!("does it {rest}"),
            "with" => format!("does it have {rest}"),
            "where" => format!("do {rest} there"),
            "you" | "people" => format!("do you {rest}"),
            _ => format!("is it {link} {rest}"),
        };
        self.clause(&words::split(&question)).filter(|_| !rest.is_empty())
    }

    fn noun_with_adjective(&self, words: &[String]) -> Option<[Heard; 2]> {
        let (start, _, rest) = cuts(words, "a an").next()?;
        // The adjective may have several words: "a four legged animal".
        (1..rest.len()).filter(|_| plain(start) == "is").find_map(|at| {
            let (adjective, noun) = rest.split_at(at);
            // Only the form without an article will do, or "a dog toy" would have to be a dog.
            let adjective = PHRASEBOOK.find(&plain(&[&["is".into()], adjective].concat()))?;
            let noun = self.simple(&[&words::split("is it a"), noun].concat())?;
            Some([noun, self.phrase(adjective)?])
        })
    }

    /// "Is it bigger than a microwave?" The other thing may be any of the deck's.
    fn size(&self, words: &[String]) -> Option<Heard> {
        let line = words.join(" ");
        let (before, order, other) = COMPARISONS.iter().find_map(|&(phrase, order)| {
            let (before, other) = line.split_once(&format!("{phrase} "))?;
            Some((before, order, other))
        })?;
        // "Can you fit in it?" asks the opposite, but names no other thing and so never gets here.
        let is_plain = before.split_whitespace().all(|word| is_in(PADDING, word));
        let other = Vec::from_iter(other.split(' ').skip_while(|it| is_in(ORDINARY, it))).join(" ");
        let key = match words::plain_text(&other).as_str() {
            "you" => "human".into(),
            "bread" => "bread".into(),
            _ => without_determiner(&thing_key(&other)).to_owned(),
        };
        let usual = |name: String| usual_name(&name).map_or(name, String::from);
        let mut names = [key.clone()].into_iter().chain(singulars(&key)).map(usual);
        let (size, name) = names.find_map(|name| Some((sizes::of(&thing_key(&name))?, name)))?;
        let relation = match order {
            Ordering::Greater => "bigger than",
            Ordering::Less => "smaller than",
            Ordering::Equal => "about the same size as",
        };
        let name =
            self.knowledge.find_thing(&name).map_or(&*name, |it| self.knowledge.thing_text(it));
        let text = format!("Is it {relation} {}?", with_article(name));
        (is_plain && self.knowledge.has_deck())
            .then(|| Heard::new(text, Meaning::Size(order, size)))
    }
}

/// "Does it start with P?" or "Is its last letter a vowel?"
fn letter(words: &[String]) -> Option<Heard> {
    let (last, rest) = words.split_last()?;
    let (letters, name) = match last.as_str() {
        "vowel" => ("aeiou", "a vowel".into()),
        letter if letter.chars().count() == 1 => (letter, letter.to_uppercase()),
        _ => return None,
    };
    let mut telling = rest.iter().filter(|word| !is_in(PADDING, word) && *word != "an");
    let (verb, meaning) = match words::singular(telling.next()?).as_str() {
        "start" | "begin" | "first" => ("start", Meaning::StartsWith(letters.into())),
        "end" | "finish" | "last" => ("end", Meaning::EndsWith(letters.into())),
        _ => return None,
    };
    telling.next().is_none().then(|| Heard::new(format!("Does it {verb} with {name}?"), meaning))
}

/// Each way to cut the words at one of `links`: what comes before, the link, and what comes after.
fn cuts<'a>(
    words: &'a [String],
    links: &'a str,
) -> impl Iterator<Item = (&'a [String], &'a str, &'a [String])> {
    let places = (0..words.len()).filter(move |&at| is_in(links, &words[at]));
    places.map(|at| (&words[..at], words[at].as_str(), &words[at + 1..]))
}

/// A question with "not" after its subject: "Can it not fly?".
fn negated(question: &str) -> String {
    let mut words = Vec::from_iter(question.split(' '));
    let is_subject = |word: &&str| is_in("it you people there child children men women", word);
    words.insert(words.iter().take(3).position(is_subject).map_or(1, |at| at + 1), "not");
    words.join(" ")
}

/// Two questions as one: "Is it red, or is it green?".
fn joined(one: &Heard, link: &str, other: &Heard) -> String {
    let mut letters = other.text.chars();
    let small = String::from_iter(letters.next().into_iter().flat_map(char::to_lowercase));
    format!("{}, {link} {small}{}", one.text.trim_end_matches('?'), letters.as_str())
}

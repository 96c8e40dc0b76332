//! Checks the readers of the deck's files, and that the shipped data is consistent and playable.

use std::{collections::HashMap, fs, path::Path};

use super::{
    CATALOGUE, animals,
    asking::{Asking, Suitability},
    catalogue::Catalogue,
    pass::{Pass, read_by_question, read_by_thing},
    source::{Mistake, Source},
    things,
};
use crate::twenty::{
    MAX_TURNS,
    formats::{Format, write_tree},
    grow,
    samples::from_packed,
    wording::{question_key, thing_key},
};

const THINGS: &str = "# Things\n[pets] animal\na dog = doggy, hound\na cat\n[sky]\nthe moon";
const QUESTIONS: &str = "fur: Is it furry?\nbig: Is it big?";

fn source<'a>(path: &'a str, text: &'a str) -> Source<'a> {
    Source { path: path.as_ref(), text }
}

fn catalogue(things: &str) -> Result<Catalogue<'_>, Mistake> {
    Catalogue::read(source("things.txt", things), source("questions.txt", QUESTIONS))
}

fn by_thing(text: &str) -> Result<Pass, Mistake> {
    read_by_thing(&catalogue(THINGS)?, &[source("pass/a.txt", text)])
}

fn by_question(text: &str) -> Result<Pass, Mistake> {
    read_by_question(&catalogue(THINGS)?, &[source("pass/a.txt", text)])
}

#[test]
fn both_layouts_of_a_pass_say_the_same() {
    let yes = Some(true);
    let no = Some(false);
    let wanted = Ok(vec![vec![yes, yes, no], vec![None, no, yes]]);
    assert_eq!(by_thing("\u{feff}all: fur\r\ndog: ~big\r\ncat:\r\n\r\nmoon: big -fur"), wanted);
    assert_eq!(by_question("[fur]\npets, sky: all, -moon\n[big]\npets: ~dog\nsky: moon"), wanted);
}

#[test]
fn a_mistake_names_its_file_and_line() {
    let mistakes = [
        (catalogue("[pets]\na dog\nthe dog").err(), "things.txt:3: “the dog” is listed twice"),
        (catalogue("a dog").err(), "things.txt:1: no [group] above"),
        (by_thing("dog: fur\ncat: furr").err(), "pass/a.txt:2: no question has the tag “furr”"),
        (by_thing("# Pets\ndoggy: fur").err(), "pass/a.txt:2: there is no thing “doggy”"),
        (by_thing("dog fur").err(), "pass/a.txt:1: no colon"),
        (by_thing("dog:\ndog:").err(), "pass/a.txt:2: this is listed twice"),
        (by_thing("dog:\nmoon:").err(), "things.txt:4: this is missing from pass"),
        (by_question("[fur]\npest: all").err(), "pass/a.txt:2: there is no group “pest”"),
        (by_question("[fur]\nsky: dog").err(), "pass/a.txt:2: “dog” is in another group"),
        (by_question("[fur]").err(), "questions.txt:2: this is missing from pass"),
    ];
    for (mistake, wanted) in mistakes {
        assert_eq!(mistake, Some(Mistake(wanted.into())));
    }
}

#[test]
fn a_kind_says_how_each_question_suits_it() {
    let read = |text| Asking::read(&catalogue(THINGS)?, source("asking.txt", text));
    let asking = read("hard: big\n[fur] only\nsensible: fur\n[]\nrude: fur..big").unwrap();
    let [fur, big] = &asking.questions[..] else { panic!("there are two questions") };
    assert_eq!((fur.is_hard, fur.shows_kind), (false, Some(0)));
    assert_eq!((big.is_hard, big.shows_kind), (true, None));
    assert_eq!(fur.suitability, [Suitability::Sensible, Suitability::Rude]);
    assert_eq!(big.suitability, [Suitability::Odd, Suitability::Rude]);
    for text in ["odd: fur", "[]\nodd: big..fur", "[]\nhard: fur", "[furr]"] {
        assert!(read(text).is_err(), "{text}");
    }
}

#[test]
fn a_classic_round_asks_nothing_rude_about_a_real_person() {
    let knowledge = from_packed(&things().tables);
    let famous = knowledge.find_question("Is it a real, famous person?").unwrap();
    let rude = ["Is it heavy?", "Do people find it beautiful?", "Is it to do with religion?"];
    let outline = &things().outline;
    let mut path = Vec::new();
    for (entry, depth) in outline.entries().iter().zip(outline.depths()) {
        path.truncate(depth);
        path.push(entry.text().as_str());
        let thing = knowledge.find_thing(entry.text());
        if thing.is_some_and(|thing| knowledge.verdict(thing, famous) == Some(true)) {
            assert!(path.iter().all(|question| !rude.contains(question)), "{path:?}");
        }
    }
}

#[test]
fn no_name_or_question_is_used_twice() {
    let names = CATALOGUE.things.iter().flat_map(|thing| {
        thing.other_names.iter().chain([&thing.name]).map(|name| (thing_key(name), thing.line))
    });
    let questions = CATALOGUE.questions.iter().map(|it| (question_key(&it.text), it.line));
    let mut seen = HashMap::new();
    for (key, line) in names.chain(questions) {
        if let Some(first) = seen.insert(key.clone(), line) {
            panic!("{}", line.mistake(format!("“{key}” is also in “{}”", first.text)));
        }
    }
}

#[test]
fn some_question_tells_any_two_things_apart() {
    for deck in [things(), animals()] {
        let knowledge = from_packed(&deck.tables);
        let verdicts =
            |thing| knowledge.questions().map(|it| knowledge.verdict(thing, it)).collect();
        let rows: Vec<Vec<_>> = knowledge.things().map(verdicts).collect();
        let names = deck.tables.things();
        let mut twins = Vec::new();
        for (index, one) in rows.iter().enumerate() {
            let differ = |other: &[_]| {
                one.iter().zip(other).any(|(a, &b)| a.zip(b).is_some_and(|(a, b)| a != b))
            };
            let alike = (0..index).filter(|&other| !differ(&rows[other]));
            twins.extend(alike.map(|other| (&names[other], &names[index])));
        }
        assert!(twins.is_empty(), "no question tells these apart: {twins:?}");
    }
}

/// After a change to the deck, this test rewrites the committed trees and fails. The next run
/// passes.
#[test]
fn the_shipped_trees_are_those_that_grow_from_the_deck() {
    let mut stale = Vec::new();
    for (name, deck) in [("things", things()), ("animals", animals())] {
        let grown = grow(&from_packed(&deck.tables)).unwrap();
        if grown != deck.outline {
            let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("data/trees/{name}.txt"));
            fs::write(&path, write_tree(&grown, Format::QaLine).unwrap()).unwrap();
            stale.push(path);
        }
    }
    assert!(stale.is_empty(), "these were out of date, and have been grown again: {stale:?}");
}

#[test]
fn the_decks_are_large() {
    let things = &things().tables;
    let animals = &animals().tables;
    assert!(things.things().len() >= 3200 && things.questions().len() >= 450);
    assert!(animals.things().len() >= 250 && animals.questions().len() >= 80);
}

#[test]
fn animals_are_not_asked_about_wheels() {
    let asks = |text: &str| animals().tables.questions().iter().any(|question| *question == text);
    assert!(asks("Does it have wings?") && !asks("Does it have wheels?"));
}

#[test]
fn a_classic_round_reaches_every_thing_in_time() {
    for outline in [&things().outline, &animals().outline] {
        for (entry, questions) in outline.entries().iter().zip(outline.depths()) {
            assert!(questions < MAX_TURNS, "{} comes after {questions} questions", entry.text());
        }
    }
}

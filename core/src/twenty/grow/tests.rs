//! Checks the shape of grown trees, and that each thing's votes lead to its leaf.

use proptest::prelude::*;

use super::grow;
use crate::twenty::{
    Entry, Knowledge, Outline,
    samples::{animals, any_table, any_tree, from_csv, from_paths, from_tables, text},
};

/// Each leaf, with the questions and answers that lead to it.
fn paths(tree: &Outline) -> Vec<(&str, Vec<(&str, bool)>)> {
    let mut paths = Vec::new();
    let mut open_branches = vec![Vec::new()];
    for entry in tree.entries() {
        let path = open_branches.pop().unwrap();
        match entry {
            Entry::Thing(thing) => paths.push((thing.as_str(), path)),
            Entry::Question(text) => open_branches
                .extend([false, true].map(|yes| [&path[..], &[(text.as_str(), yes)]].concat())),
        }
    }
    paths
}

fn preorder(knowledge: &Knowledge) -> String {
    let tree = grow(knowledge).unwrap();
    Vec::from_iter(tree.entries().iter().map(|entry| entry.text().as_str())).join(" / ")
}

#[test]
fn nothing_grows_from_nothing() {
    assert_eq!(grow(&Knowledge::default()), None);
}

#[test]
fn the_most_even_question_comes_first() {
    let knowledge = from_csv(&["thing,Odd?,Even?,Last?\na,1,1,0\nb,0,1,0\nc,0,0,0\nd,0,0,1"]);
    assert_eq!(preorder(&knowledge), "Even? / Odd? / a / b / Last? / d / c");
}

#[test]
fn things_with_equal_rows_are_asked_after_by_name() {
    let knowledge = from_csv(&["thing,Big?\nox,1\nelk,1\ngnat,0"]);
    assert_eq!(preorder(&knowledge), "Big? / Is it an ox? / ox / elk / gnat");
}

#[test]
fn a_question_that_people_agree_on_beats_one_that_they_dispute() {
    let usual = "thing,Cute?,Wet?\nseal,1,1\nrat,0,0";
    let knowledge = from_csv(&[usual, usual, "thing,Cute?,Wet?\nseal,1,1\nrat,1,0"]);
    assert_eq!(preorder(&knowledge), "Wet? / seal / rat");
}

#[test]
fn the_animals_make_a_shallow_tree() {
    let tree = grow(&animals()).unwrap();
    let depths: Vec<_> = paths(&tree).iter().map(|(_, path)| path.len()).collect();
    let things = depths.len() as f64;
    let total = depths.iter().sum::<usize>() as f64;
    assert!(total / things <= things.log2() + 1.2, "{total} questions for {things} things");
    assert!(depths.iter().all(|&depth| depth <= 16));
}

#[test]
fn things_taught_after_a_table_stay_where_their_teachers_would_look() {
    let mut knowledge = animals();
    let before = grow(&knowledge).unwrap();
    for (beside, path) in paths(&before).into_iter().step_by(20) {
        let thing = format!("toy {beside}");
        let question = format!("Is it a toy {beside}?");
        let lesson = [(&*thing, (&*question, true)), (beside, (&*question, false))];
        for (thing, (question, yes)) in path.iter().map(|&step| (&*thing, step)).chain(lesson) {
            let thing = knowledge.thing(&text(thing));
            let question = knowledge.question(&text(question));
            knowledge.add(thing, question, yes.into());
        }
    }
    let after = grow(&knowledge).unwrap();
    for (name, path) in paths(&after).into_iter().filter(|(name, _)| name.starts_with("toy ")) {
        let thing = knowledge.find_thing(name).unwrap();
        for (asked, yes) in path {
            let Some(question) = knowledge.find_question(asked) else { continue };
            assert_eq!(knowledge.verdict(thing, question), Some(yes), "{name}: {asked}");
        }
    }
}

proptest! {
    #[test]
    fn every_thing_gets_one_leaf_that_its_votes_lead_to(
        tables in prop::collection::vec(any_table(), 1..4),
    ) {
        let knowledge = from_tables(&tables);
        let tree = grow(&knowledge).unwrap();
        let mut things = Vec::new();
        for (name, path) in paths(&tree) {
            let thing = knowledge.find_thing(name).unwrap();
            things.push(thing);
            for (asked, yes) in path {
                let verdict = knowledge.find_question(asked).and_then(|id| knowledge.verdict(thing, id));
                prop_assert_ne!(verdict, Some(!yes));
            }
        }
        things.sort();
        prop_assert_eq!(things, Vec::from_iter(knowledge.things()));
    }

    #[test]
    fn a_tree_grown_from_paths_asks_nothing_new_of_any_thing(before in any_tree()) {
        let after = grow(&from_paths(&before)).unwrap();
        let old_paths: std::collections::HashMap<_, _> = paths(&before).into_iter().collect();
        for (thing, path) in paths(&after) {
            prop_assert!(path.iter().all(|step| old_paths[thing].contains(step)));
        }
    }
}

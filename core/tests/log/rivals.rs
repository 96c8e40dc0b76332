//! A round goes on while someone else changes its tree.

use parlor_core::{
    Handle,
    history::{Redo, Undo},
    twenty::{Remove, Step},
};

use crate::{CLOCK, go_on, name, round};

fn asked(step: &Step) -> &str {
    step.prompt.as_ref().unwrap().text()
}

#[test]
fn the_later_teacher_is_asked_the_question_that_has_appeared() {
    let engine = Handle::in_memory(CLOCK).unwrap();
    let late = round(&engine, "starter", &["y", "y", "n", "whale", "Does it swim?"]);
    round(&engine, "starter", &["y", "y", "n", "bat", "Can it fly?", "y"]);
    let late = go_on(&engine, late, &["y"]);
    assert_eq!(asked(&late), "Can it fly?");
    assert!(go_on(&engine, late, &["n", "Does it swim?", "y"]).result.is_some());
    assert!(asked(&round(&engine, "starter", &["y", "y", "y"])).contains("bat"));
    assert!(asked(&round(&engine, "starter", &["y", "y", "n", "y"])).contains("whale"));
}

#[test]
fn a_question_that_comes_back_above_the_leaf_is_asked_too() {
    let engine = Handle::in_memory(CLOCK).unwrap();
    round(&engine, "starter", &["y", "y", "n", "bat", "Can it fly?", "y"]);
    round(&engine, "starter", &["y", "y", "n", "n", "whale", "Does it swim?", "y"]);
    engine.call(Remove { tree: name("starter"), node: "bat".into() }).unwrap();
    let teacher = round(&engine, "starter", &["y", "y", "n", "n", "flying fox", "Is it furry?"]);
    engine.call(Undo::default()).unwrap();
    assert_eq!(asked(&go_on(&engine, teacher, &["y"])), "Can it fly?");
}

#[test]
fn a_redone_lesson_goes_above_those_that_were_taught_beneath_it() {
    let engine = Handle::in_memory(CLOCK).unwrap();
    let teach = |replies: &[&str]| {
        round(&engine, "starter", &[&["y", "y"], replies].concat());
        engine.head().ok()
    };
    let bat = teach(&["n", "bat", "Can it fly?", "y"]);
    let whale = teach(&["n", "n", "whale", "Does it swim?", "y"]);
    teach(&["n", "n", "n", "cow", "Does it moo?", "y"]);
    for seq in [bat, whale] {
        engine.call(Undo { seq, ..Undo::default() }).unwrap();
    }
    engine.call(Redo { seq: bat, ..Redo::default() }).unwrap();
    assert_eq!(asked(&round(&engine, "starter", &["y", "y"])), "Can it fly?");
}

#[test]
fn a_removal_that_is_redone_after_a_lesson_is_the_first_to_be_undone() {
    let engine = Handle::in_memory(CLOCK).unwrap();
    round(&engine, "starter", &["y", "y", "n", "bat", "Can it fly?", "y"]);
    let removal = engine.call(Remove { tree: name("starter"), node: "bat".into() }).unwrap();
    engine.call(Undo::default()).unwrap();
    round(&engine, "starter", &["y", "y", "n", "n", "whale", "Does it swim?", "y"]);
    engine.call(Redo { seq: Some(removal.seq), ..Redo::default() }).unwrap();

    for undone in ["removed “bat”", "learned “whale”", "learned “bat”"] {
        assert!(engine.call(Undo::default()).unwrap()[0].summary.contains(undone));
    }
}

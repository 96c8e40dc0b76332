//! Undoing and redoing single changes out of turn.

use super::{
    class::{Class, name, truth},
    lopsided, refusal,
};
use crate::{
    Seq,
    history::Undo,
    twenty::{Import, Outline, Rebalance, Source},
};

/// A rude lesson at the root, with several of Ben's on each side of it.
fn built_on_a_rude_lesson() -> (Class, Seq) {
    let class = Class::new(500);
    let rude = class.spoil(700);
    let side = |yes| (400..600).step_by(7).filter(move |&it| truth(it, "Rude 700?") == yes);
    side(true).take(7).chain(side(false).take(7)).for_each(|it| _ = class.teach("ben", it));
    (class, rude)
}

fn dry_run(class: &Class, seq: Seq) -> Vec<String> {
    let undo = Undo { seq: Some(seq), dry_run: true, ..Undo::default() };
    class.engine().call(undo).unwrap().remove(0).effects
}

#[test]
fn a_dry_run_says_what_would_change_and_writes_nothing() {
    let class = Class::new(50);
    let first = class.teach("ann", 10);
    let second = class.teach("ben", 5);
    assert_eq!(
        dry_run(&class, second),
        ["Things that go: “5” (ben).", "Questions that go: “Is it above 5?” (ben)."]
    );
    assert_eq!(
        dry_run(&class, first),
        [
            "Things that go: “10” (ann).",
            "Questions that go: “Is it above 10?” (ann), “Is it above 5?” (ben).",
            "Asked for by name, since no question is known to set them apart: “50”.",
        ]
    );
    assert_eq!(class.engine().head().unwrap(), second);
}

#[test]
fn a_thing_that_is_asked_for_by_name_is_reworded_with_its_question() {
    let class = Class::new(50);
    let first = class.teach("ann", 10);
    class.teach("ben", 5);
    class.undo(first).unwrap();
    let texts = || Vec::from_iter(class.shape().into_iter().map(|it| it.text.to_string()));
    let before = texts();
    let rewording = class.reword("ben", "50", "51").unwrap();
    assert_eq!(rewording.summary, "reworded “50” as “51”");
    assert_eq!(texts(), Vec::from_iter(before.iter().map(|it| it.replace("50", "51"))));
    class.teach("cy", 1);
    class.undo(rewording.seq).unwrap();
    assert!(texts().iter().all(|it| !it.contains("51")), "{:?}", texts());
}

#[test]
fn a_costly_undo_points_to_a_rewording_or_a_removal_and_both_work() {
    let (class, rude) = built_on_a_rude_lesson();
    let advice = dry_run(&class, rude).pop().unwrap();
    assert!(advice.contains("reword its question or remove only its thing"), "{advice}");
    class.reword("ann", "Rude 700?", "Is it fine?").unwrap();
    class.remove("ann", "junk 700").unwrap();
    assert!(!class.exports().concat().contains("700"));
}

#[test]
fn a_lesson_that_comes_back_much_later_ends_the_asking_by_name() {
    let (class, rude) = built_on_a_rude_lesson();
    let before = class.shape();
    class.undo(rude).unwrap();
    assert_eq!(class.sound_things().len(), 15);
    let late = class.teach("cy", 9000);
    class.redo(rude).unwrap();
    let by_name = class.shape().into_iter().filter(|it| it.is_question && it.player.is_none());
    assert_eq!(Vec::from_iter(by_name.map(|it| it.text.to_string())), ["Is it 9000?"]);
    class.undo(late).unwrap();
    assert_eq!(class.shape(), before);
}

#[test]
fn two_lessons_at_one_leaf_can_both_be_in_force() {
    let class = Class::new(50);
    let first = class.teach("ann", 90);
    class.undo(first).unwrap();
    class.teach("ben", 60);
    class.redo(first).unwrap();
    assert_eq!(class.sound_things(), [50, 60, 90].into());
}

#[test]
fn a_thing_that_was_taught_twice_is_there_once_until_both_lessons_go() {
    let class = Class::new(50);
    let anns = class.teach("ann", 90);
    class.undo(anns).unwrap();
    let bens = class.teach("ben", 90);
    class.redo(anns).unwrap();
    let teacher = || class.shape().into_iter().find(|it| it.text == "90").unwrap().player;
    assert_eq!((class.sound_things(), teacher()), ([50, 90].into(), Some(name("ben"))));
    class.undo(bens).unwrap();
    assert_eq!((class.sound_things(), teacher()), ([50, 90].into(), Some(name("ann"))));
    class.undo(anns).unwrap();
    assert_eq!(class.sound_things(), [50].into());
}

#[test]
fn evidence_follows_whichever_rewordings_are_in_force() {
    let class = Class::new(50);
    class.teach("ann", 10);
    let first = class.reword("ann", "10", "10 a").unwrap().seq;
    class.teach("ben", 5);
    let second = class.reword("ben", "10 a", "10 b").unwrap().seq;
    let row = || class.exports()[1].lines().find(|it| it.starts_with("10")).unwrap().to_owned();
    class.undo(first).unwrap();
    assert_eq!(row(), "10 b,0,1");
    class.undo(second).unwrap();
    assert_eq!(row(), "10,0,1");
    class.redo(first).unwrap();
    assert_eq!(row(), "10 a,0,1");
}

#[test]
fn an_old_rebalance_gives_back_the_old_shape() {
    let class = lopsided();
    let depths = || Vec::from_iter(class.shape().into_iter().map(|it| (it.node, it.depth)));
    let before = depths();
    let rebalance = class.engine().call(Rebalance { tree: name("class") }).unwrap().seq;
    class.reword("ann", "12", "12 b").unwrap();
    class.undo(rebalance).unwrap();
    assert_eq!(depths(), before);
}

#[test]
fn a_change_to_a_replaced_tree_is_refused_with_advice_that_works() {
    let class = Class::new(50);
    let lesson = class.teach("ann", 10);
    let source = Source::Outline(Outline::leaf("70".parse().unwrap()));
    let import =
        class.engine().call(Import { tree: name("class"), source, replace: true }).unwrap();
    class.teach("ben", 80);
    assert!(refusal(class.undo(lesson)).ends_with(&format!("so undo {} first", import.seq)));
    class.undo(import.seq).unwrap();
    class.undo(lesson).unwrap();
    assert_eq!(class.sound_things(), [50, 80].into());
}

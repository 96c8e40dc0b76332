//! Taking back all that a vandal did.

use super::{
    class::{Class, VANDAL, name, truth},
    lopsided, merge_true_answers, refusal, teachers,
};
use crate::{
    Stream,
    history::{self, Redo, Undo},
    lang::{Chain, LearnText},
    testkit::Scenario,
    twenty::{
        Describe, Entry, History, List, Mode, NodeId, NodeInfo, Outline, Rebalance, Tree, TreeEvent,
    },
};

#[test]
fn a_clean_up_keeps_good_questions_and_later_undos() {
    let class = Class::new(500);
    let early = class.teach("ann", 100);
    let junk = class.spoil(700);
    let beneath = [600, 610, 620, 630, 640, 650].map(|thing| class.teach("ben", thing));
    let dry_run = Undo { by: Some(name(VANDAL)), dry_run: true, ..Undo::default() };
    assert_eq!(class.engine().call(dry_run).unwrap()[0].seq, junk);
    assert_eq!(teachers(&class), ["ben 6 6", "ann 1 1", "mallory 1 1"]);

    class.clean().unwrap();
    assert!(refusal(class.clean()).contains("nothing of Mallory’s"));
    assert!(class.player(VANDAL).call(Redo::default()).is_err());
    assert!(class.player(VANDAL).call(Redo { seq: Some(junk), tree: None }).is_err());
    assert_eq!(teachers(&class), ["ben 6 6", "ann 1 1"]);
    let is_by_name = |it: &&NodeInfo| it.is_question && !it.text.contains("above");
    assert!(class.shape().iter().filter(is_by_name).count() <= 3);
    beneath.into_iter().rev().chain([early]).for_each(|seq| _ = class.undo(seq).unwrap());
    assert_eq!(class.sound_things(), [500].into());
}

#[test]
fn work_that_nothing_builds_on_leaves_no_trace() {
    let class = lopsided();
    let before = (class.shape(), class.exports());
    class.spoil(3);
    class.reword(VANDAL, "12", "junk").unwrap();
    class.player(VANDAL).call(Rebalance { tree: name("class") }).unwrap();
    class.play((VANDAL, "class", Mode::Forgiving), "15", |_| false, |_| unreachable!());
    class.clean().unwrap();
    assert_eq!((class.shape(), class.exports()), before);
}

#[test]
fn a_rebalancing_by_the_first_release_hides_nobody() {
    let class = Class::new(500);
    class.teach("ann", 100);
    class.spoil(700);
    class.teach("ben", 600);
    class.reword(VANDAL, "100", "junk too").unwrap();
    let entry = |it: NodeInfo| match it.is_question {
        true => Entry::Question(it.text),
        false => Entry::Thing(it.text),
    };
    let outline = Outline::try_from(Vec::from_iter(class.shape().into_iter().map(entry))).unwrap();
    let anew = TreeEvent::Rebalanced { root: NodeId(8), outline, player: None };
    let stream = Stream::Tree(name("class"));
    class.engine().write(move |writer| writer.change::<Tree>(&stream, anew)).unwrap();
    class.teach("ann", 50);
    class.clean().unwrap();
    assert_eq!(class.sound_things(), [50, 100, 500, 600].into());
}

#[test]
fn a_lesson_that_was_told_from_the_vandals_wording_comes_back_by_name() {
    let class = Class::new(50);
    class.reword(VANDAL, "50", "junk").unwrap();
    let lesson = class.teach("ann", 10);
    class.undo(lesson).unwrap();
    class.clean().unwrap();
    class.redo(lesson).unwrap();
    assert_eq!(class.sound_things(), [10, 50].into());
    assert_eq!(class.shape()[0].text, "Is it 10?");
}

#[test]
fn a_mended_wording_keeps_its_evidence() {
    let class = Class::new(50);
    class.teach("ann", 10);
    class.reword(VANDAL, "Is it above 10?", "Rude 1?").unwrap();
    class.reword("ben", "Rude 1?", "Is it above 20?").unwrap();
    class.clean().unwrap();
    assert_eq!(
        Vec::from_iter(class.exports()[1].lines()),
        ["thing,Is it above 20?", "50,1", "10,0"]
    );
}

#[test]
fn language_lessons_go_and_come_back_with_the_rest() {
    let class = Class::new(50);
    let learn = |player: &str, text: &str| {
        let lesson = serde_json::json!({ "language": "toy", "text": text });
        class.player(player).call(serde_json::from_value::<LearnText>(lesson).unwrap()).unwrap();
    };
    let model = || serde_json::json!(class.engine().call(Chain { language: name("toy") }).unwrap());
    learn("ann", "one two three");
    let clean = model();
    learn(VANDAL, "rude words");
    learn(VANDAL, "more junk");
    let spoiled = model();
    for has_lesson in [false, true] {
        has_lesson.then(|| class.spoil(7));
        assert_eq!(class.clean().unwrap().len(), 2 + usize::from(has_lesson));
        assert_eq!(model(), clean);
        class.redo(None).unwrap();
        assert_eq!(model(), spoiled);
    }
    class.engine().call(Undo::default()).unwrap();
    assert_eq!((model(), class.sound_things()), (clean, [50].into()));
    let mut file = tempfile::NamedTempFile::new().unwrap();
    history::export(class.engine(), None, &mut file).unwrap();
    Scenario::reissue(file.path()).unwrap();
}

#[test]
fn a_description_is_a_change_like_any_other() {
    let class = Class::new(50);
    let describe = |player: &str, about: &str| {
        let tree = class.tree.clone();
        let about = about.parse().unwrap();
        class.player(player).call(Describe { tree, about }).unwrap()
    };
    let about = || {
        let trees = class.engine().call(List).unwrap().items;
        trees.into_iter().find(|it| it.tree == class.tree).unwrap().about
    };
    describe("ann", "a number");
    describe(VANDAL, "junk");
    class.teach("ben", 10);
    class.clean().unwrap();
    assert_eq!(about(), "a number");
    class.redo(None).unwrap();
    assert_eq!(about(), "junk");

    describe("ben", "a whole number");
    class.clean().unwrap();
    assert_eq!(about(), "a whole number");
    class.player("ben").call(Undo::default()).unwrap();
    assert_eq!(about(), "a number");
}

#[test]
fn answers_to_a_wording_go_with_it_though_it_was_already_undone() {
    for (node, junk) in [("Is it above 10?", "Rude 1?"), ("50", "junk")] {
        let class = Class::new(50);
        class.teach("ann", 10);
        let defaced = class.reword(VANDAL, node, junk).unwrap().seq;
        for thing in [2, 3, 13, 20, 60, 70] {
            class.teach("ben", thing);
        }
        class.undo(defaced).unwrap();
        let spoiled = class.exports();
        class.clean().unwrap();
        assert_eq!(class.sound_things(), [2, 3, 10, 13, 20, 50, 60, 70].into());
        assert!(refusal(class.clean()).contains("nothing of Mallory’s"));

        class.redo(None).unwrap();
        assert_eq!(class.exports(), spoiled);
        let history = class.engine().call(History { tree: class.tree.clone() }).unwrap();
        assert!(history.iter().any(|it| it.seq == defaced && it.undone));
    }
}

#[test]
fn undo_goes_on_past_what_a_clean_up_has_taken() {
    let class = Class::new(50);
    class.teach("ann", 10);
    class.spoil(70);
    class.clean().unwrap();
    assert!(refusal(class.player(VANDAL).call(Undo::default())).contains("nothing of yours"));
    class.engine().call(Undo::default()).unwrap();
    assert_eq!(class.sound_things(), [50].into());
}

#[test]
fn only_the_smaller_branch_is_asked_after_by_name_and_only_until_its_answers_come() {
    let class = Class::new(500);
    class.spoil(700);
    let side = |yes| (400..600).step_by(7).filter(move |&it| truth(it, "Rude 700?") == yes);
    let things = Vec::from_iter(side(true).take(4).chain(side(false).take(9)));
    things.iter().for_each(|&thing| _ = class.teach("ben", thing));
    class.clean().unwrap();
    let is_by_name = |it: &&NodeInfo| it.is_question && !it.text.contains("above");
    assert_eq!(class.shape().iter().filter(is_by_name).count(), 4);

    let things = class.sound_things();
    merge_true_answers(&class, things.clone(), things.clone());
    let after = class.engine().call(Rebalance { tree: class.tree.clone() }).unwrap().after;
    assert!(after.mean_depth < 4.0, "{after}");
    assert_eq!(class.sound_things(), things);
}

#[test]
fn a_vandal_cannot_bring_back_what_a_clean_up_took_but_the_teacher_can() {
    let class = Class::new(50);
    let defaced = class.reword(VANDAL, "50", "junk").unwrap().seq;
    class.clean().unwrap();
    let redo = Redo { seq: Some(defaced), tree: None };
    assert!(refusal(class.player(VANDAL).call(redo)).contains("was not undone by you"));

    class.redo(defaced).unwrap();
    let mut file = tempfile::NamedTempFile::new().unwrap();
    history::export(class.engine(), None, &mut file).unwrap();
    Scenario::reissue(file.path()).unwrap();
}

#[test]
fn a_thing_that_said_yes_to_a_defaced_question_by_name_is_filed_anew() {
    let class = Class::new(50);
    let first = class.teach("ann", 10);
    class.teach("ann", 5);
    class.undo(first).unwrap();
    let rude = (0..).map(|salt| format!("Rude {salt}?")).find(|it| truth(90, it)).unwrap();
    class.reword(VANDAL, "Is it 50?", &rude).unwrap();
    class.teach("ben", 90);
    class.clean().unwrap();
    assert_eq!(class.sound_things(), [5, 50, 90].into());
}

mod class;
mod model;

use std::collections::BTreeSet;

use self::class::{Class, VANDAL, name, truth};
use crate::{
    Clock, GameKind, Handle, Seq, Stream, Text,
    engine::Event,
    history::{self, Filter, ReadLog, Redact, Redo, Salvage, Undo, Verify},
    lang::{Chain, LearnText},
    testkit::Scenario,
    twenty::{
        Describe, Entry, History, List, Merge, Mode, NodeId, NodeInfo, Other, Outline, Rebalance,
        Shape, Source, Table, TableRow, Teachers, Tree, TreeEvent,
    },
};

fn refusal<T: std::fmt::Debug>(outcome: crate::Result<T>) -> String {
    outcome.unwrap_err().to_string()
}

fn teachers(class: &Class) -> Vec<String> {
    let found = class.engine().call(Teachers { tree: class.tree.clone() }).unwrap();
    found.iter().map(|it| format!("{} {} {}", it.player, it.lessons, it.rounds)).collect()
}

/// A chain of lessons, with enough rounds played for a shallower tree.
fn lopsided() -> Class {
    let class = Class::new(10);
    (11..18).for_each(|thing| _ = class.teach("ann", thing));
    let questions =
        Vec::from_iter((10..17).map(|it| format!("Is it above {it}?").parse().unwrap()));
    let row = |thing: u32| {
        let answers = questions.iter().map(|it: &Text| Some(truth(thing, it)));
        TableRow::new(thing.to_string().parse().unwrap(), answers)
    };
    let table = Table { rows: (10..18).map(row).collect(), questions };
    let other = Other::Source(Source::Tables(vec![table]));
    class.engine().call(Merge { tree: name("class"), other, answers: Vec::new() }).unwrap();
    class
}

#[test]
fn a_player_reaches_only_their_own_changes_and_undos() {
    let class = Class::new(50);
    class.teach("cy", 60);
    let (anns, bens) = (class.teach("ann", 10), class.teach("ben", 90));
    let (ann, ben) = (class.player("ANN"), class.player("ben"));
    assert!(refusal(ann.call(Undo { seq: Some(bens), ..Undo::default() })).contains("is ben’s"));
    ann.call(Undo::default()).unwrap();
    assert_eq!(class.sound_things(), [50, 60, 90].into());
    assert!(refusal(ann.call(Undo::default())).contains("nothing of yours"));
    assert!(class.engine().call(Undo::default()).unwrap()[0].summary.contains("ben’s"));
    assert!(refusal(ben.call(Redo::default())).contains("nothing of yours"));
    assert!(refusal(ben.call(Redo { seq: Some(bens), tree: None })).contains("not undone by you"));

    let namesake = ann.joined_after(anns);
    assert!(namesake.call(Redo::default()).is_err());
    assert!(namesake.call(Redo { seq: Some(anns), tree: None }).is_err());
    class.teach("ben", 70);
    ann.call(Redo::default()).unwrap();
    assert!(namesake.call(Undo::default()).is_err());
    assert!(namesake.call(Undo { seq: Some(anns), ..Undo::default() }).is_err());
    assert_eq!(class.sound_things(), [10, 50, 60, 70].into());
}

#[test]
fn the_indexes_find_what_reading_the_whole_log_does() {
    let class = Class::new(500);
    class.spoil(700);
    class.player(VANDAL).call(crate::snake::Start::default()).unwrap();
    (0..400).for_each(|it| _ = class.teach("ann", 1000 + it * 37 % 101));
    class.play((VANDAL, "class", Mode::Classic), "1000", |it| truth(1000, it), |_| unreachable!());
    class.player(VANDAL).call(Undo::default()).ok();
    let read = |filter: &Filter, after, limit, newest| {
        class.engine().call(ReadLog { filter: filter.clone(), after, limit, newest }).unwrap()
    };
    let all = read(&Filter::default(), Seq(0), None, false).entries;
    let streams = ["twenty-1", "snake-1", "twenty-402"].map(|it| it.parse::<Stream>().unwrap());
    let is_vandals = |at: &usize| match all[*at].stream.game() {
        Some(_) => streams.contains(&all[*at].stream),
        None => {
            all[*at].event.role().player().is_some_and(|it| **it == *VANDAL)
                || (*at > 0 && streams.contains(&all[at - 1].stream))
        }
    };
    let vandals = Vec::from_iter((0..all.len()).filter(is_vandals).map(|at| all[at].clone()));
    let snakes = Vec::from_iter(all.iter().filter(|it| it.stream == streams[1]).cloned());
    let by = Filter { by: Some(name("MALLORY")), ..Filter::default() };
    let kind = Filter { kind: Some(GameKind::Snake), ..Filter::default() };
    for (filter, wanted) in [(by, vandals), (kind, snakes)] {
        assert_eq!(read(&filter, Seq(0), Some(1), true).entries, wanted[wanted.len() - 1..]);
        let (mut found, mut after) = (Vec::new(), Seq(0));
        while after < all[all.len() - 1].seq {
            let page = read(&filter, after, Some(3), false);
            (after, found) = (page.through, [found, page.entries].concat());
        }
        assert_eq!(found, wanted);
    }
}

#[test]
fn a_lesson_comes_back_unless_another_has_taken_its_place() {
    let class = Class::new(50);
    class.teach("ann", 20);
    let (low, lower) = (class.teach("ann", 15), class.teach("ann", 17));
    let high = class.teach("ann", 90);
    for seq in [lower, low, high] {
        class.undo(seq).unwrap();
    }
    class.teach("ben", 60);
    assert!(refusal(class.redo(high)).contains("(learned “60”"));
    for seq in [low, lower] {
        class.redo(seq).unwrap();
    }
    assert_eq!(class.sound_things(), [15, 17, 20, 50, 60].into());
}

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
    assert!(class.shape().iter().any(|it| it.text == "600" && it.player == Some(name("ben"))));
}

#[test]
fn a_lesson_that_answered_the_vandals_wording_has_no_place_after_it() {
    let class = Class::new(50);
    class.reword(VANDAL, "50", "junk").unwrap();
    let lesson = class.teach("ann", 10);
    class.undo(lesson).unwrap();
    class.clean().unwrap();
    assert!(refusal(class.redo(lesson)).contains("has left no place"));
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
fn a_merge_asks_nothing_twice_and_keeps_its_teachers() {
    let class = Class::new(500);
    class.plant("other", 450);
    for thing in [100, 900, 300, 700] {
        class.teach("ann", thing);
    }
    for thing in [800, 200, 300, 600] {
        class.teach_in("other", "ben", thing);
    }
    let before = (class.shape(), class.exports());
    let (change, asked) = class.merge(class.engine(), "other");
    let cells = BTreeSet::from_iter(asked.iter().map(|it| (&it.thing, &it.text)));
    assert_eq!((cells.len(), &*change.summary), (asked.len(), "merged 4 new things from other"));
    assert_eq!(class.sound_things(), [100, 200, 300, 450, 500, 600, 700, 800, 900].into());
    assert_eq!(teachers(&class), ["ann 4 4", "ben 4 4"]);
    class.undo(change.seq).unwrap();
    assert_eq!((class.shape(), class.exports()), before);
}

#[test]
fn a_rebalancing_is_not_starved_by_a_class() {
    let class = lopsided();
    std::thread::scope(|scope| {
        let teaching =
            scope.spawn(|| (100..130).for_each(|it| _ = class.teach("ben", it * 37 % 101 + 100)));
        while !teaching.is_finished() {
            class.engine().call(Rebalance { tree: name("class") }).unwrap();
        }
    });
    assert_eq!(class.sound_things().len(), 38);
}

#[test]
fn a_rebalancing_uses_the_evidence_and_then_rests() {
    let class = lopsided();
    let rebalance = || class.engine().call(Rebalance { tree: name("class") }).unwrap();
    let done = rebalance();
    assert_eq!((done.before.mean_depth, done.after.mean_depth), (4.375, 3.0));
    assert_eq!(class.sound_things(), (10..18).collect());
    assert!(class.shape().iter().all(|it| it.text == "10" || it.player == Some(name("ann"))));
    assert!(!rebalance().changed);
    assert_eq!(class.engine().head().unwrap(), done.seq);
}

#[test]
fn rebuilt_trees_survive_redaction_and_the_loss_of_an_event() {
    let folder = tempfile::TempDir::new().unwrap();
    let path = |file: &str| folder.path().join(file);
    let class = lopsided();
    class.plant("other", 40);
    let lost = class.teach("ben", 3);
    class.undo(lost).unwrap();
    class.teach_in("other", "ben", 30);
    class.spoil(20);
    class.merge(class.engine(), "other");
    class.play((VANDAL, "class", Mode::Forgiving), "15", |_| false, |_| unreachable!());
    class.engine().call(Rebalance { tree: name("class") }).unwrap();
    class.clean().unwrap();
    let texts = |engine: &Handle| {
        assert_eq!(engine.call(Verify::default()).unwrap().problem, None);
        Vec::from_iter(
            engine.call(Shape { tree: name("class") }).unwrap().into_iter().map(|it| it.text),
        )
    };
    let open = |file| Handle::open(Some(&path(file)), Clock::Frozen(0)).unwrap();

    for (secret, file) in [(VANDAL, "one.db"), ("Rude", "two.db"), ("ben", "three.db")] {
        class.engine().call(Redact { text: secret.parse().unwrap(), into: path(file) }).unwrap();
        let mut export = Vec::new();
        history::export(&open(file), None, &mut export).unwrap();
        assert!(
            !String::from_utf8(export).unwrap().to_lowercase().contains(&secret.to_lowercase())
        );
        assert_eq!(texts(&open(file)), texts(class.engine()));
    }

    let Seq(lost) = lost;
    let damage = format!("DROP TRIGGER log_keeps_rows; DELETE FROM log WHERE seq = {lost}");
    rusqlite::Connection::open(path("one.db")).unwrap().execute_batch(&damage).unwrap();
    assert_eq!(open("one.db").call(Salvage { into: path("saved.db") }).unwrap().lost, 2);
    assert_eq!(texts(&open("saved.db")), texts(class.engine()));
}

#[test]
fn a_description_is_a_change_like_any_other() {
    let class = Class::new(50);
    let describe = |player: &str, about: &str| {
        let (tree, about) = (class.tree.clone(), about.parse().unwrap());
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
        assert!(refusal(class.redo(defaced)).contains("has left no place"));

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

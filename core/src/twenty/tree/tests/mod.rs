//! Rebalancing, merging and undoing on a tree that a class teaches.

mod class;
mod cleanup;
mod model;
mod reverts;
mod upgrades;

use std::collections::BTreeSet;

use self::class::{Class, VANDAL, name, truth};
use crate::{
    Clock, GameKind, Handle, Seq, Stream, Text,
    engine::Event,
    history::{self, Filter, ReadLog, Redact, Redo, Salvage, Undo, Verify},
    twenty::{Merge, Mode, Other, Rebalance, Shape, Source, Table, TableRow, Teachers},
};

fn refusal<T: std::fmt::Debug>(outcome: crate::Result<T>) -> String {
    outcome.unwrap_err().to_string()
}

fn teachers(class: &Class) -> Vec<String> {
    let found = class.engine().call(Teachers { tree: class.tree.clone() }).unwrap();
    found.iter().map(|it| format!("{} {} {}", it.player, it.lessons, it.rounds)).collect()
}

/// Merges a table that says of each thing whether it is above each bound.
fn merge_true_answers(
    class: &Class,
    things: impl IntoIterator<Item = u32>,
    bounds: impl IntoIterator<Item = u32>,
) {
    let questions =
        Vec::from_iter(bounds.into_iter().map(|it| format!("Is it above {it}?").parse().unwrap()));
    let row = |thing: u32| {
        let answers = questions.iter().map(|it: &Text| Some(truth(thing, it)));
        TableRow::new(thing.to_string().parse().unwrap(), answers)
    };
    let table = Table { rows: things.into_iter().map(row).collect(), questions };
    let other = Other::Source(Source::Tables(vec![table]));
    class.engine().call(Merge { tree: name("class"), other, answers: Vec::new() }).unwrap();
}

/// A chain of lessons, with enough rounds played for a shallower tree.
fn lopsided() -> Class {
    let class = Class::new(10);
    (11..18).for_each(|thing| _ = class.teach("ann", thing));
    merge_true_answers(&class, 10..18, 10..17);
    class
}

#[test]
fn a_player_reaches_only_their_own_changes_and_undos() {
    let class = Class::new(50);
    class.teach("cy", 60);
    class.teach("ann", 10);
    let bens = class.teach("ben", 90);
    let ann = class.player("ANN");
    let ben = class.player("ben");
    assert!(refusal(ann.call(Undo { seq: Some(bens), ..Undo::default() })).contains("is ben’s"));
    ann.call(Undo::default()).unwrap();
    assert_eq!(class.sound_things(), [50, 60, 90].into());
    assert!(refusal(ann.call(Undo::default())).contains("nothing of yours"));
    assert!(class.engine().call(Undo::default()).unwrap()[0].summary.contains("ben’s"));
    assert!(refusal(ben.call(Redo::default())).contains("nothing of yours"));
    assert!(refusal(ben.call(Redo { seq: Some(bens), tree: None })).contains("not undone by you"));

    class.teach("ben", 70);
    ann.call(Redo::default()).unwrap();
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
        let mut found = Vec::new();
        let mut after = Seq(0);
        while after < all[all.len() - 1].seq {
            let page = read(&filter, after, Some(3), false);
            (after, found) = (page.through, [found, page.entries].concat());
        }
        assert_eq!(found, wanted);
    }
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

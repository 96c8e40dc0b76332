//! Logs that hold an older deck, and rounds that change what the deck knows.

use std::collections::BTreeSet;

use super::class::{Class, name};
use crate::{
    Seq, Stream,
    history::Verify,
    testkit::Scenario,
    twenty::{
        Entry, Import, Knowledge, Lesson, Mode, NodeId, Origin, Outline, PackedTables, Prompt,
        Reply, Resume, Reword, Source, Start, Stats, Step, Testimony, Tree, TreeEvent, grow,
        samples::{animals, from_csv, from_packed, text},
    },
};

/// Things that only the new deck has, apart from every tenth.
const NEWCOMERS: [&str; 3] = ["hippopotamus", "okapi", "narwhal"];

fn on_animals() -> Class {
    Class { scenario: Scenario::new().unwrap(), tree: name("animals") }
}

/// A log whose `animals` lacks some of today's things and questions.
fn old_log(shipped: impl FnOnce(Outline, PackedTables) -> TreeEvent) -> Class {
    let today = animals();
    let is_old = |&it: &_| !NEWCOMERS.contains(&today.thing_text(it).as_str());
    let things = Vec::from_iter(today.things().filter(|it| it.index() % 10 != 9).filter(is_old));
    let questions = Vec::from_iter(today.questions().filter(|it| it.index() % 10 != 9));
    let names = things.iter().map(|&it| today.thing_text(it).clone());
    let texts = questions.iter().map(|&it| today.question_text(it).clone());
    let mut tables = PackedTables::new(names.collect(), texts.collect());
    tables.push(|thing, question| today.verdict(things[thing], questions[question]));
    let event = shipped(grow(&from_packed(&tables)).unwrap(), tables);
    let class = on_animals();
    let stream = Stream::Tree(class.tree.clone());
    class.engine().write(move |writer| writer.append::<Tree>(&stream, &[event])).unwrap();
    class
}

fn of_0_2_0(outline: Outline, tables: PackedTables) -> TreeEvent {
    TreeEvent::ShippedDeck { outline, tables, about: text("an animal") }
}

fn of_0_1_0(outline: Outline, tables: PackedTables) -> TreeEvent {
    let tables = vec![from_packed(&tables).to_table().unwrap()];
    TreeEvent::Planted { origin: Origin::Shipped, root: NodeId(1), outline, tables, player: None }
}

fn start(class: &Class, mode: Mode) -> Step {
    class.engine().call(Start { tree: Some(class.tree.clone()), mode }).unwrap()
}

fn things(class: &Class) -> Vec<String> {
    let leaves = class.shape().into_iter().filter(|node| !node.is_question);
    leaves.map(|leaf| leaf.text.to_string()).collect()
}

fn says(truth: &Knowledge, thing: &str, question: &str) -> bool {
    let cell = truth.find_thing(thing).zip(truth.find_question(question));
    cell.is_some_and(|(thing, question)| truth.verdict(thing, question) == Some(true))
}

/// Writes a lesson as an older release would have, since a round would first upgrade the tree.
fn teach(class: &Class, player: &str, thing: &str, beside: &str) -> Seq {
    let shape = class.shape();
    let leaf = shape.iter().find(|node| node.text == beside).unwrap().node;
    let stream = Stream::Tree(class.tree.clone());
    let mut lesson = Lesson {
        thing: text(thing),
        question: text(&format!("Is it much like {thing}?")),
        answer: true,
        beside: text(beside),
        leaf,
        node: leaf,
        game: "twenty-99".parse().unwrap(),
        guess: None,
        answers: Vec::new(),
        player: Some(name(player)),
    };
    let write = class.engine().write(move |writer| {
        let nodes = &writer.view().state::<Tree>(&stream)?.nodes.clone();
        let above = nodes.path(leaf).into_iter();
        lesson.answers.extend(above.map(|(id, yes)| Testimony(nodes[id].text.clone(), yes.into())));
        lesson.node = nodes.next_id();
        writer.change::<Tree>(&stream, TreeEvent::Learned(Box::new(lesson)))
    });
    write.unwrap().seq
}

#[test]
fn the_next_round_brings_the_new_deck_and_keeps_the_players_work() {
    for shipped in [of_0_1_0, of_0_2_0] {
        let class = old_log(shipped);
        teach(&class, "ann", "snark", "walrus");
        teach(&class, "ben", "hippo", "rhinoceros");
        teach(&class, "cy", "Okapi", "zebra");
        teach(&class, "cy", "narwhal", "ant");
        class.reword("ann", "dog", "hound dog").unwrap();
        let node = "Is it a mammal?".into();
        let reword =
            Reword { tree: class.tree.clone(), node, text: text("Is it a beast?"), all: true };
        class.engine().call(reword).unwrap();
        class.remove("ann", "cat").unwrap();
        let teachers = super::teachers(&class);

        assert!(start(&class, Mode::Forgiving).remarks[0].contains("new deck"));
        let today = animals();
        let mut wanted =
            BTreeSet::from_iter(today.things().map(|it| today.thing_text(it).as_str()));
        wanted.retain(|it| !["hippopotamus", "okapi", "dog", "cat"].contains(it));
        wanted.extend(["snark", "hippo", "Okapi", "hound dog"]);
        let mut found = things(&class);
        found.sort();
        assert_eq!(found, Vec::from_iter(wanted));
        assert_eq!(super::teachers(&class), teachers);
        let shape = class.shape();
        let teacher = |thing| shape.iter().find(|it| it.text == thing).unwrap().player.clone();
        assert_eq!(
            ["snark", "hippo", "Okapi"].map(teacher),
            ["ann", "ben", "cy"].map(|it| Some(name(it)))
        );
        let [tree, table] = class.exports();
        assert!(tree.contains("Is it a beast?") && !(tree + &table).contains("Is it a mammal?"));
        let known = from_csv(&[&table]);
        assert!(says(&known, "hippo", "Does it live in Africa?"));
        assert!(says(&known, "snark", "Is it much like snark?"));
        assert!(says(&known, "hound dog", "Is it a beast?"));
        let stats = class.engine().call(Stats { tree: class.tree.clone() }).unwrap();
        assert_eq!(stats.contradictions, []);
        assert!(start(&class, Mode::Classic).remarks.is_empty());
        assert_eq!(class.engine().call(Verify::default()).unwrap().problem, None);
    }
}

#[test]
fn an_upgrade_can_be_undone_and_then_stays_away() {
    let class = old_log(of_0_2_0);
    teach(&class, "ann", "snark", "walrus");
    let before = class.exports();
    let upgrade = class.engine().head().unwrap() + 1;
    start(&class, Mode::Classic);
    let after = class.exports();
    class.undo(upgrade).unwrap();
    start(&class, Mode::Forgiving);
    assert_eq!(class.exports(), before);
    class.redo(upgrade).unwrap();
    assert_eq!(class.exports(), after);

    teach(&class, "ben", "boojum", "narwhal");
    class.undo(upgrade).unwrap();
    let things = things(&class);
    assert_eq!(
        ["snark", "boojum", "narwhal"].map(|it| things.contains(&it.into())),
        [true, true, false]
    );
}

#[test]
fn a_lesson_from_before_an_upgrade_can_still_be_undone() {
    let class = old_log(of_0_2_0);
    let lesson = teach(&class, "ann", "snark", "walrus");
    start(&class, Mode::Classic);
    class.undo(lesson).unwrap();
    assert_eq!(things(&class).len(), animals().things().len());
    assert!(!class.exports().concat().contains("snark"));
}

#[test]
fn a_replaced_tree_is_left_alone() {
    let class = old_log(of_0_2_0);
    let source = Source::Outline(vec![Entry::Thing(text("yak"))].try_into().unwrap());
    class.engine().call(Import { tree: class.tree.clone(), source, replace: true }).unwrap();
    start(&class, Mode::Classic);
    assert_eq!(things(&class), ["yak"]);
}

#[test]
fn lies_neither_rewrite_a_thing_nor_add_it_again() {
    let class = on_animals();
    let truth = animals();
    let before = class.exports();
    for mode in [Mode::Forgiving, Mode::Classic].repeat(4) {
        let lie = |question: &str| !says(&truth, "dog", question);
        class.play(("eve", "animals", mode), "dog", lie, |_| unreachable!());
    }
    assert_eq!(class.exports(), before);
}

#[test]
fn a_guesser_that_took_in_rounds_plays_as_one_fitted_to_the_whole_log() {
    let class = on_animals();
    let truth = animals();
    for (thing, like) in [("dog", "wolf"), ("snark", "owl"), ("owl", "owl"), ("snark", "eagle")] {
        let answer = |question: &str| says(&truth, like, question);
        class.play(("ann", "animals", Mode::Forgiving), thing, answer, |_| "Is it odd?".into());
    }
    let mut step = start(&class, Mode::Forgiving);
    for _ in 0..3 {
        let Some(Prompt::Question { text, .. }) = &step.prompt else { break };
        let text = if says(&truth, "owl", text) { "y" } else { "n" }.into();
        step = class.engine().call(Reply { game: step.game, text }).unwrap();
    }
    // A change that is no round makes the guesser be fitted anew. Resuming then reads the past.
    class.reword("ann", "yak", "big yak").unwrap();
    start(&class, Mode::Forgiving);
    let resumed = class.engine().call(Resume { game: step.game }).unwrap();
    assert_eq!((resumed.prompt, resumed.candidates), (step.prompt, step.candidates));
}
